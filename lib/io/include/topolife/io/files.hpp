#pragma once

#include <topolife/io/array_files.hpp>
#include <topolife/io/file_format.hpp>
#include <topolife/io/notation.hpp>
#include <topolife/world.hpp>

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topolife {

/// What a pattern file holds.
struct document {
  any_world world;
  any_rule rule;
  description about{};
  /// What was odd about the file but did not stop it opening, such as cells that were clipped.
  std::vector<std::string> warnings{};
};

/// Opens a file of any known format, gzipped or not; the content tells which. `overrides` win over what the file says,
/// and their rule may be the path of a ".rule" file.
document open_file(const std::filesystem::path& file, const notation& overrides = {},
                   const reading_options& options = {});

/// `source` is what errors call the stream.
document read_document(std::istream& in, const notation& overrides = {}, std::string_view source = "the input",
                       const reading_options& options = {});

/// The same from text: `parse_document("bo$2bo$3o!")`.
document parse_document(std::string_view text, const notation& overrides = {}, const reading_options& options = {});

namespace detail {

/// A document, and what would be lost if it were saved over the file that it came from.
struct opened_document {
  document contents;
  /// Set for the formats that hold only cells, and no rule or generation: `text` and `npy`.
  std::optional<file_format> bare_format{};
  bool has_all_cells = true;
};

opened_document open_with_origin(const std::filesystem::path& file, const notation& overrides,
                                 const reading_options& options);
opened_document read_with_origin(std::istream& in, const notation& overrides, std::string_view source,
                                 const reading_options& options);

/// The graph, the mesh and the rule files that these were read from.
std::vector<std::filesystem::path> files_behind(const any_space& topology, const any_rule& rule);

any_world open_cells(const std::filesystem::path& file, const any_space& topology);

/// A pattern and its rule, on this topology rather than its own. No file is opened.
document parse_document_on(std::string_view text, const any_space& topology);

/// A rule that has a name, for another topology. One that only counts takes whatever neighbours are there.
any_rule rule_moved_to(const any_rule& rule, const any_space& topology);

/// For a format that holds only states from 0 to 255. It refuses any other world.
any_world bytes_to_save(const world_data& world, const state_type& type, file_format format);

/// Nothing if Golly would continue the world from a file in this format, or would refuse the file.
std::optional<std::string> warning_about_golly(const document& contents, file_format format);

}  // namespace detail

/// Just a file's cells and generation, on a topology of your own, whatever rule and topology the file names.
template <topology Topology>
world<cell_of<Topology>, any_state> open_cells(const std::filesystem::path& file, const Topology& where) {
  return as<cell_of<Topology>, any_state>(detail::open_cells(file, space<cell_of<Topology>>(where)));
}

/// The topology, neighbours and rule that a file's text asks for, as written. Nothing that it refers to is opened, so
/// text from a stranger can be vetted before it is parsed.
notation stated_notation(std::string_view text);

/// Saves a world so that `open_file` resumes it. The format follows the extension unless one is given, and a name that
/// ends in ".gz" is gzipped. What was in the file is replaced whole or not at all.
void save_file(const std::filesystem::path& file, const document& contents, std::optional<file_format> format = {});

/// The same, and adds to `warnings` what its user should hear: that Golly would run the file as another world, or that
/// the old file could only be overwritten.
void save_file(const std::filesystem::path& file, const document& contents, std::optional<file_format> format,
               std::vector<std::string>& warnings);

/// The same with no rule. A .npy file has the world's own type of number; the others hold only states from 0 to 255.
template <regular_cell Cell, detail::array_state State>
void save_file(const std::filesystem::path& file, const world<Cell, State>& w, std::optional<file_format> format = {}) {
  const detail::world_data& data = detail::access::data(w);
  const file_format chosen = format ? *format : format_for(file);
  if (chosen == file_format::npy) return detail::save_array(file, data, detail::array_type_of<State>());
  using byte = std::conditional_t<std::same_as<State, bool>, bool, any_state>;
  const auto no_rule = [](byte self, int /*live*/) { return self; };
  save_file(file, document{detail::bytes_to_save(data, detail::state_type_of<State>(), chosen), no_rule}, chosen);
}

// clang-format off
template <regular_cell Cell, detail::not_an_array_state State>
void save_file(const std::filesystem::path&, const world<Cell, State>&, std::optional<file_format> = {}) = delete;  // Files hold integers, floats, doubles or complex numbers: make each state one with mapped(f).
// clang-format on

void write_document(std::ostream& out, const document& contents, file_format format);

/// The red, green and blue of each state, if the rule or a part of it is from a rule file that gives them.
std::vector<std::array<std::uint8_t, 3>> colours_of(const any_rule& rule);

/// A classic pattern, such as "glider" or "gun", with the rule and topology that it belongs to.
document open_named(std::string_view name, const notation& overrides = {}, const reading_options& options = {});

/// Each one's example is its rule.
std::vector<catalogue_entry> named_patterns();

}  // namespace topolife
