// One cell a line: its coordinates or its name, then " : STATE" where that is not 1. Life 1.06 is a case of it.
#include "patterns/formats.hpp"

#include <utility>

namespace topolife::detail {
namespace {

constexpr std::string_view separators = " \t,;()[]\"";

bool is_column_names(std::string_view line) { return consists_of(lower_case(line), "xyzw,;\" \t") && line.size() > 1; }

void for_each_entry(std::string_view text,
                    const std::function<void(const line_reader&, std::string_view, any_state)>& visit) {
  for (line_reader lines(text); lines.next();) {
    std::string_view cell = trimmed(lines.line());
    if (cell.empty() || cell.starts_with('#') || consists_of(cell, ",;")) continue;
    std::optional<any_state> state = 1;
    // A name may hold a colon, but numbers may not.
    const std::size_t colon = cell.rfind(':');
    if (colon != std::string_view::npos && colon > 0 &&
        (cell[colon - 1] == ' ' || consists_of(cell.substr(0, colon), "0123456789+-,() \t"))) {
      state = parse_integer<any_state>(trimmed(cell.substr(colon + 1)));
      if (!state)
        lines.refuse("the state should be a number from 0 to 255, but is ", quote(trimmed(cell.substr(colon + 1))));
      cell = trimmed(cell.substr(0, colon));
    }
    visit(lines, cell, *state);
  }
}

}  // namespace

pattern read_coords(const shared_text& text) {
  pattern file;
  file.placed = pattern::anchor::absolute;
  file.follows_golly = false;
  file.dimensions = 0;
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    if (line.starts_with('#')) {
      if (!starts_with_any_case(line, "#life 1.06")) read_comment(lines, line, file.header);
    } else if (file.dimensions == 0 && !is_column_names(line)) {
      file.dimensions = words_of(line.substr(0, line.find(':')), separators).size();
    }
  }

  file.for_each_run = [text, dimensions = file.dimensions](const run_visitor& visit) {
    bool is_first = true;
    for_each_entry(*text, [&](const line_reader& lines, std::string_view cell, any_state state) {
      if (std::exchange(is_first, false) && is_column_names(cell)) return;
      const std::vector<std::string_view> words = words_of(cell, separators);
      if (words.size() != dimensions || words.empty()) {
        lines.refuse(quote(cell), " has ", counted(std::ssize(words), "coordinate"), ", but the first cell has ",
                     dimensions);
      }
      if (dimensions > max_dimensions) lines.refuse<limit_error>(dimensions, " coordinates pass the limit of 16");
      any_point p = any_point::filled(dimensions);
      for (std::size_t axis = 0; axis < dimensions; ++axis) p[axis] = read_number(lines, words[axis], "a coordinate");
      if (state != 0) visit({p, 1, state, lines.number()});
    });
  };
  file.for_each_label = [text](const label_visitor& visit) {
    for_each_entry(*text, [&visit](const line_reader& lines, std::string_view cell, any_state state) {
      cell_words label;
      for (const std::string_view word : words_of(cell)) label.push_back(word == "%" ? "" : unescaped(word));
      visit(label, state, lines.number());
    });
  };
  return file;
}

pattern read_life_106(const shared_text& text) {
  pattern file = read_coords(text);
  file.follows_golly = true;
  for (line_reader lines(*text); lines.next();) {
    if (const auto rule = tagged_value(trimmed(lines.line()), 'R')) file.header.rule = *rule;
  }
  std::erase_if(file.header.about.comments,
                [](const std::string& comment) { return tagged_value('#' + comment, 'R').has_value(); });
  return file;
}

void write_coords(const world_data& world, const pattern_header& header, const text_sink& out) {
  population_of(world);
  out(comment_lines(header, '#'));
  std::string line;
  for_each_live(world, [&](const any_cell& cell, any_state state) {
    line.clear();
    for (const coordinate value : cell.coordinates()) (line += std::to_string(value)) += ' ';
    if (line.empty()) {
      // A lone "%" is the empty name.
      const cell_words words = cell_access::spelling(cell);
      if (words == cell_words{"?"} && !cell_access::type(cell).parse(words)) {
        fail("cells of this type have no names to save; give the type an operator<<");
      }
      for (const std::string& word : words) line += (word.empty() ? "%" : escaped(word, "#:=!,;")) + ' ';
    }
    if (state > 1) line += concat(": ", state, ' ');
    if (line.empty()) line = "% ";
    line.back() = '\n';
    out(line);
  });
}

}  // namespace topolife::detail
