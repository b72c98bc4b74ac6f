#pragma once

#include <topolife/detail/row_moment.hpp>

#include "base/random/draws.hpp"
#include "engines/runner.hpp"

#include <array>
#include <chrono>

namespace topolife::detail {

/// What the loop's runners share: they give a rule its moment, and tell its experience how quick it was.
class loop_runner : public runner {
 public:
  bool is_loop() const final { return true; }

 protected:
  explicit loop_runner(rule_ptr rule) : rule_(std::move(rule)), time_(rule_->data().seed, rule_->at(0).clock) {}

  const bound_rule& rule() const { return *rule_; }

  /// For a rule that takes the moment. The row must be a lattice's run, and say where it starts.
  void give_moment_to_run(row_shape& row, std::int64_t generation);

  /// The same for other rows, which must be given `time` and the places of their cells in these groups.
  row_moment& moment_for(std::int64_t generation, std::span<const std::uint64_t> groups) {
    time_.select(generation, groups);
    return time_;
  }

  /// Copies states as they look to their neighbours.
  void show(std::span<const any_state> states, any_state* shown) const;

  /// Call these before and after a step.
  void start_timing();
  void note_time(double cells);

 private:
  rule_ptr rule_;
  row_moment time_;
  std::array<std::uint64_t, (longest_row / cells_a_group) + 1> groups_of_run_{};
  std::optional<std::chrono::steady_clock::time_point> began_;
};

/// For a finite topology.
runner_ptr start_array_loop(const job& task);

/// For a lattice that suits a `patch_grid`, and in which the cells of a row are of one class.
runner_ptr start_patch_loop(const job& task);

}  // namespace topolife::detail
