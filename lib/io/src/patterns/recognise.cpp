// Which reader a file goes to. A marker in the file settles that. Failing one, the extension does, unless the text is
// plainly in another format; and only then is it told by its looks alone.
#include "patterns/formats.hpp"

#include <algorithm>
#include <array>

namespace topolife::detail {
namespace {

using glimpse_test = bool (*)(const glimpse&);

struct pattern_format {
  std::string_view name;
  /// Null if it has none.
  glimpse_test has_marker;
  /// With spaces between. They matter only to a text that has no marker.
  std::string_view extensions;
  /// Null if it cannot do without its marker.
  glimpse_test looks_like;
  pattern (*read)(const shared_text&);

  bool has_extension(std::string_view extension) const {
    return std::ranges::count(words_of(extensions), extension) != 0;
  }
};

bool has_macrocell_marker(const glimpse& seen) { return starts_with_any_case(seen.first, "[m2]"); }
bool has_plaintext_marker(const glimpse& seen) { return seen.first.starts_with('!'); }
bool has_own_line(const glimpse& seen) {
  return std::ranges::any_of(seen.hashed, [](std::string_view line) { return line.starts_with("#topolife "); });
}

bool has_mcell_marker(const glimpse& seen) {
  const bool is_announced = starts_with_any_case(seen.first, "#mcell") || starts_with_any_case(seen.first, "#mclife");
  return is_announced || (seen.data.empty() && seen.has_tag("#l "));
}

/// Where two markers or two looks could both be seen, the earlier wins.
constexpr std::array<pattern_format, 9> text_formats{{
    {"macrocell", has_macrocell_marker, "", nullptr, read_macrocell},
    {"MCell", has_mcell_marker, "", nullptr, read_mcell},
    {"RLE, RLE3", has_rle_marker, ".rle .rle3", looks_like_rle, read_rle},
    {"Life 1.05 and 1.06", has_life_marker, "", nullptr, read_life},
    {"dblife", has_dblife_marker, ".l", looks_like_dblife, read_dblife},
    {"the display", nullptr, "", looks_like_display, read_display},
    {"plaintext", has_plaintext_marker, ".cells .lif .life", looks_like_plaintext, read_plaintext},
    {"coords", has_own_line, ".coords .lif .life", looks_like_coords, read_coords},
    {"apgcodes", has_apgcode_marker, "", nullptr, read_apgcode},
}};

/// Null if there is none.
template <std::predicate<const pattern_format&> Test>
const pattern_format* first_format(const Test& test) {
  const auto* const found = std::ranges::find_if(text_formats, test);
  return found == text_formats.end() ? nullptr : found;
}

[[noreturn]] void refuse_unknown_text(const glimpse& seen) {
  if (seen.data.empty()) fail("the file is empty but for comments");
  if (seen.data.front().starts_with("@RULE")) fail("this is a rule file, not a pattern; give it as the rule");
  fail("line ", seen.data_line, ": ", quote(seen.data.front()), " is not how any pattern starts. The formats are ",
       joined(text_formats, ", ", &pattern_format::name), ", tables of 0s and 1s, .npy, PBM and PNG");
}

pattern read_unmarked(const shared_text& text, const glimpse& seen, const reading_hints& hints) {
  const auto fits = [&seen](const pattern_format& format) {
    return format.looks_like != nullptr && format.looks_like(seen);
  };
  const auto is_named = [&hints](const pattern_format& format) { return format.has_extension(hints.extension); };
  if (const auto* const named =
          first_format([&](const pattern_format& format) { return is_named(format) && fits(format); }))
    return named->read(text);

  // A bare table of numbers may be a grid or coordinates, and only all of it shows which.
  const pattern_format* const likely = first_format(fits);
  if (likely != nullptr && likely->read != read_coords) return likely->read(text);
  std::vector<std::string> warnings;
  if (std::optional<pattern> grid = read_number_grid(*text, hints, warnings)) return *std::move(grid);
  if (likely == nullptr) refuse_unknown_text(seen);
  pattern file = read_coords(text);
  file.warnings = std::move(warnings);
  return file;
}

pattern read_text_pattern(const shared_text& text, const reading_hints& hints) {
  const glimpse seen(*text);
  if (seen.first.empty()) {
    if (hints.extension == ".txt" && text->starts_with(' ')) return read_display(text);
    fail("the file is empty");
  }
  if (hints.as == pattern_reading::coords) return read_coords(text);
  if (hints.as == pattern_reading::negative) fail("only a picture has a negative, and this is text");
  if (hints.as == pattern_reading::grid && !seen.data.empty()) {
    std::vector<std::string> unused;
    return read_number_grid(*text, hints, unused).value();
  }
  const pattern_format* const marked = first_format(
      [&seen](const pattern_format& format) { return format.has_marker != nullptr && format.has_marker(seen); });
  // A cell's name may be anything, even an apgcode.
  const bool may_be_names = hints.expects_labels && !seen.data.empty();
  if (may_be_names && (marked == nullptr || marked->read == read_apgcode)) return read_coords(text);
  return marked != nullptr ? marked->read(text) : read_unmarked(text, seen, hints);
}

struct foreign_format {
  std::string_view marker;
  std::string_view refusal;
};

constexpr std::string_view other_picture =
    "this is a picture in GIF, JPEG, PGM or PPM; of pictures, only PBM and PNG open as patterns";

constexpr std::array<foreign_format, 4> foreign_formats{{
    {"PK\3\4", "this is a zip archive, or a spreadsheet in one; unpack it, or save it as CSV"},
    {"\x89HDF\r\n", "this is an HDF5 file; if it is a checkpoint, topolife-mpi opens it"},
    {"GIF8", other_picture},
    {"\xff\xd8\xff", other_picture},
}};

bool is_netpbm(std::string_view bytes) {
  return bytes.size() > 2 && bytes[0] == 'P' && is_digit(bytes[1]) && consists_of(bytes.substr(2, 1), " \t\r\n#");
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

}  // namespace

pattern read_pattern(std::string bytes, const reading_hints& hints) {
  if (bytes.starts_with(npy_mark)) return read_npy(std::move(bytes));
  if (bytes.starts_with("\x89PNG")) return read_png_pattern(bytes, hints.as);
  if (is_netpbm(bytes)) {
    if (bytes[1] != '1' && bytes[1] != '4') fail(other_picture);
    return read_pbm(bytes, hints.as);
  }
  for (const auto& [marker, refusal] : foreign_formats) {
    if (bytes.starts_with(marker)) fail(refusal);
  }
  const auto text = std::make_shared<const std::string>(decode_text(std::move(bytes)));
  if (text->starts_with("P1") && is_netpbm(*text)) return read_pbm(*text, hints.as);
  pattern file = read_text_pattern(text, hints);
  // Once topolife has saved the world, such a script is only a comment that came along.
  if (!file.header.version && has_script_that_adds_cells(*text)) {
    file.has_unread_cells = true;
    file.warnings.emplace_back("the file has a LifeViewer script that adds cells, and those are left out");
  }
  return file;
}

}  // namespace topolife::detail
