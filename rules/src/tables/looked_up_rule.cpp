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
  if (grid->stencil().has_weights())
    fail("the rule ", quote(rule.spelling), " tells its neighbours apart, and has no use for weights");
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
    std::array<int, most_questions> places{};
    std::ranges::transform(sources_, places.begin(), [&](const source& from) -> int {
      if (!from.place) return direction_table::itself;
      return row.degree == degree_ ? static_cast<int>(*from.place) : row.place_toward(0, from.offset);
    });

    const decision_graph& graph = *rule_.graph;
    std::array<std::uint32_t, batch> reached;
    std::array<any_state, batch> gathered;
    for (std::size_t done = 0; done < row.wanted(); done += batch) {
      const std::size_t count = std::min(batch, row.wanted() - done);
      reached.fill(graph.root);
      for (const int place : std::span(places).first(sources_.size())) {
        const any_state* const column = column_of(row, place, done, std::span(gathered).first(count));
        for (std::size_t k = 0; k < count; ++k) reached[k] = graph.branch(reached[k], column[k]);
      }
      for (std::size_t k = 0; k < count; ++k) row.next[row.place_of(done + k)] = static_cast<any_state>(reached[k]);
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
  static constexpr std::size_t batch = 64;

  /// The state at one place around each of the cells that are wanted, from `first` on. They are gathered unless they
  /// lie side by side.
  static const any_state* column_of(const cell_row& row, int place, std::size_t first, std::span<any_state> gathered) {
    const auto neighbour = static_cast<std::size_t>(place);
    if (row.picked.empty() && place == direction_table::itself) return row.selves + first;
    if (row.picked.empty() && place >= 0 && row.is_run) return row.column(neighbour) + first;
    for (any_state& state : gathered) {
      const std::size_t cell = row.place_of(first++);
      if (place >= 0) {
        state = row.neighbours_of(cell)[neighbour];
      } else {
        state = place == direction_table::itself ? row.selves[cell] : any_state{0};
      }
    }
    return gathered.data();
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
  if (!answer) data.by_row = std::bind_front(&table_reader::next_in_row, reader);
  // With two states, calling the rule may show that it only counts, which makes a smaller circuit.
  if (!answer && states > 2) data.graph = reader->placed_graph();
  if (data.graph) data.size_of_graphs = data.graph->entries.size();
  data.is_defined_by_name = !source.has_value();
  if (source.has_value()) data.sources = {source};
  return access::face<any_rule>(std::move(data));
}

}  // namespace topolife::detail
