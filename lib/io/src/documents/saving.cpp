// From a world and its rule to a file that we can resume and, where it can express the world, Golly too.
#include <topolife/io/files.hpp>
#include <topolife/questions.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/text/text.hpp"
#include "documents/backgrounds.hpp"
#include "documents/migration.hpp"
#include "documents/named_files.hpp"
#include "notation/topology_string.hpp"
#include "patterns/pattern.hpp"
#include "rule_files/rule_file.hpp"

#include <ios>
#include <ostream>

namespace topolife {
namespace detail {
namespace {

namespace fs = std::filesystem;

/// Adds Golly's suffix to the rule, and moves the cells to Golly's coordinates.
void use_golly_grid(const lattice& grid, pattern_header& header) {
  const std::optional<std::string> suffix = golly_suffix(grid);
  if (!suffix || header.rule.empty()) return;
  header.rule += *suffix;
  const auto offset = [&grid](std::size_t number) {
    return grid.axes()[number].origin + (grid.axes()[number].length / 2);
  };
  if (offset(0) != 0 || offset(1) != 0) header.offset = any_point{offset(0), offset(1)};
  // What Golly's own notation says in full need not be said twice.
  if (header.topology == *suffix || header.topology == "infinite") header.topology.clear();
}

/// A file that the topology comes from is named from `folder`, so that the two can be moved together.
void write_to(const text_sink& out, const document& contents, file_format format,
              const std::optional<fs::path>& folder) {
  if (format == file_format::text || format == file_format::npy)
    return write_pattern(access::data(contents.world), {}, format, out);
  const any_space topology = contents.world.topology();
  const any_rule rule = contents.rule.on(topology);
  const notation words = notation_of(topology, rule);
  const auto locate = [&folder](const fs::path& path) {
    return folder ? fs::proximate(path, *folder) : fs::absolute(path);
  };

  pattern_header header{contents.about, words.rule, with_path(words.topology, locate), words.neighbours};
  // The neighbours are named even where the rule implies them, so that they outlast a change of rule.
  if (const auto& grid = topology.lattice(); grid && grid->stencil() != topologies::moore)
    header.neighbours = neighbours_in_file(grid->stencil(), header.rule);
  header.generation = contents.world.generation();
  if (file_named_by(words.topology) && topology.is_finite()) header.digest = digest_of(topology);
  header.has_many_states = rule.states() > 2;
  for (const rule_file_ptr& file : rule_files_of(rule)) {
    if (header.rule_files.find(file->text) == std::string::npos) header.rule_files += file->text;
  }
  const bool follows_golly = format != file_format::coords;
  const any_state usual = follows_golly ? golly_background(topology, rule, header.generation) : 0;
  const any_state unlisted = topology.is_finite() ? usual : background(contents.world);
  if (unlisted != usual) header.background = unlisted;
  if (const auto& grid = topology.lattice(); grid && (format == file_format::rle || format == file_format::macrocell)) {
    use_golly_grid(*grid, header);
  }
  write_pattern(access::data(swapped(contents.world, unlisted)), header, format, out);
}

std::optional<std::string> save(const fs::path& file, const document& contents, file_format format) {
  return naming_errors(file.string(), [&] {
    return write_file(file,
                      [&](const text_sink& out) { write_to(out, contents, format, fs::absolute(file).parent_path()); });
  });
}

std::optional<std::string> warning_about_rule(const document& contents, file_format format) {
  if (format == file_format::text || format == file_format::npy) return std::nullopt;
  const any_space topology = contents.world.topology();
  if (!notation_of(topology, contents.rule.on(topology)).rule.empty()) return std::nullopt;
  return "the rule has no name, so the file leaves it out, and will open under the default rule";
}

}  // namespace
}  // namespace detail

void save_file(const std::filesystem::path& file, const document& contents, std::optional<file_format> format) {
  detail::save(file, contents, format ? *format : format_for(file));
}

void save_file(const std::filesystem::path& file, const document& contents, std::optional<file_format> format,
               std::vector<std::string>& warnings) {
  const file_format chosen = format ? *format : format_for(file);
  if (auto warning = detail::save(file, contents, chosen)) warnings.push_back(*std::move(warning));
  if (auto warning = detail::warning_about_rule(contents, chosen)) warnings.push_back(*std::move(warning));
  if (auto warning = detail::warning_about_golly(contents, chosen)) warnings.push_back(*std::move(warning));
}

void write_document(std::ostream& out, const document& contents, file_format format) {
  const auto sink = [&out](std::string_view text) {
    try {
      if (out << text) return;
    } catch (const std::ios::failure& problem) {
      detail::fail("the output cannot be written: ", problem.code().message());
    }
    detail::fail("the output cannot be written");
  };
  detail::write_to(sink, contents, format, std::nullopt);
}

}  // namespace topolife
