// Tells a file's format from its content: by its first line if that announces one, and otherwise by its first data.
#include "formats/formats.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

struct glimpse {
  std::string_view first;
  /// The first few lines that are not comments, trimmed, and the number of the first of them.
  std::vector<std::string_view> data;
  std::size_t data_line = 0;
  bool has_own_line = false;
  bool has_comments = false;
};

glimpse look_at(std::string_view text) {
  constexpr std::size_t enough = 50;
  glimpse seen;
  for (line_reader lines(text); seen.data.size() < enough && lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.empty()) continue;
    if (seen.first.empty()) seen.first = line;
    const bool is_drawn_in_hashes = consists_of(line, "#.") && line.size() > 1 && !seen.has_comments;
    if (line.starts_with('#') && !is_drawn_in_hashes) {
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
  if (announces("#life 1.06")) {
    pattern file = read_coords(text);
    file.follows_golly = true;
    return file;
  }
  return std::nullopt;
}

}  // namespace

pattern read_pattern(std::string text, const reading_hints& hints) {
  const auto shared = std::make_shared<const std::string>(std::move(text));
  const glimpse seen = look_at(*shared);
  if (seen.first.empty()) {
    if (hints.is_named_txt && shared->starts_with(' ')) return read_display(shared);
    fail("the file is empty");
  }
  if (std::optional<pattern> file = read_announced(shared, seen)) return *std::move(file);
  if (seen.has_own_line) return read_coords(shared);
  if (seen.data.empty()) fail("the file is empty but for comments");

  const std::string_view first = seen.data.front();
  const bool has_column_names = seen.data.size() > 1 && consists_of(lower_case(first), "xyzw,;\" \t");
  if (hints.expects_labels || are_coordinates(seen.data[has_column_names ? 1 : 0])) return read_coords(shared);
  if (is_apgcode(first)) return read_apgcode(first);
  if (first.starts_with('|') || first.starts_with("+-") || (!seen.has_comments && all_consist_of(seen, "* "))) {
    return read_display(shared);
  }
  if (is_bare_rle(seen)) return read_rle(shared);
  if (consists_of(first, "._*OoX#")) return read_plaintext(shared);
  fail("line ", seen.data_line, ": ", quote(first),
       " is not how any pattern starts. The formats are RLE, RLE3, plaintext, ",
       "Life 1.05 and 1.06, macrocell, MCell, apgcodes, coords, .npy and the bordered display");
}

}  // namespace topolife::detail
