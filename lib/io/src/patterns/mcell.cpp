// Mirek's Cellebration: every line has a tag, the cells are run-length data on #L lines, and the board is a grid.
#include "patterns/run_decoder.hpp"

namespace topolife::detail {
namespace {

constexpr std::string_view wireworld_table =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

/// The same string means different things in different games.
std::string rule_of(std::string_view game, std::string_view rule) {
  const std::string kind = lower_case(game);
  if (kind == "rules table" && rule == wireworld_table) return "WireWorld";
  if (kind == "special rules" && lower_case(rule) == "historicallife") return "LifeHistory";
  if (kind.empty() || kind == "life" || kind == "generations" || kind == "larger than life" ||
      kind == "special rules") {
    return std::string(rule);
  }
  return concat("MCell's ", game, ' ', rule);
}

}  // namespace

pattern read_mcell(const shared_text& text) {
  pattern file;
  file.placed = pattern::anchor::middle;
  file.has_colours = true;
  std::string golly_rule;
  std::string game;
  std::string rule;
  std::string board;
  bool wraps = false;
  bool has_cells = false;
  for (line_reader lines(*text); lines.next();) {
    const std::string_view line = trimmed(lines.line());
    const std::string tag = lower_case(line.substr(0, line.find_first_of(" \t")));
    const std::string_view value = trimmed(line.substr(tag.size()));
    if (!line.empty() && !line.starts_with('#'))
      lines.refuse("an MCell line starts with a tag, but this is ", quote(line));
    if (tag == "#game") game = value;
    if (tag == "#rule") rule += value;
    if (tag == "#golly") golly_rule = value;
    if (tag == "#wrap") wraps = value == "1";
    if (tag == "#d") read_comment(lines, line, file.header);
    has_cells |= tag == "#l";
    if (tag == "#board") {
      const std::vector<std::string_view> lengths = split(value, "xX");
      if (lengths.size() != 2) lines.refuse("the board should be like 80x60, but is ", quote(value));
      board = concat(read_number(lines, lengths[0], "the board's width"), ',',
                     read_number(lines, lengths[1], "its height"));
    }
  }
  if (!has_cells) fail("there are no #L lines of cells, so the file was cut short");
  file.header.rule = rule.empty() && game.empty() ? "B3/S23" : rule_of(game, rule);
  if (!golly_rule.empty()) file.header.rule = golly_rule;
  if (!board.empty() && golly_rule.find(':') == std::string::npos) file.header.rule += (wraps ? ":T" : ":P") + board;

  file.for_each_run = [text](const run_visitor& visit) {
    run_decoder decoder({0, 0}, 'a', visit);
    line_reader lines(*text);
    while (lines.next()) {
      const std::string_view line = trimmed(lines.line());
      if (starts_with_any_case(line, "#l ")) decoder.feed(lines, line.substr(2));
    }
    decoder.finish(lines);
  };
  return file;
}

}  // namespace topolife::detail
