// Finitely many live cells, of any type, on any topology. Most such worlds run on the frontier, in the file of that
// name. This is the way for the rest, which are on a lattice with a wide stencil or a background that is not empty.
// Each listed cell tells its readers that it is there, and only the cells that were told are looked at.

#include "engines/sparse/sparse.hpp"

#include <topolife/detail/sums.hpp>

#include "base/threads/interruption.hpp"
#include "engines/listed_runner.hpp"
#include "engines/readers.hpp"
#include "engines/sparse/frontier.hpp"

namespace topolife::detail {
namespace {

class sparse_step {
 public:
  sparse_step(const cell_listing& now, const bound_rule& rule, std::int64_t generation)
      : now_(now),
        rule_(rule),
        topology_(*rule.topology()),
        generation_(generation),
        tally_is_enough_(
            rule.is_counting() && rule.seen_as(now.background) == 0 &&
            (topology_.has_weights() ? topology_.weighted_readers != nullptr : topology_.readers != nullptr)) {}

  cell_listing run() {
    cell_listing next{.background = rule_.uniform_after(now_.background, {generation_})};
    tally().for_each([&](const any_cell& cell, int live) {
      const any_state state = tally_is_enough_ ? rule_.next_by_count(now_.at(cell), live) : look_around(cell);
      if (state != next.background) next.cells[cell] = state;
    });
    return next;
  }

 private:
  /// For each cell that may change, how many of the listed cells that it reads look alive.
  cell_map<int> tally() {
    cell_map<int> heard("the cells next to live ones");
    now_.cells.for_each([&](const any_cell& cell, any_state state) {
      heard[cell];  // A listed cell may change even if it hears nothing.
      if (rule_.seen_as(state) == rule_.seen_as(now_.background)) return;
      if (tally_is_enough_ && topology_.has_weights()) return tell_by_weight(cell, heard);
      readers_of(topology_, cell, related_);
      for (const any_cell& reader : related_) ++heard[reader];
    });
    return heard;
  }

  void tell_by_weight(const any_cell& cell, cell_map<int>& heard) {
    topology_.weighted_readers(cell, related_, weights_);
    heed_interruption(related_.size());
    for (std::size_t link = 0; link < related_.size(); ++link) {
      int& count = heard[related_[link]];
      count = added(count, weighed(1, weights_[link]));
    }
  }

  any_state look_around(const any_cell& cell) {
    topology_.links_of(cell, related_, weights_);
    around_.clear();
    for (const any_cell& neighbour : related_) {
      around_.push_back(now_.at(neighbour));
      if (around_.back() != now_.background) require_mutual(topology_, cell, {&neighbour, 1});
    }
    return rule_.next(cell, now_.at(cell), around_, generation_, weights_);
  }

  const cell_listing& now_;
  const bound_rule& rule_;
  const topology_data& topology_;
  std::int64_t generation_;
  bool tally_is_enough_;
  std::vector<any_cell> related_;
  std::vector<double> weights_;
  std::vector<any_state> around_;
};

cell_listing step_sparsely(const cell_listing& now, const bound_rule& rule, std::int64_t generation) {
  return sparse_step(now, rule, generation).run();
}

}  // namespace

runner_ptr start_sparse(const job& task) {
  if (suits_frontier(task)) return start_frontier(task);
  return std::make_unique<listed_runner>(task, step_sparsely);
}

const engine_interface sparse_engine{.suits = "finitely many live cells",
                                     .find_obstacle = obstacle_to_listing,
                                     .estimate_cost =
                                         [](const world_size& size, const bound_rule& /*rule*/) {
                                           return estimate{
                                               cost_of_listing(size.busy.cells, size.degree, 1).a_generation,
                                               cost_of_listing(size.held, size.degree, 1).bytes};
                                         },
                                     .start = start_sparse,
                                     .skips_empty_space = true};

}  // namespace topolife::detail
