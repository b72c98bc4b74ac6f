#include "command/output/output_checks.hpp"

#include <topolife/core.hpp>

#include "command/output/film.hpp"

#include <unistd.h>

#include <filesystem>
#include <sstream>

namespace command {
namespace {

using namespace topolife;

file_format saved_format(const request& wanted) {
  try {
    return wanted.format ? *wanted.format : format_for(wanted.output);
  } catch (const error& problem) {
    throw error(problem.what() + std::string(", or for a picture .svg, .png, .gif, .csv, or under topolife-mpi .h5"));
  }
}

/// The format of -o, if it is one that holds no rule or generation.
std::optional<file_format> bare_output_format(const request& wanted) {
  try {
    const file_format format = saved_format(wanted);
    return format == file_format::text || format == file_format::npy ? std::optional(format) : std::nullopt;
  } catch (const error&) {
    return std::nullopt;  // It is a checkpoint, or will be refused by its name.
  }
}

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code ignored;
  return is_regular_file(one, ignored) && equivalent(one, other, ignored);
}

void require_room_in(file_format format, const request& wanted, const document& start) {
  const any_world blank(start.world.topology());
  const any_space topology = blank.topology();
  const bool will_run = wanted.generations > 0 || wanted.until_cycle || wanted.objects || wanted.plays;
  if (format == file_format::text) {
    if (!topology.lattice() && !wanted.window) display(blank, any_region{});
    if (will_run && topology.is_finite() && !wanted.window) display(blank);
  } else if (format == file_format::npy && topology.is_finite()) {
    detail::require_memory(static_cast<double>(topology.cells().size()), "the array");
  } else {
    std::ostringstream nowhere;
    write_document(nowhere, {blank, start.rule}, format);
  }
  if (format == file_format::cells && will_run && start.rule.states() > 2) {
    throw error("plaintext holds only two states, and the rule has " + std::to_string(start.rule.states()) +
                "; RLE, macrocell and coords hold more");
  }
}

}  // namespace

bool saves_to_file(const request& wanted) { return !wanted.output.empty() && wanted.output != "-"; }

std::optional<file_format> printed_format(const request& wanted) {
  if (saves_to_file(wanted) || wanted.image) return std::nullopt;
  return wanted.output == "-" ? wanted.format.value_or(file_format::coords) : wanted.format;
}

/// An ordinary file is replaced from beside it, so its folder must be writable too.
void check_writable(const std::string& name) {
  const auto refuse = [&name](const char* cause) { throw topolife::error(name + ": cannot be written: " + cause); };
  std::error_code ignored;
  const std::filesystem::path file = std::filesystem::absolute(name);
  const std::filesystem::path folder = (file.parent_path() / read_symlink(file, ignored)).parent_path();
  const bool is_there = exists(file, ignored);
  if (is_directory(file, ignored)) refuse("it is a folder");
  if (!is_there && !is_directory(folder, ignored)) refuse("its folder does not exist");
  const bool is_replaced = !is_there || (is_regular_file(file, ignored) && !name.starts_with("/dev/"));
  if ((is_there && access(name.c_str(), W_OK) != 0) || (is_replaced && access(folder.c_str(), W_OK) != 0)) {
    refuse("permission is denied");
  }
}

void check_output_file(const std::string& output, const any_space& topology, const any_rule& rule) {
  check_writable(output);
  for (const std::filesystem::path& source : detail::files_behind(topology, rule)) {
    if (is_same_file(output, source))
      throw error(output + ": the topology or the rule is read from this file, so -o must be another");
  }
}

void protect_pattern(const request& wanted, const detail::opened_document& opened) {
  if (!saves_to_file(wanted) || !is_same_file(wanted.output, wanted.file == "-" ? "/dev/stdin" : wanted.file)) return;
  const std::optional<file_format> bare = bare_output_format(wanted);
  // The display reads back only two states.
  const bool outgrows_display = bare == file_format::text && opened.contents.rule.states() > 2;
  if (image_format_of(wanted) || outgrows_display || (bare && bare != opened.bare_format))
    throw error(wanted.output + ": the pattern would be replaced by another kind of file, so -o must be another");
  if (!opened.has_all_cells)
    throw error(wanted.output +
                ": some of its cells were left out on opening and would be lost, so -o must be another");
}

void check_output(const request& wanted, const document& start, bool saves_together) {
  const bool is_picture = image_format_of(wanted).has_value();
  std::optional<file_format> format = printed_format(wanted);
  if (saves_to_file(wanted)) {
    if (!is_picture && !saves_together) format = saved_format(wanted);
    check_output_file(wanted.output, start.world.topology(), start.rule);
  }
  if (wanted.checkpoint && (is_picture || bare_output_format(wanted)))
    throw usage_error("--checkpoint needs a format that a run can resume from, such as .rle, .mc or .coords");
  if (is_picture) return;
  if (wanted.window && (format || !wanted.plays)) display(any_world(start.world.topology()), *wanted.window);
  if (format) require_room_in(*format, wanted, start);
}

}  // namespace command
