// Tells a file's format from its content: by its first line if that announces one, and otherwise by its first data.
#include "bytes/input.hpp"
#include "patterns/formats.hpp"
#include "patterns/number_rows.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

constexpr std::string_view hdf5_mark = "\x89HDF\r\n";

struct glimpse {
  std::string_view first;
  /// The first few lines that are not comments, trimmed, and the number of the first of them.
  std::vector<std::string_view> data;
  std::size_t data_line = 0;
  bool has_own_line = false;
  bool has_comments = false;
};

/// A line such as "#O" is a row of cells only if the lines that do not start with a hash are rows too.
bool has_only_rows_of_marks(std::string_view text) {
  for (line_reader lines(text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.starts_with("#topolife ")) return false;
    if (!line.empty() && !line.starts_with('#')) return line.starts_with('!') || consists_of(line, "#._*OoX ");
  }
  return true;
}

glimpse look_at(std::string_view text) {
  constexpr std::size_t enough = 50;
  const bool may_be_plaintext = has_only_rows_of_marks(text);
  glimpse seen;
  for (line_reader lines(text); seen.data.size() < enough && lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.empty()) continue;
    if (seen.first.empty()) seen.first = line;
    const bool is_ruled_line = seen.has_comments && consists_of(line, "#");
    const bool is_row = may_be_plaintext && is_row_of_marks(line, seen.has_comments) && !is_ruled_line;
    if (line.starts_with('#') && !is_row) {
      seen.has_comments = true;
      seen.has_own_line |= line.starts_with("#topolife ");
      continue;
    }
    if (seen.data.empty()) seen.data_line = lines.number();
    seen.data.push_back(line);
  }
  return seen;
}

bool all_consist_of(const glimpse& seen, std::string_view characters) {
  return std::ranges::all_of(seen.data, [characters](std::string_view line) { return consists_of(line, characters); });
}

/// RLE with no header must be plainly RLE, or almost any word would pass.
bool is_bare_rle(const glimpse& seen) {
  bool has_structure = false;
  for (const std::string_view line : seen.data) {
    const std::string_view cells = line.substr(0, line.find('!'));
    const bool is_two_state = consists_of(cells, "bo$0123456789 \t");
    if (!is_two_state && !consists_of(cells, ".$0123456789 \tboABCDEFGHIJKLMNOPQRSTUVWX")) return false;
    has_structure |= cells.find('$') != std::string_view::npos ||
                     (is_two_state && cells.find('o') != std::string_view::npos && !consists_of(cells, "o \t"));
    if (cells.size() < line.size()) return has_structure || consists_of(cells, "oBO.A0123456789");
  }
  return has_structure;
}

bool are_coordinates(std::string_view line) {
  if (line.size() > 1 && line[0] == '0' && is_digit(line[1])) return false;  // More likely a row of a matrix.
  return std::ranges::any_of(line, is_digit) && consists_of(line, "0123456789+-:,;()[]\" \t");
}

std::optional<pattern> read_announced(const shared_text& text, const glimpse& seen) {
  const auto announces = [&seen](std::string_view lower) { return starts_with_any_case(seen.first, lower); };
  if (announces("[m2]")) return read_macrocell(text);
  if (announces("#mcell")) return read_mcell(text);
  if (announces("#life 1.05")) return read_life_105(text);
  if (announces("3d ") || (!seen.data.empty() && is_rle_header(seen.data.front()))) return read_rle(text);
  if (announces("#p ") && all_consist_of(seen, ".*")) return read_life_105(text);
  if (announces("!")) return read_plaintext(text);
  if (announces("#life 1.06")) return read_life_106(text);
  return std::nullopt;
}

/// LifeViewer takes commands from "[[" to "]]" in a file's comments.
bool has_script_that_adds_cells(std::string_view text) {
  for (std::size_t start = 0; (start = text.find("[[ ", start)) != std::string_view::npos;) {
    const std::string_view script = text.substr(start, text.find("]]", start) - start);
    for (const std::string_view word : words_of(script, " \t\n")) {
      if (word == "PASTE" || word == "RANDOMIZE" || word == "RANDOMISE") return true;
    }
    start += script.size();
  }
  return false;
}

pattern read_numbers(const shared_text& text, const reading_hints& hints, const glimpse& seen) {
  std::vector<std::string> warnings;
  if (std::optional<pattern> file = read_number_grid(*text, hints, warnings)) return *std::move(file);
  // What stands before the first cell may be the names of the columns, or the brackets that open a list.
  number_rows rows(*text);
  while (rows.next() && consists_of(lower_case(rows.row()), "xyzw,;\"[( \t")) continue;
  if (!are_coordinates(trimmed(rows.row()))) {
    fail("line ", seen.data_line, ": ", quote(seen.data.front()),
         " is not how any pattern starts. The formats are RLE, RLE3, plaintext, Life 1.05 and 1.06, macrocell, MCell, ",
         "apgcodes, coords, tables of 0s and 1s, .npy, PBM, PNG and the bordered display");
  }
  pattern file = read_coords(text);
  file.warnings = std::move(warnings);
  return file;
}

pattern read_text_pattern(const shared_text& text, const reading_hints& hints) {
  const glimpse seen = look_at(*text);
  if (seen.first.empty()) {
    if (hints.extension == ".txt" && text->starts_with(' ')) return read_display(text);
    fail("the file is empty");
  }
  if (hints.as == pattern_reading::coords) return read_coords(text);
  if (hints.as == pattern_reading::negative) fail("only a picture has a negative, and this is text");
  if (hints.as == pattern_reading::grid && !seen.data.empty()) return read_numbers(text, hints, seen);
  if (std::optional<pattern> file = read_announced(text, seen)) return *std::move(file);
  if (seen.has_own_line || (hints.expects_labels && !seen.data.empty())) return read_coords(text);
  if (is_drawn_in_hashes(*text)) return read_plaintext(text);
  if (seen.data.empty()) fail("the file is empty but for comments");

  const std::string_view first = seen.data.front();
  if (first.starts_with("@RULE")) fail("this is a rule file, not a pattern; give it as the rule");
  if (is_apgcode(first)) return read_apgcode(first);
  if (first.starts_with('|') || first.starts_with("+-") || (!seen.has_comments && all_consist_of(seen, "* "))) {
    return read_display(text);
  }
  if (!are_coordinates(first) && is_bare_rle(seen)) return read_rle(text);
  return consists_of(first, "._*OoX#") ? read_plaintext(text) : read_numbers(text, hints, seen);
}

}  // namespace

pattern read_pattern(std::string bytes, const reading_hints& hints) {
  if (bytes.starts_with(npy_mark)) return read_npy(std::move(bytes));
  if (bytes.starts_with("PK\3\4")) fail("this is a zip archive, or a spreadsheet in one; unpack it, or save it as CSV");
  if (bytes.starts_with(hdf5_mark)) fail("this is an HDF5 file; if it is a checkpoint, topolife-mpi opens it");
  if (std::optional<pattern> file = read_picture(bytes, hints.as)) return *std::move(file);
  const auto text = std::make_shared<const std::string>(decode_text(std::move(bytes)));
  if (text->starts_with("P1\n") || text->starts_with("P1 ")) return read_picture(*text, hints.as).value();
  pattern file = read_text_pattern(text, hints);
  // Once topolife has saved the world, such a script is only a comment that came along.
  file.has_unread_cells = !file.header.version && has_script_that_adds_cells(*text);
  if (file.has_unread_cells)
    file.warnings.emplace_back("the file has a LifeViewer script that adds cells, and those are left out");
  return file;
}

}  // namespace topolife::detail
