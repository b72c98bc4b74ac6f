// Any finite topology, numbered once. A rule that has a table runs on bit planes: by sliding them where the links are
// regular, and by gathering where they are not. Any other rule is called on each cell in turn.

#include "engines/graph/steppers.hpp"
#include "engines/laps.hpp"
#include "stores/packed_store.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {
namespace {

std::shared_ptr<const stepper> make_stepper(const topology_data& topology, const table_ptr& table) {
  const std::shared_ptr<const graph_layout> places = graph_layout_of(topology);
  const link_table& links = *topology.numbering->links();
  if (places->regularity()) return make_sliding_stepper(links, places, table);
  return make_gathering_stepper(links, places, *table);
}

void step_linked_cells(const numbering& numbers, const bound_rule& rule, std::span<const any_state> now,
                       std::span<any_state> next) {
  const link_table& links = *numbers.links();
  std::vector<any_state> around;
  for (std::size_t slot = 0; slot < now.size(); ++slot) {
    if (links.kind_of(slot) == link_table::vacant) continue;
    around.clear();
    for (const link_table::step step : links.steps_from(slot)) around.push_back(now[link_table::follow(slot, step)]);
    next[slot] = rule.is_counting() ? rule.next(any_cell(), now[slot], around)
                                    : rule.next(numbers.cell_at(slot), now[slot], around);
  }
}

void step_lattice_cells(const lattice& grid, const bound_rule& rule, std::span<const any_state> now,
                        std::span<any_state> next) {
  const any_region extent = grid.extent().value_or(any_region{});
  // Away from the edges, each offset is a fixed step through the slots.
  any_region interior = extent;
  for (std::size_t axis = 0; axis < grid.dimensions(); ++axis) {
    interior.min[axis] += grid.stencil().reach(axis);
    interior.max[axis] -= grid.stencil().reach(axis);
  }
  std::array<std::vector<std::size_t>, 2> steps;
  for (const bool odd : {false, true}) {
    if (volume(interior) == 0) break;
    for (const any_point& offset : rule.topology()->cache->offsets(grid, odd)) {
      steps[odd ? 1 : 0].push_back(index_in(extent, interior.min + offset) - index_in(extent, interior.min));
    }
  }

  std::vector<any_state> around;
  std::size_t slot = 0;
  for_each_point(extent, [&](const any_point& cell) {
    around.clear();
    if (is_inside(interior, cell)) {
      for (const std::size_t step : steps[grid.stencil().is_odd(cell) ? 1 : 0]) around.push_back(now[slot + step]);
    } else {
      for (const any_point& offset : offsets_at(*rule.topology(), cell)) {
        if (const auto neighbour = grid.resolve(cell + offset)) around.push_back(now[index_in(extent, *neighbour)]);
      }
    }
    next[slot] = rule.next(cell, now[slot], around);
    ++slot;
  });
}

class cell_by_cell final : public runner {
 public:
  explicit cell_by_cell(const job& task)
      : rule_(task.rule),
        start_(as_packed(task.start)),
        now_(purpose, rule_->topology()->numbering->slots()),
        next_(purpose, now_.size()),
        result_memory_(static_cast<double>(start_->places()->words() * sizeof(word) * planes_for(rule_->states())),
                       purpose) {
    start_->places()->read(start_->bits(), 0, now_);
  }

  std::int64_t advance(std::int64_t at_most) override {
    if (const auto& grid = rule_->topology()->lattice) {
      step_lattice_cells(*grid, *rule_, now_, next_);
    } else {
      step_linked_cells(*rule_->topology()->numbering, *rule_, now_, next_);
    }
    std::swap(now_, next_);
    return 1 + laps_.laps_in(1, at_most - 1, [this] { return now_ == marker_; }, [this] { marker_ = now_; });
  }

  store_ptr finish() override {
    result_memory_ = {};
    return packed_store::from_slots(rule_->topology(), [this](std::size_t first, std::span<any_state> run) {
      std::ranges::copy(std::span(now_).subspan(first, run.size()), run.begin());
    });
  }

 private:
  static constexpr const char* purpose = "a byte for each cell";

  rule_ptr rule_;
  std::shared_ptr<const packed_store> start_;
  budgeted_vector<any_state> now_;
  budgeted_vector<any_state> next_;
  budgeted_vector<any_state> marker_{purpose};
  reservation result_memory_;  // Held from the start, so that a run which finishes can hand its world over.
  lap_finder laps_;
};

obstacle graph_obstacle(const store& cells, const bound_rule& /*rule*/) {
  return cells.topology()->numbering ? "" : "the topology does not list its cells";
}

runner_ptr start_graph(const job& task) {
  const link_table* const links = task.start->topology()->numbering->links();
  if (links != nullptr && links->highest_degree() <= most_gathered_neighbours && task.rule->tabulated().table) {
    return start_packed(task, make_stepper);
  }
  return std::make_unique<cell_by_cell>(task);
}

/// A lattice has no table of links, so it is run cell by cell.
estimate graph_cost(const store& cells) {
  const double count = cells_in_play(cells);
  return cells.topology()->lattice ? estimate{count * 3e-8, count * 3} : estimate{count * 2e-11, count / 2};
}

}  // namespace

extern const engine_interface graph_engine{"a finite topology", graph_obstacle, graph_cost, start_graph};

}  // namespace topolife::detail
