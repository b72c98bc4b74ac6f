// Mirek's Cellebration: every line has a tag, the cells are run-length data on #L lines, and the board is a grid.
#include "bytes/fields.hpp"
#include "patterns/run_decoder.hpp"

#include <algorithm>
#include <array>

namespace topolife::detail {
namespace {

constexpr std::string_view wireworld_table =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";

struct mcell_line {
  /// In lower case, and empty if it is not one of MCell's.
  std::string_view tag;
  std::string_view value;
};

/// No space need follow a tag, so one that starts another comes after it here.
mcell_line parts_of_mcell_line(std::string_view line) {
  constexpr std::array<std::string_view, 16> tags{"#mcell", "#mclife", "#game",    "#rule",     "#golly",   "#board",
                                                  "#wrap",  "#speed",  "#ccolors", "#coloring", "#palette", "#div ",
                                                  "#d",     "#c ",     "#n ",      "#l"};
  for (const std::string_view tag : tags) {
    if (starts_with_any_case(line, tag)) return {trimmed(tag), trimmed(line.substr(tag.size()))};
  }
  return {};
}

struct mcell_settings {
  /// The family of the rule. The same string means different things in each.
  std::string game;
  std::string rule;
  std::string golly_rule;
  std::optional<any_point> board;
  bool wraps = false;
  bool has_cells = false;
};

any_point read_board(const line_reader& lines, std::string_view value) {
  const std::vector<std::string_view> lengths = split(value, "xX");
  if (lengths.size() != 2) lines.refuse("the board should be like 80x60, but is ", quote(value));
  return {read_number(lines, lengths[0], "the board's width"), read_number(lines, lengths[1], "its height")};
}

/// The tags that are passed over only say how the pattern is shown.
mcell_settings read_mcell_settings(std::string_view text, pattern& file) {
  mcell_settings settings;
  line_reader lines(text);
  for (std::string_view line; !(line = next_data_line(lines, "")).empty();) {
    if (!line.starts_with('#')) lines.refuse("an MCell line starts with a tag, but this is ", quote(line));
    const auto [tag, value] = parts_of_mcell_line(line);
    if (tag == "#game") settings.game = value;
    if (tag == "#rule") settings.rule += value;
    if (tag == "#golly") settings.golly_rule = value;
    if (tag == "#board") settings.board = read_board(lines, value);
    if (tag == "#wrap") settings.wraps = number_between(lines, value, 0, 1, "#WRAP") == 1;
    if (tag == "#d" || tag == "#c" || tag == "#n") read_comment(lines, line, file.header);
    if (tag == "#div" && value.find("act=0") == std::string_view::npos)
      warn_left_out(lines, "MCell's diversities, which change cells as it runs, are not applied", file);
    if (tag.empty() && line != "#") warn_left_out(lines, "its tag is not one of MCell's", file);
    settings.has_cells |= tag == "#l";
  }
  return settings;
}

/// A vote lists the totals, of a cell and its eight neighbours, that leave the cell alive.
std::string rule_of_vote(std::string_view totals) {
  if (!consists_of(totals, "0123456789,/ ")) fail("a rule of Vote for Life is digits, but this is ", quote(totals));
  std::string born;
  std::string stay;
  for (const char total : totals) {
    if (!is_digit(total)) continue;
    if (total != '9') born += total;
    if (total != '0') stay += static_cast<char>(total - 1);
  }
  return concat('B', born, "/S", stay);
}

/// Nothing if topolife lacks the family.
std::optional<std::string> rule_of(const mcell_settings& settings) {
  const std::string game = lower_case(settings.game);
  const std::string& rule = settings.rule;
  if (!settings.golly_rule.empty()) return settings.golly_rule;
  if (game.empty() && rule.empty()) return "B3/S23";
  if (game == "rules table" && rule == wireworld_table) return "WireWorld";
  if (game == "special rules" && lower_case(rule) == "historicallife") return "LifeHistory";
  if (game == "vote for life") return rule_of_vote(rule);
  constexpr std::array<std::string_view, 6> spelt_as_ours{"",         "life",         "generations", "larger than life",
                                                          "margolus", "special rules"};
  return std::ranges::count(spelt_as_ours, game) != 0 ? std::optional(rule) : std::nullopt;
}

void visit_mcell_runs(std::string_view text, const run_visitor& visit) {
  run_decoder decoder({0, 0}, 'a', visit);
  line_reader lines(text);
  while (lines.next()) {
    if (const auto [tag, value] = parts_of_mcell_line(trimmed(lines.line())); tag == "#l") decoder.feed(lines, value);
  }
  decoder.finish(lines);
}

}  // namespace

pattern read_mcell(const shared_text& text) {
  pattern file;
  file.placed = pattern::anchor::middle;
  file.has_colours = true;
  file.for_each_run = [text](const run_visitor& visit) { visit_mcell_runs(*text, visit); };
  const mcell_settings settings = read_mcell_settings(*text, file);
  if (!settings.has_cells) fail("there are no #L lines of cells, so the file was cut short");

  const std::optional<std::string> rule = rule_of(settings);
  file.header.rule = rule.value_or(concat("MCell's ", settings.game, ' ', settings.rule));
  if (!rule) {
    file.rule_refusal = concat("its rule is in MCell's family ", quote(settings.game),
                               ", and of those topolife runs only Life, Generations, Larger than Life, Vote for Life "
                               "and Margolus");
  }
  // Unlike Golly, MCell lists the live cells even under birth on zero.
  const bool is_for_golly = !settings.golly_rule.empty();
  if (!is_for_golly) file.header.background = 0;

  const bool has_blocks = !is_for_golly && lower_case(settings.game) == "margolus";
  if (has_blocks && survey(file).highest_state > 1)
    file.rule_refusal = "it has states above 1, which are walls in MCell's Margolus rules, and topolife's have none";
  if (!settings.board || settings.golly_rule.find(':') != std::string::npos) return file;
  if (has_blocks) {
    // The blocks start at the board's corner, which on a grid of Golly's may have odd coordinates.
    file.header.topology = (settings.wraps ? "torus:" : "box:") + joined(*settings.board, "x");
  } else {
    file.header.rule += (settings.wraps ? ":T" : ":P") + joined(*settings.board, ",");
  }
  return file;
}

}  // namespace topolife::detail
