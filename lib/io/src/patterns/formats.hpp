#pragma once

#include <topolife/io/array_files.hpp>

#include "base/text/text.hpp"
#include "patterns/glimpse.hpp"
#include "patterns/pattern.hpp"
#include "topology/geometry.hpp"

#include <memory>
#include <string>

// The readers and writers, and what they share.
namespace topolife::detail {

/// Of any format but macrocell, whose cells need not be listed.
inline constexpr double most_cells_in_file = static_cast<double>(std::int64_t{1} << 36);

/// A pattern's visitors keep the text alive.
using shared_text = std::shared_ptr<const std::string>;

inline constexpr std::string_view npy_mark = "\x93NUMPY";

pattern read_npy(std::string bytes);
/// Along an unbounded axis, the array starts at 0.
world_data read_npy(std::string bytes, const topology_ptr& topology, array_type type);

pattern read_pbm(std::string_view bytes, pattern_reading as);
pattern read_png_pattern(std::string_view bytes, pattern_reading as);

/// A table of small numbers as the cells of a grid. Nothing if the text is no such table or is taken as coordinates,
/// and then a warning may be added.
std::optional<pattern> read_number_grid(std::string_view text, const reading_hints& hints,
                                        std::vector<std::string>& warnings);

/// A pattern that gives a state to each cell of a box. `state_at` must keep alive whatever it reads.
template <std::invocable<const any_point&> StateAt>
pattern pattern_of_box(const any_point& size, StateAt state_at) {
  pattern file;
  file.dimensions = size.size();
  file.size = size;
  file.follows_golly = false;
  file.for_each_run = [size, state_at](const run_visitor& visit) {
    std::size_t row = 0;
    for_each_row(box_of_size(size), [&](any_point start) {
      ++row;
      for (any_point cell = start; start[0] < size[0]; start[0] = cell[0]) {
        const any_state state = state_at(start);
        while (++cell[0] < size[0] && state_at(cell) == state) continue;
        if (state != 0) visit({start, cell[0] - start[0], state, row});
      }
    });
  };
  return file;
}

/// The same in two dimensions, from states that are in reading order.
pattern pattern_of_grid(std::size_t width, budgeted_vector<any_state> states);

// A marker settles a text's format. A text that has none may only look like one.
bool has_rle_marker(const glimpse& seen);
bool has_life_marker(const glimpse& seen);
bool has_dblife_marker(const glimpse& seen);
bool has_apgcode_marker(const glimpse& seen);
bool looks_like_rle(const glimpse& seen);
bool looks_like_dblife(const glimpse& seen);
bool looks_like_plaintext(const glimpse& seen);
bool looks_like_display(const glimpse& seen);
bool looks_like_coords(const glimpse& seen);

pattern read_rle(const shared_text& text);
pattern read_mcell(const shared_text& text);
pattern read_plaintext(const shared_text& text);
pattern read_life(const shared_text& text);
pattern read_dblife(const shared_text& text);
pattern read_display(const shared_text& text);
pattern read_coords(const shared_text& text);
pattern read_macrocell(const shared_text& text);
pattern read_apgcode(const shared_text& text);

/// What follows "#R" or the like at the start of a trimmed line, with or without a space. A comment such as "#Rule of
/// thumb" has no such value.
std::optional<std::string_view> tagged_value(std::string_view line, char capital);

/// Whether a trimmed line is "#P x y" or "#R x y", with which Xlife places what follows.
bool is_position_line(std::string_view line);

/// Whether a trimmed line is like "#R 23/36", which no comment is.
bool is_rule_line(std::string_view line);

/// Adds a warning that the line at which `lines` stands was left out. After a few, one warning stands for the rest.
void warn_left_out(const line_reader& lines, std::string_view reason, pattern& file);

void write_rle(const world_data& world, const pattern_header& header, bool is_3d, const text_sink& out);
void write_plaintext(const world_data& world, const pattern_header& header, const text_sink& out);
void write_coords(const world_data& world, const pattern_header& header, const text_sink& out);
void write_npy(const world_data& world, array_type type, const text_sink& out);
void write_macrocell(const world_data& world, const pattern_header& header, const text_sink& out);

/// Takes a trimmed line that starts with "#" or "!": our own line, a name, an author, or else a comment.
void read_comment(const line_reader& lines, std::string_view line, pattern_header& header);

/// With nothing that could drive a terminal. Tabs are kept, and so are letters in other encodings than UTF-8.
std::string harmless_line(std::string_view line);

/// The description, our own line and the rule files, each line starting with `mark`, which is "#" or "!".
std::string comment_lines(const pattern_header& header, char mark);

/// One word, with whatever could be taken for syntax as %XX; and the reverse.
std::string escaped(std::string_view text, std::string_view also = "");
std::string unescaped(std::string_view word);

/// Throws unless `word` is a whole number within the range of coordinates. `what` names it for the error.
coordinate read_number(const line_reader& lines, std::string_view word, std::string_view what);

/// "3,-4".
any_point read_point(const line_reader& lines, std::string_view text, std::string_view what);

/// The world's bounds, as a file of so many dimensions has them. Throws if it has more, or no coordinates at all.
std::optional<any_region> bounds_in_file(const world_data& world, const pattern_header& header, std::size_t dimensions,
                                         std::string_view format);

/// Visits the runs of cells that are not empty, in reading order, as such a file has them.
void for_each_run_in_file(const world_data& world, const pattern_header& header, std::size_t dimensions,
                          const run_visitor& visit);

bool has_many_states(const world_data& world);

}  // namespace topolife::detail
