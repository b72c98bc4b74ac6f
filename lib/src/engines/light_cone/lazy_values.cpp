// The light cone of light_cone.cpp, for values. On an unbounded lattice, cells that lie close together have a box for
// their cone, which is stepped as the loop steps a window.
#include "engines/light_cone/lazy_values.hpp"

#include "base/threads/stack.hpp"
#include "engines/cell_batch.hpp"
#include "engines/endless_space.hpp"
#include "engines/light_cone/cone.hpp"
#include "engines/loop/window_stepper.hpp"
#include "stores/state_array.hpp"
#include "stores/values/value_writer.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {

namespace {

void trace_cone_of_links(const topology_data& topology, const value_function& start, std::span<const episode> episodes,
                         std::span<const any_cell> cells, any_state* answers) {
  const state_type& type = *start.type;
  std::int64_t remaining = total_steps(episodes);
  const cone base(topology, cells, remaining);
  value_buffer now(type, base.within(remaining).size());
  value_buffer next(type, now.size());
  start.at_each(base.within(remaining), now[0]);

  for (const episode& one : episodes) {
    if (one.changes) {
      for (std::size_t index = 0; const any_cell& cell : base.within(remaining)) {
        if (const any_value* const state = one.changes->find(cell)) state->fill(now[index]);
        ++index;
      }
      continue;
    }
    cell_batch batch(*one.rule);
    for (std::int64_t done = 0; done < one.run.steps; ++done, std::swap(now, next)) {
      batch.begin(now[0], one.run.first + done);
      const std::span<const any_cell> needed = base.within(--remaining);
      for (std::size_t index = 0; index < needed.size(); ++index)
        batch.add(needed[index], index, base.links_of(index), base.weights_of(index), next[index]);
      batch.flush();
    }
  }
  for (std::size_t k = 0; k < cells.size(); ++k)
    copy_state(now[base.index_of(cells[k])], answers + (k * type.size), type.size);
}

/// The box around some cells, if its cone is not much larger than theirs can be.
std::optional<cuboid> box_for_cone(const topology_data& topology, std::span<const any_cell> cells, std::int64_t steps) {
  const std::optional<lattice>& grid = topology.lattice;
  if (!grid || !is_all_unbounded(*grid) || !window_stepper::suits(*grid) || cells.empty()) return std::nullopt;
  std::optional<any_region> box;
  for (const any_cell& cell : cells) include(box, cell.get<any_point>());
  double whole = 1;
  double alone = 1;
  for (std::size_t axis = 0; axis < grid->dimensions(); ++axis) {
    const double growth = 2 * static_cast<double>(steps) * static_cast<double>(grid->stencil().reach(axis));
    whole *= static_cast<double>(length_along(*box, axis)) + growth;
    alone *= 1 + growth;
  }
  if (whole > 4 * std::max(alone, static_cast<double>(cells.size()))) return std::nullopt;
  require_memory(whole, for_light_cone);
  if (whole > std::numeric_limits<array_link>::max()) return std::nullopt;
  return cuboid{patch_grid::to_triple(box->min), patch_grid::to_triple(box->max)};
}

void sample_window(const value_function& start, const patch_grid& grid, cell_window& window) {
  const cuboid& box = window.box();
  const any_region points{grid.to_point(box.min), grid.to_point(box.max)};
  require_in_range(points.min);
  require_in_range(points.max);
  if (!start.along_row) return start.at_each(cells_of(points), window.data());
  box.for_each_row(
      [&](const triple& first) { start.along_row(grid.to_point(first), box.length(0), window.at(first)); });
}

void trace_cone_of_box(const lattice& shape, const value_function& start, std::span<const episode> episodes,
                       const cuboid& wanted, std::span<const any_cell> cells, any_state* answers) {
  const patch_grid grid(shape);
  std::int64_t remaining = total_steps(episodes);
  cell_window now(*start.type);
  cell_window next(*start.type);
  now.reshape(grid.grown(wanted, remaining));
  next.reshape(now.box());
  sample_window(start, grid, now);

  for (const episode& one : episodes) {
    if (one.changes) {
      one.changes->for_each([&now](const any_cell& cell, const any_value& state) {
        const triple place = patch_grid::to_triple(cell.coordinates());
        if (!now.box().overlap({place, place}).is_empty()) state.fill(now.at(place));
      });
      continue;
    }
    window_stepper stepper(*one.rule);
    for (std::int64_t done = 0; done < one.run.steps; ++done, std::swap(now, next))
      stepper.step(now, grid.grown(wanted, --remaining), next.box(), next.data(), one.run.first + done);
  }
  const std::size_t size = start.type->size;
  for (std::size_t k = 0; k < cells.size(); ++k)
    copy_state(now.at(patch_grid::to_triple(cells[k].coordinates())), answers + (k * size), size);
}

class value_cone_runner final : public runner {
 public:
  explicit value_cone_runner(const job& task) : rule_(task.rule), now_(task.start) {}

  /// A few generations at a time, so that a run which is stopped has something to show.
  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    const std::int64_t steps = std::min<std::int64_t>(at_most, 8);
    endless_space space(*rule_, now_->values()->usual());
    for (std::int64_t done = 0; done < steps && !now_->topology()->numbering; ++done) space.advance(generation + done);

    const budgeted_vector<any_cell> cells = cells_in_reach(*now_, steps);
    value_buffer states(rule_->type(), cells.size());
    as_lazy_values(now_)->then({.rule = rule_, .run = {generation, steps}})->values()->read(cells, states[0]);
    value_writer writer(now_->topology(), space.state(), static_cast<double>(cells.size()));
    for (std::size_t k = 0; k < cells.size(); ++k) writer.set(cells[k], states[k]);
    now_ = std::move(writer).finish();
    return steps;
  }

  store_ptr finish() override { return now_; }

 private:
  rule_ptr rule_;
  store_ptr now_;
};

}  // namespace

lazy_values::lazy_values(topology_ptr topology, std::shared_ptr<const value_function> start, episode_list past)
    : value_store(std::move(topology), any_value(*start->type)), start_(std::move(start)), history_(std::move(past)) {}

lazy_values::~lazy_values() { release_flatly(std::move(start_)); }

store_ptr lazy_values::derived(topology_ptr topology, const state_type& type, batch_function states_of) {
  return std::make_shared<const lazy_values>(
      std::move(topology), std::make_shared<const value_function>(value_function{&type, std::move(states_of)}));
}

store_ptr lazy_values::then(episode latest) const {
  return std::make_shared<const lazy_values>(topology(), start_, history_.then(std::move(latest)));
}

void lazy_values::read(std::span<const any_cell> cells, any_state* states) const {
  require_stack();
  if (history_.empty()) return start_->at_each(cells, states);
  const std::vector<episode> episodes = history_.in_order();
  if (const std::optional<cuboid> box = box_for_cone(*topology(), cells, total_steps(episodes)))
    return trace_cone_of_box(*topology()->lattice, *start_, episodes, *box, cells, states);
  trace_cone_of_links(*topology(), *start_, episodes, cells, states);
}

store_ptr lazy_values::with_values(std::span<const placed_value> changes) const {
  auto changed = std::make_shared<cell_map<any_value>>("the list of changed cells");
  for (const auto& [cell, state] : changes) (*changed)[cell] = state;
  return then({.changes = std::move(changed)});
}

std::shared_ptr<const lazy_values> as_lazy_values(const store_ptr& cells) {
  if (const auto* const lazy = cells->held_as<lazy_values>()) return {cells, lazy};
  const auto states_of = [cells](std::span<const any_cell> wanted, void* states) {
    cells->values()->read(wanted, static_cast<any_state*>(states));
  };
  return as_lazy_values(lazy_values::derived(cells->topology(), cells->type(), states_of));
}

runner_ptr start_light_cone_on_values(const job& task) { return std::make_unique<value_cone_runner>(task); }

}  // namespace topolife::detail
