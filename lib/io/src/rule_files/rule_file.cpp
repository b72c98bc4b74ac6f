// One of Golly's rule files: sections that each start at an "@" in the first column.
#include "rule_files/rule_file.hpp"

#include "bytes/input.hpp"
#include "rule_files/sections.hpp"

#include <algorithm>

namespace topolife {
namespace detail {
namespace {

using rgb = std::array<std::uint8_t, 3>;

constexpr std::size_t longest_rule_file = std::size_t{1} << 26;

/// A reader that is at the heading of a section of `text`.
line_reader at_section(std::string_view text, std::string_view section) {
  line_reader lines(text);
  while (lines.next() && lines.line().data() != section.data()) continue;
  return lines;
}

void shade(std::span<rgb> colours, std::span<const int> from, std::span<const int> to) {
  const int last = std::max(static_cast<int>(colours.size()) - 1, 1);
  for (int step = 0; rgb & one : colours) {
    for (std::size_t k = 0; k < one.size(); ++k)
      one[k] = static_cast<std::uint8_t>(from[k] + ((to[k] - from[k]) * step / last));
    ++step;
  }
}

/// States that are given no colour have Golly's: dark grey when empty, and otherwise from red to yellow.
std::vector<rgb> read_colours(line_reader lines, int states) {
  std::vector<rgb> colours(static_cast<std::size_t>(states), {48, 48, 48});
  const std::span<rgb> live = std::span(colours).subspan(1);
  shade(live, std::array{255, 0, 0}, std::array{255, 255, 0});
  for (std::string_view line; !(line = next_in_section(lines)).empty();) {
    std::vector<int> numbers;
    for (const std::string_view word : words_of(line, " \t,")) {
      const std::optional<std::uint8_t> number = parse_integer<std::uint8_t>(word);
      if (!number) break;
      numbers.push_back(*number);
    }
    const std::span<const int> all = numbers;
    if (all.size() >= 6) {
      shade(live, all, all.subspan(3));
    } else if (all.size() >= 4 && all[0] < states) {
      shade(std::span(colours).subspan(static_cast<std::size_t>(all[0]), 1), all.subspan(1), all.subspan(1));
    }
  }
  return colours;
}

/// A name must be one word, and must not look like a grid or a rule that is made of others.
std::string as_rule_name(std::string_view wanted) {
  std::string name = printable(wanted);
  std::ranges::replace_if(
      name, [](char c) { return std::string_view(" :|(),=%").find(c) != std::string_view::npos; }, '_');
  return name;
}

rules::table_rule required_rule(const std::string& text, const std::string& fallback_name,
                                std::vector<std::filesystem::path> paths) {
  const std::string_view stated = stated_rule_name(text);
  rule_file_ptr file = parse_rule_file(text, as_rule_name(stated.empty() ? fallback_name : stated), std::move(paths));
  if (!file) fail("it has no @TABLE and no @TREE, so it gives no rule");
  return access::face<rules::table_rule>(std::move(file));
}

}  // namespace

std::string_view next_in_section(line_reader& lines) {
  const std::string_view line = next_uncommented(lines);
  return line.starts_with('@') ? std::string_view() : line;
}

std::string_view section_of(std::string_view text, std::string_view heading) {
  for (line_reader lines(text); lines.next();) {
    const std::string_view first = lines.line();
    if (!trimmed(first).starts_with('@') || lower_case(words_of(first, " \t#").front()) != lower_case(heading))
      continue;
    while (lines.next()) {
      if (trimmed(lines.line()).starts_with('@')) return {first.begin(), lines.line().begin()};
    }
    return {first.begin(), text.end()};
  }
  return {};
}

std::vector<rule_file_ptr> rule_files_of(const any_rule& rule) {
  std::vector<rule_file_ptr> files;
  for (const std::any& source : data_of(rule).sources) {
    if (const auto* const file = std::any_cast<rule_file_ptr>(&source)) files.push_back(*file);
  }
  return files;
}

std::string_view stated_rule_name(std::string_view text) {
  const std::string_view section = section_of(text, "@RULE");
  const std::vector<std::string_view> words = words_of(section.substr(0, section.find('\n')));
  return words.size() > 1 ? words[1] : "";
}

rule_file_ptr parse_rule_file(std::string_view text, std::string_view name, std::vector<std::filesystem::path> paths) {
  if (text.size() > longest_rule_file) fail<limit_error>("a rule file is limited to 64 MiB");
  const std::string_view table = section_of(text, "@TABLE");
  const std::string_view tree = section_of(text, "@TREE");
  const std::string_view palette = section_of(text, "@COLORS");
  const bool is_bare = table.empty() && tree.empty();
  line_reader probe(text);
  const std::string first = lower_case(next_in_section(probe));
  if (is_bare && !first.starts_with("n")) return nullptr;

  const bool is_tree =
      is_bare ? first.starts_with("num_") : table.empty() || (!tree.empty() && tree.data() < table.data());
  const std::string_view body = is_tree ? tree : table;
  rule_file file =
      (is_tree ? read_tree_section : read_table_section)(is_bare ? line_reader(text) : at_section(text, body));
  file.rule.spelling = name;
  file.text = concat("@RULE ", name, '\n');
  file.paths = std::move(paths);
  if (!palette.empty()) file.colours = read_colours(at_section(text, palette), file.rule.states);
  const std::string_view heading = is_tree ? "@TREE" : "@TABLE";
  const std::string headed = is_bare ? concat(heading, '\n', text) : "";
  for (const std::string_view section : {is_bare ? section_of(headed, heading) : body, palette}) {
    if (!section.empty()) file.text += concat(trimmed(section), '\n');
  }
  return std::make_shared<const rule_file>(std::move(file));
}

}  // namespace detail

namespace rules {

const stencil& table_rule::neighbours() const { return data_->neighbours; }
const std::vector<std::array<std::uint8_t, 3>>& table_rule::colours() const { return data_->colours; }
rule_traits table_rule::traits() const { return data_->rule.traits(); }
std::string table_rule::name() const { return data_->rule.spelling; }

any_rule table_rule::on(const any_space& where) const {
  detail::looked_up_rule rule = data_->rule;
  rule.source = data_;
  return rule.on(where);
}

table_rule read_rule(const std::filesystem::path& file) {
  return detail::naming_errors(
      file.string(), [&] { return detail::required_rule(detail::read_text(file), file.stem().string(), {file}); });
}

table_rule read_rule(std::istream& in) { return detail::required_rule(detail::read_text(in), "Unnamed", {}); }

}  // namespace rules
}  // namespace topolife
