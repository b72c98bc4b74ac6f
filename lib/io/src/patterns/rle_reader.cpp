// RLE, with Golly's #CXRLE line and many states; and RLE3, which adds a third axis and a first line of its own.
#include "patterns/run_decoder.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// A rule may have commas and spaces of its own, so it goes on until the name of another field. An "=" is otherwise
/// only padding, at the end of a MAP rule's table.
std::string_view rule_at_start_of(std::string_view text) {
  for (std::size_t equals = 0; (equals = text.find('=', equals + 1)) != std::string_view::npos;) {
    const std::size_t before_name = trimmed(text.substr(0, equals)).find_last_of(", \t");
    if (before_name != std::string_view::npos) return text.substr(0, text.find_last_not_of(", \t", before_name) + 1);
  }
  return text.ends_with(',') ? text.substr(0, text.size() - 1) : text;
}

/// Splits "x = 3, y = 3, rule = B3/S23:T8,8" or "x=3 y=3 z=3" into keys and values.
std::vector<std::pair<std::string, std::string_view>> assignments(const line_reader& lines, std::string_view text) {
  std::vector<std::pair<std::string, std::string_view>> result;
  while (!(text = trimmed(text)).empty()) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
      lines.refuse("the header has ", quote(text), " where \"name = value\" should be");
    const std::string key = lower_case(trimmed(text.substr(0, equals)));
    text = trimmed(text.substr(equals + 1));
    const std::string_view ends = key == "pos" ? " \t" : " \t,";
    const std::string_view value = key == "rule" ? rule_at_start_of(text) : text.substr(0, text.find_first_of(ends));
    result.emplace_back(key, value);
    text = trimmed(text.substr(value.size()));
    consume(text, ",");
  }
  return result;
}

bool is_rle_header(std::string_view line) {
  return starts_with_any_case(line, "x") && trimmed(line.substr(1)).starts_with('=');
}

void read_rle_comment(const line_reader& lines, std::string_view line, pattern& file) {
  if (is_position_line(line)) {
    warn_left_out(lines, "as in Golly, only #CXRLE gives RLE a position", file);
  } else if (is_rule_line(line)) {
    warn_left_out(lines, "as in Golly, only the header or #r before it gives RLE a rule", file);
  } else {
    read_comment(lines, line, file.header);
  }
}

void read_position(const line_reader& lines, std::string_view fields, pattern& file, std::optional<any_point>& corner) {
  for (const auto& [key, value] : assignments(lines, fields)) {
    if (key == "gen") file.header.generation = read_number(lines, value, "the generation");
    if (key == "version" && value != "1")
      lines.refuse("this is version ", quote(value), " of RLE3, and only 1 is known");
    if (key == "size" && file.dimensions == 3)
      file.header.topology = concat("torus:", read_number(lines, value, "the grid's size"), "^3");
    if (key == "pos") {
      corner = read_point(lines, value, "the position");
      file.placed = pattern::anchor::absolute;
    }
  }
  if (corner && corner->size() != file.dimensions)
    lines.refuse("the position should have ", file.dimensions, " coordinates, but is ", *corner);
}

void read_size_and_rule(const line_reader& lines, std::string_view line, pattern& file) {
  any_point size = any_point::filled(file.dimensions);
  bool is_past_rule = false;
  for (const auto& [key, value] : assignments(lines, line)) {
    const std::size_t axis = key.size() == 1 ? std::string_view("xyz").find(key) : std::string_view::npos;
    if (axis < file.dimensions) {
      size[axis] = read_number(lines, value, "the size " + key);
    } else if (key == "rule") {
      file.header.rule = value;
      is_past_rule = true;
    } else if (!is_past_rule && key != "h" && key != "v") {  // LifeViewer's window.
      lines.refuse("the header has ", quote(key), ", where there should be only the size and the rule");
    }
  }
  file.size = size;
}

/// Reads up to the data, and gives the reader as it was just before.
line_reader read_rle_header(line_reader lines, pattern& file, std::optional<any_point>& corner) {
  for (line_reader before = lines; lines.next(); before = lines) {
    const std::string_view line = trimmed(lines.line());
    if (line.empty()) continue;
    if (starts_with_any_case(line, "#cxrle")) {
      read_position(lines, line.substr(6), file, corner);
    } else if (starts_with_any_case(line, "3d ")) {
      file.dimensions = 3;
      read_position(lines, line.substr(2), file, corner);
    } else if (const auto rule = tagged_value(line, 'R'); rule && line[1] == 'r') {
      file.header.rule = *rule;
    } else if (line.starts_with('#')) {
      read_rle_comment(lines, line, file);
    } else if (is_rle_header(line) && !file.size) {
      read_size_and_rule(lines, line, file);
    } else {
      return before;
    }
  }
  const bool is_declared_empty = file.size && std::ranges::count(*file.size, 0) > 0;
  if (!is_declared_empty) lines.refuse("the header is not followed by any cells, so the file was cut short");
  return lines;
}

}  // namespace

bool has_rle_marker(const glimpse& seen) {
  return starts_with_any_case(seen.first, "3d ") || (!seen.data.empty() && is_rle_header(seen.data.front()));
}

// With no header it must be plainly RLE, or almost any word or drawing would pass.
bool looks_like_rle(const glimpse& seen) {
  if (seen.data.empty() || consists_of(seen.data.front(), "0123456789 \t")) return false;
  // Lines with no live cell, or with no end of a row, are more likely to be rows themselves.
  if (seen.data.size() > 1 &&
      (seen.data_consists_of("bo ") || seen.data_consists_of(".0$!") || looks_like_dblife(seen)))
    return false;
  bool has_structure = false;
  bool has_count = false;
  for (const std::string_view line : seen.data) {
    const std::string_view cells = line.substr(0, line.find('!'));
    const bool is_two_state = consists_of(cells, "bo$0123456789 \t");
    if (!is_two_state && !consists_of(cells, ".$0123456789 \tboABCDEFGHIJKLMNOPQRSTUVWX")) return false;
    has_count |= std::ranges::any_of(cells, is_digit);
    has_structure |= cells.find('$') != std::string_view::npos ||
                     (is_two_state && cells.find('o') != std::string_view::npos && !consists_of(cells, "o \t"));
    if (cells.size() == line.size()) continue;
    const bool may_be_comment = cells.empty() && !has_count && seen.data.size() > 1;
    return has_structure || (consists_of(cells, "oBO.A0123456789") && !may_be_comment);
  }
  return has_structure;
}

pattern read_rle(const shared_text& text) {
  pattern file;
  std::optional<any_point> position;
  const line_reader data = read_rle_header(line_reader(*text), file, position);
  // Golly's 3-d script leaves out a position of zero, and takes its largest grid for want of a size.
  if (file.dimensions == 3 && !file.header.version) {
    file.placed = pattern::anchor::absolute;
    if (file.header.topology.empty()) file.header.topology = concat("torus:", largest_golly_cube, "^3");
  }
  const any_point corner = position.value_or(any_point::filled(file.dimensions));

  file.may_be_capitals = true;
  line_reader after = data;
  while (after.next()) {
    if (const std::string_view line = trimmed(after.line()); line.starts_with('#')) {
      read_rle_comment(after, line, file);
      continue;
    }
    const std::string_view cells = after.line().substr(0, after.line().find('!'));
    file.may_be_capitals = file.may_be_capitals && consists_of(cells, "BO$/0123456789 \t");
    file.lacks_end = cells.size() == after.line().size();
    if (!file.lacks_end) break;
  }

  while (file.header.rule_files.empty() && after.next()) {
    if (trimmed(after.line()).starts_with("@RULE"))
      file.header.rule_files = text->substr(static_cast<std::size_t>(&after.line().front() - text->data()));
  }

  file.for_each_run = [text, data, corner](const run_visitor& visit) {
    run_decoder decoder(corner, 'p', visit);
    line_reader lines = data;
    while (lines.next()) {
      const bool is_comment = trimmed(lines.line()).starts_with('#');
      if (!is_comment && !decoder.feed(lines, lines.line())) break;
    }
    decoder.finish(lines);
  };
  return file;
}

}  // namespace topolife::detail
