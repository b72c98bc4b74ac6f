#include "slab_store.hpp"

#include "base/text/message.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

const slab_store& slab_store::of(const world_data& world) {
  const auto* const cells = world.cells->held_as<slab_store>();
  if (cells == nullptr) fail("this needs a world that is spread over ranks; make one with mpi::spread");
  return *cells;
}

void slab_store::for_each(const cell_visitor& /*visit*/) const {
  fail("this needs the whole world, and it is spread over ranks; mpi::gather brings it to one");
}

void slab_store::ask_share(std::string_view topic, const std::function<void()>& work) const {
  ranks().together(topic, [&] {
    if (own_) work();
  });
}

world_data slab_store::evolved(const world_data& start, const rule_ptr& rule, const evolution& task) const {
  world_data end;
  ranks().together("evolving", [&] {
    const engine which = plan_->engine_for(rule, task.options.engine);
    auto [cells, generation] = plan_->run({own_, start.generation}, rule, which, task);
    end = spread_world(plan_, std::move(cells), generation);
    end.made_by = generation > start.generation ? which : start.made_by;
  });
  return end;
}

engine slab_store::engine_for(const rule_ptr& rule, engine wanted) const {
  return ranks().result_of("choosing an engine", [&] { return plan_->engine_for(rule, wanted); });
}

state_counts slab_store::histogram() const {
  state_counts counts{};
  ask_share("counting states", [&] { counts = histogram_of({plan_->slab(), own_}); });
  ranks().add_up(counts);
  return counts;
}

std::int64_t slab_store::population() const {
  std::int64_t count = own_ ? own_->population() : 0;
  ranks().add_up({&count, 1});
  return count;
}

std::vector<any_state> slab_store::at_each(std::span<const any_cell> cells) const {
  std::vector<any_state> states;
  ranks().together(concat("reading cells from ", cells.empty() ? "none" : to_string(cells.front()), " on"),
                   [&] { states = own_ ? own_->at_any(cells) : std::vector<any_state>(cells.size()); });
  ranks().take_greatest(states);
  return states;
}

std::vector<any_state> slab_store::within(const any_region& window) const {
  std::vector<any_state> states;
  ranks().together(concat("reading the window from ", window.min, " to ", window.max), [&] {
    states.resize(static_cast<std::size_t>(volume(window)));
    if (!own_ || volume(overlap(window, share())) == 0) return;
    const any_region part = overlap(window, share());
    const std::vector<any_state> own = own_->within(part);
    for_each_row(part, [&](const any_point& start) {
      std::copy_n(&own[index_in(part, start)], length_along(part, 0), &states[index_in(window, start)]);
    });
  });
  ranks().take_greatest(states);
  return states;
}

std::optional<any_region> slab_store::bounds() const {
  std::optional<any_region> own;
  ask_share("finding the bounds", [&] { own = own_->bounds(); });
  const std::size_t axes = plan_->cut().whole().dimensions();
  std::vector<std::int64_t> ends(2 * axes, -coordinate_limit);
  if (own) std::ranges::copy(own->max, std::ranges::copy(-own->min, ends.begin()).out);
  ranks().take_greatest(ends);
  if (ends.back() == -coordinate_limit) return std::nullopt;
  return any_region{-any_point(std::span(ends).first(axes)), any_point(std::span(ends).last(axes))};
}

void slab_store::count_into(block_counts& counts) const {
  ask_share("counting blocks", [&] { own_->count_into(counts); });
  ranks().add_up(counts.counts());
}

std::optional<any_state> slab_store::state_beyond(int states) const {
  std::int64_t stray = 0;
  ask_share("checking states", [&] { stray = own_->state_beyond(states).value_or(0); });
  ranks().take_greatest({&stray, 1});
  return stray == 0 ? std::nullopt : std::optional(static_cast<any_state>(stray));
}

bool slab_store::equals(const store& other) const {
  const auto* const twin = other.held_as<slab_store>();
  const bool is_cut_alike =
      twin == nullptr || (twin->ranks().size() == ranks().size() && twin->ranks().rank() == ranks().rank());
  std::int64_t differs = 0;
  ranks().together("comparing worlds", [&] {
    if (other.topology()->lattice != topology()->lattice || !is_cut_alike)
      fail("a spread world can be compared only with one on the same lattice, that is whole or on the same ranks");
    if (!own_) return;
    const auto along_row = [&other](const any_point& start, std::span<any_state> row) {
      any_region cells{start, start};
      cells.max[0] += std::ssize(row) - 1;
      std::ranges::copy(other.within(cells), row.begin());
    };
    const slab_cells theirs =
        twin != nullptr ? twin->own_ : plan_->sample({std::bind_front(&store::at, &other), along_row});
    differs = own_->equals(*theirs) ? 0 : 1;
  });
  ranks().take_greatest({&differs, 1});
  return differs == 0;
}

store_ptr slab_store::with(std::span<const placed_state> changes) const {
  slab_cells changed;
  ask_share("changing cells", [&] {
    placed_states own("the list of cells");
    std::ranges::copy_if(changes, std::back_inserter(own),
                         [this](const placed_state& one) { return is_inside(share(), one.cell.coordinates()); });
    changed = as_packed(own_->with(own));
  });
  return std::make_shared<const slab_store>(plan_, std::move(changed));
}

}  // namespace topolife::detail
