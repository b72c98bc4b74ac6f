// Unless the rule takes the moment, a world that is still stays so. The search can then leap ahead, each time by a
// quarter of the way that it has come, and try one step from where it lands. Once that changes nothing, a search by
// halves over the last leap finds the first still world. The overshoot and the halving each cost at most that leap.
#include <topolife/until_still.hpp>

#include "base/text/message.hpp"
#include "rule/bound_rule.hpp"
#include "world/cycles/overflow_watch.hpp"

#include <algorithm>
#include <optional>

namespace topolife::detail {
namespace {

class still_search {
 public:
  still_search(const world_data& start, const evolution& task, const state_type& type)
      : task_(task),
        // A rule that adapts, and may do so differently each time, must be the same in every leap.
        rule_(data_of(task.rule).is_fixed ? task.rule : task.rule.on(access::face<any_space>(start.topology))),
        type_(type),
        first_(start.generation),
        last_(first_ + std::min(task.steps, coordinate_limit - 1 - first_)),
        reported_(first_),
        overflows_(start),
        earliest_(start) {}

  world_data run() {
    require_population(earliest_);
    const bool may_leap = !detail::bind(rule_, earliest_.topology)->data().is_timed;
    while (!still_ && !is_stopped_) {
      if (earliest_.generation > last_) {
        fail<limit_error>("the world is not still within the limit of ", counted(task_.steps, "generation"));
      }
      const std::int64_t stride = may_leap ? (earliest_.generation - first_) / 4 : 0;
      try_ahead(std::min(stride, last_ - earliest_.generation));
    }
    while (!is_stopped_ && earliest_.generation < still_->generation) {
      try_ahead((still_->generation - earliest_.generation) / 2);
    }
    return still_.value_or(earliest_);
  }

 private:
  static void require_population(const world_data& world) {
    if (is_listable(world)) return;
    fail("cannot tell whether the world is still: in generation ", world.generation,
         " it has no population, as its live cells have no end");
  }

  /// Finds out whether the world so many steps after the earliest is still, which moves one end of the search to it.
  void try_ahead(std::int64_t steps) {
    world_data candidate = steps == 0 ? earliest_ : after(earliest_, steps);
    if (is_stopped_) {
      earliest_ = std::move(candidate);
      return;
    }
    world_data next = after(candidate, 1);
    if (!is_stopped_ && same_cells(candidate, next)) {
      still_ = std::move(candidate);
    } else {
      earliest_ = std::move(next);
    }
  }

  world_data after(const world_data& from, std::int64_t steps) {
    evolve_options options = task_.options;
    if (options.progress) options.progress = [this](std::int64_t generation) { report(generation); };
    world_data reached = overflows_.after(from, steps, [&](const world_data& world, std::int64_t some) {
      return evolution{rule_, some, options}.run(world, type_);
    });
    require_population(reached);
    is_stopped_ = reached.generation < from.generation + steps;
    return reached;
  }

  /// The search goes back over its last leap, but progress does not.
  void report(std::int64_t generation) {
    reported_ = std::clamp(generation, reported_, last_);
    task_.options.progress(reported_);
  }

  const evolution& task_;
  any_rule rule_;
  const state_type& type_;
  std::int64_t first_;
  std::int64_t last_;
  std::int64_t reported_;
  bool is_stopped_ = false;
  overflow_watch overflows_;
  /// No world before this one is still.
  world_data earliest_;
  std::optional<world_data> still_;
};

}  // namespace

world_data first_still_world(const world_data& start, const evolution& task, const state_type& type) {
  if (task.steps < 0)
    fail("the limit on finding a still world is ", task.steps, " generations, but cannot be negative");
  return still_search(start, task, type).run();
}

}  // namespace topolife::detail
