// @TREE: three settings, then a line for each node of a graph, from the bottom up.
#include <topolife/topologies/stencils.hpp>

#include "rule_files/sections.hpp"
#include "tables/reader_explorer.hpp"

#include <limits>
#include <map>

namespace topolife::detail {

rule_file read_tree_section(line_reader lines) {
  std::map<std::string, int> settings;
  std::string_view line = next_in_section(lines);
  for (; line.find('=') != std::string_view::npos; line = next_in_section(lines)) {
    const std::string key = lower_case(trimmed(line.substr(0, line.find('='))));
    const int most = key == "num_states" ? max_states : std::numeric_limits<int>::max();
    settings[key] = number_between(lines, trimmed(line.substr(line.find('=') + 1)), 2, most, printable(key));
  }
  const int neighbours = settings["num_neighbors"];
  if (settings["num_states"] == 0 || settings["num_nodes"] == 0 || (neighbours != 4 && neighbours != 8))
    lines.refuse("a tree starts with num_states=, num_neighbors= (4 or 8) and num_nodes=");

  looked_up_rule rule{settings["num_states"], {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, 0}}, nullptr};
  if (neighbours == 8) rule.order.insert(rule.order.begin(), {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}});
  decision_builder builder(rule.states, unplaced_questions(rule.order.size()));
  std::vector<decision_graph::link> nodes;
  std::vector<int> levels;
  for (; !line.empty(); line = next_in_section(lines)) {
    const std::vector<std::string_view> words = words_of(line);
    if (std::ssize(words) != rule.states + 1)
      lines.refuse("a node has its level and ", rule.states, " numbers, and this has ", words.size() - 1);
    const int level = number_between(lines, words.front(), 1, neighbours + 1, "a node's level");
    std::vector<decision_graph::link> branches;
    for (const std::string_view word : std::span(words).subspan(1)) {
      const int number =
          level == 1 ? number_between(lines, word, 0, rule.states - 1, "a state")
                     : number_between(lines, word, 0, static_cast<int>(levels.size()) - 1, "an earlier node's number");
      if (level > 1 && levels[static_cast<std::size_t>(number)] != level - 1)
        lines.refuse("node ", number, " is not of level ", level - 1);
      branches.push_back(level == 1 ? static_cast<decision_graph::link>(number)
                                    : nodes[static_cast<std::size_t>(number)]);
    }
    levels.push_back(level);
    nodes.push_back(
        builder.node({question::kind::neighbour, static_cast<std::size_t>(neighbours + 1 - level)}, branches));
  }
  if (std::ssize(levels) != settings["num_nodes"])
    lines.refuse("num_nodes is ", settings["num_nodes"], ", but the tree has ", levels.size());
  if (levels.back() != neighbours + 1)
    lines.refuse("the last node is the root, so its level should be ", neighbours + 1);
  rule.graph = std::make_shared<const decision_graph>(std::move(builder).finish(nodes.back()));
  return {rule, neighbours == 4 ? topologies::von_neumann : topologies::moore};
}

}  // namespace topolife::detail
