#include "tables/looked_up_rule.hpp"

#include "base/text/message.hpp"

#include <algorithm>
#include <numeric>

namespace topolife::detail {
namespace {

constexpr std::size_t most_questions = 9;

/// Where the answer to a question is found.
struct source {
  any_point offset;
  /// In the list of neighbours of a cell that has them all; nothing for the cell itself.
  std::optional<std::size_t> place;
};

std::vector<source> sources_on(const any_space& where, const looked_up_rule& rule) {
  const std::optional<lattice>& grid = where.lattice();
  const bool reads_row = std::ranges::all_of(rule.order, [](point<2> offset) { return offset[1] == 0; });
  const bool has_axes = grid && (grid->dimensions() == 2 || (reads_row && grid->dimensions() == 1));
  if (!has_axes || grid->stencil().classes() > 1)
    fail("the rule ", quote(rule.spelling),
         " tells its neighbours apart, so it needs a grid of two dimensions whose cells are all alike");
  const std::vector<any_point> offsets = grid->stencil().offsets(grid->dimensions());
  std::vector<source> sources;
  for (const point<2>& offset : rule.order) {
    source& next = sources.emplace_back(source{any_point(std::span(offset.begin(), grid->dimensions())), {}});
    if (offset == point<2>{}) continue;
    next.place = static_cast<std::size_t>(std::ranges::find(offsets, next.offset) - offsets.begin());
    if (next.place == offsets.size())
      fail("the rule ", quote(rule.spelling), " reads the cell at ", next.offset, ", which is not a neighbour here");
  }
  return sources;
}

class table_reader {
 public:
  table_reader(looked_up_rule rule, const any_space& where)
      : rule_(std::move(rule)),
        sources_(sources_on(where, rule_)),
        degree_(static_cast<std::size_t>(where.lattice()->stencil().size(where.lattice()->dimensions()))) {}

  any_state next(any_state self, const surroundings& around) const {
    // Asking by offset is slower, but is right by an edge, and lets the questions be noted.
    const bool is_plain = around.states.size() == degree_ && around.transcript == nullptr;
    around.was_inspected = true;
    std::array<any_state, most_questions> seen{};
    std::ranges::transform(sources_, seen.begin(), [&](const source& from) {
      if (!from.place) return self;
      return is_plain ? around.states[*from.place] : around.at(from.offset);
    });
    if (rule_.answer) return rule_.answer(std::span(seen).first(sources_.size()));
    std::uint32_t reached = rule_.graph->root;
    for (std::size_t k = 0; k < sources_.size(); ++k) reached = rule_.graph->branch(reached, seen[k]);
    return static_cast<any_state>(reached);
  }

  /// A batch of cells goes down the graph together, so that no look-up waits for the one before.
  bool next_in_row(const cell_row& row) const {
    const std::array<const any_state*, most_questions> columns = columns_of(row);
    const decision_graph& graph = *rule_.graph;
    std::array<std::uint32_t, 64> reached;
    for (std::size_t done = 0; done < row.next.size(); done += reached.size()) {
      const std::size_t count = std::min(reached.size(), row.next.size() - done);
      reached.fill(rule_.graph->root);
      for (const any_state* const column : std::span(columns).first(sources_.size())) {
        for (std::size_t k = 0; k < count; ++k)
          reached[k] = graph.branch(reached[k], column != nullptr ? column[done + k] : 0);
      }
      for (std::size_t k = 0; k < count; ++k) row.next[done + k] = static_cast<any_state>(reached[k]);
    }
    return true;
  }

  /// The rule's graph, asking about the places that this stencil has its cells in.
  graph_ptr placed_graph() const {
    const auto graph = std::make_shared<decision_graph>(*rule_.graph);
    std::ranges::transform(sources_, graph->questions.begin(), [](const source& from) {
      return from.place ? question{question::kind::neighbour, *from.place} : question{question::kind::own_state};
    });
    return graph;
  }

 private:
  /// Null for a neighbour that is beyond an open edge.
  std::array<const any_state*, most_questions> columns_of(const cell_row& row) const {
    std::array<const any_state*, most_questions> columns{};
    std::vector<any_state> numbers(row.neighbours.size() < degree_ ? row.neighbours.size() : 0);
    std::iota(numbers.begin(), numbers.end(), any_state{1});
    const surroundings numbered{.topology = row.topology, .cell = row.first, .states = numbers};
    std::ranges::transform(sources_, columns.begin(), [&](const source& from) -> const any_state* {
      if (!from.place) return row.selves;
      if (row.neighbours.size() == degree_) return row.neighbours[*from.place];
      const any_state number = numbered.at(from.offset);
      return number != 0 ? row.neighbours[number - 1U] : nullptr;
    });
    return columns;
  }

  looked_up_rule rule_;
  std::vector<source> sources_;
  std::size_t degree_;
};

}  // namespace

any_rule looked_up_rule::on(const any_space& where) const {
  const auto reader = std::make_shared<const table_reader>(*this, where);
  rule_data data;
  data.name = spelling;
  data.traits = traits();
  data.is_fixed = true;
  data.earlier_of_its_type = rules_made_before();
  data.by_neighbourhood = std::bind_front(&table_reader::next, reader);
  const bool has_few_neighbours = where.lattice()->stencil().size(where.lattice()->dimensions()) < max_states;
  if (!answer && has_few_neighbours) data.by_row = std::bind_front(&table_reader::next_in_row, reader);
  // With two states, calling the rule may show that it only counts, which makes a smaller circuit.
  if (!answer && states > 2) data.graph = reader->placed_graph();
  data.is_defined_by_name = !source.has_value();
  if (source.has_value()) data.sources = {source};
  return access::face<any_rule>(std::move(data));
}

}  // namespace topolife::detail
