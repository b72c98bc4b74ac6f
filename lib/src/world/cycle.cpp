// Brent's method, for the worlds that have no fingerprints. A marker is left at generations 0, 1, 3, 7, ..., and each
// world is compared with the last marker; that finds the period. Two walkers a period apart then meet at the start of
// the cycle.
#include <topolife/cycle.hpp>
#include <topolife/detail/ball.hpp>
#include <topolife/detail/cell_test.hpp>

#include "base/message.hpp"
#include "rule/bound_rule.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"
#include "world/fingerprints.hpp"

namespace topolife::detail {
namespace {

/// Whether moving everything by `shift` leaves the lattice as it was.
bool is_symmetry(const lattice& grid, const any_point& shift) {
  for (std::size_t number = 0; number < shift.size(); ++number) {
    const bool is_free = grid.axes()[number].ends == gluing::unbounded && !is_flipped(grid, number);
    if (shift[number] != 0 && !is_free) return false;
  }
  return grid.stencil().repeats_after(shift);
}

/// Whether the rule, too, is the same after the shift.
bool keeps_tests(const rule_data& rule, const any_point& shift) {
  const any_point none = any_point::filled(shift.size());
  return shift == none || std::ranges::all_of(rule.tests, [&](const auto& test) {
           return test->period.size() == shift.size() && within_period(shift, test->period) == none;
         });
}

/// A function cannot be checked everywhere. So its links are compared around the live cells, and around where they will
/// be after 1, 2, 4, ... 2^16 more shifts.
bool seems_symmetry(const world_data& world, const any_point& shift) {
  const topology_data& topology = *world.topology;
  budgeted_vector<any_cell> live("the list of cells");
  for_each_live(world, [&live](const any_cell& cell, any_state /*state*/) { live.push_back(cell); });
  const cell_index near = ball_around(topology.neighbours, live, {2});
  std::vector<any_cell> here;
  std::vector<any_cell> there;
  any_point far = shift;
  for (int doublings = 0; doublings <= 16 && std::ranges::all_of(far + far, is_in_range);
       ++doublings, far = far + far) {
    const auto moved = [&far](const any_cell& cell) { return any_cell(cell.get<any_point>() + far); };
    for (const any_cell& cell : near.cells()) {
      if (!topology.contains(moved(cell))) return false;
      topology.neighbours(cell, here);
      topology.neighbours(moved(cell), there);
      if (!std::ranges::equal(here, there, {}, moved)) return false;
    }
  }
  return true;
}

/// A world with what is cheap to compare worked out once.
struct snapshot {
  world_data world;
  std::int64_t population;

  explicit snapshot(world_data data)
      : world(std::move(data)), population(world.topology->numbering ? 0 : population_of(world)) {}
};

/// The shift that turns `earlier` into `later`, if there is one.
std::optional<any_point> shift_between(const snapshot& earlier, const snapshot& later) {
  if (earlier.population != later.population) return std::nullopt;
  const std::optional<lattice>& grid = earlier.world.topology->lattice;
  const any_point none = any_point::filled(dimensions_of(*earlier.world.topology));
  if (same_cells(earlier.world, later.world)) return none;
  if (none.size() == 0 || earlier.world.topology->numbering) return std::nullopt;

  const std::optional<any_region> from = bounds_of(earlier.world);
  const std::optional<any_region> to = bounds_of(later.world);
  if (!from || !to || background_of(earlier.world) != background_of(later.world)) return std::nullopt;
  const any_point shift = to->min - from->min;
  if (shift == none || shift != to->max - from->max || (grid && !is_symmetry(*grid, shift))) return std::nullopt;
  bool matches = true;
  for_each_live(earlier.world, [&](const any_cell& cell, any_state state) {
    matches = matches && state_at(later.world, cell.get<any_point>() + shift) == state;
  });
  return matches && (grid || seems_symmetry(earlier.world, shift)) ? std::optional(shift) : std::nullopt;
}

class cycle_finder {
 public:
  cycle_finder(const evolution& task, rule_ptr rule, std::int64_t limit, bool is_boolean,
               const world_visitor& on_the_way)
      : step_(task), rule_(std::move(rule)), on_the_way_(on_the_way), limit_(limit), is_boolean_(is_boolean) {}

  std::optional<cycle> run(const world_data& start) const {
    const std::optional<std::int64_t> period = find_period(snapshot(start));
    if (!period) return std::nullopt;
    snapshot behind(start);
    snapshot ahead(evolution{step_.rule, *period, step_.options}.run(start, is_boolean_));
    for (; ahead.world.generation - start.generation <= limit_ && !is_stopped(); ahead = after(ahead)) {
      if (const auto shift = repeat_between(behind, ahead)) return cycle{behind.world.generation, *period, *shift};
      behind = after(behind);
    }
    return std::nullopt;
  }

 private:
  /// Under a rule that has no period, nothing that comes back is sure to do so again.
  bool is_stopped() const { return step_.options.stop.stop_requested() || rule_->period() == 0; }

  std::optional<any_point> repeat_between(const snapshot& earlier, const snapshot& later) const {
    if (rule_->period() == 0 || (later.world.generation - earlier.world.generation) % rule_->period() != 0)
      return std::nullopt;
    const std::optional<any_point> shift = shift_between(earlier, later);
    return shift && keeps_tests(rule_->data(), *shift) ? shift : std::nullopt;
  }
  snapshot after(const snapshot& now) const { return snapshot(step_.run(now.world, is_boolean_)); }

  /// The last marker is left at the limit: if a repeat has come by then, that world is in the cycle.
  std::optional<std::int64_t> find_period(snapshot walker) const {
    for (std::int64_t marked_at = 0;;) {
      const snapshot marker = walker;
      const std::int64_t stretch = marked_at == limit_ ? limit_ : std::min(marked_at + 1, limit_ - marked_at);
      for (std::int64_t period = 1; period <= stretch && !is_stopped(); ++period) {
        walker = after(walker);
        if (walker.world.generation == marker.world.generation + period && repeat_between(marker, walker))
          return period;
        if (on_the_way_ && marked_at < limit_) on_the_way_(walker.world);
      }
      if (marked_at == limit_ || is_stopped()) return std::nullopt;
      marked_at += stretch;
    }
  }

  const evolution& step_;
  rule_ptr rule_;
  const world_visitor& on_the_way_;
  std::int64_t limit_;
  bool is_boolean_;
};

}  // namespace

bool has_period(const any_rule& rule, const any_space& where) { return bind(rule, access::data(where))->period() != 0; }

std::optional<cycle> find_cycle(const world_data& start, const evolution& step, std::int64_t limit, bool is_boolean,
                                const world_visitor& on_the_way) {
  if (limit < 0) fail("the limit on finding a cycle is ", limit, " generations, but cannot be negative");
  evolution{step.rule, 0, {.engine = step.options.engine}}.run(start,
                                                               is_boolean);  // It throws if they do not go together.
  const auto quickly = find_cycle_by_fingerprints(start, step, limit, on_the_way);
  if (const auto* const found = std::get_if<std::optional<cycle>>(&quickly)) return *found;
  return cycle_finder(step, bind(step.rule, start.topology), limit, is_boolean, on_the_way).run(start);
}

}  // namespace topolife::detail
