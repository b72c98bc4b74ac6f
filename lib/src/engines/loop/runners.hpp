#pragma once

#include <topolife/detail/row_moment.hpp>

#include "base/random/draws.hpp"
#include "engines/runner.hpp"

#include <array>
#include <chrono>

namespace topolife::detail {

/// Gives rows their moment, for a rule that takes it. Each thread needs its own.
class row_timer {
 public:
  explicit row_timer(const bound_rule& rule) : time_(rule.data().seed, rule.at(0).clock) {}

  /// The row must be a lattice's run, and say where it starts.
  void give_moment_to_run(row_shape& row, std::int64_t generation);

  /// The same for other rows, which must be given `time` and the places of their cells in these groups.
  row_moment& moment_for(std::int64_t generation, std::span<const std::uint64_t> groups) {
    time_.select(generation, groups);
    return time_;
  }

 private:
  row_moment time_;
  std::array<std::uint64_t, (longest_row / cells_a_group) + 1> groups_of_run_{};
};

/// Copies states as they look to their neighbours.
void show_states(const bound_rule& rule, std::span<const any_state> states, any_state* shown);

/// What the loop's runners share: they tell a rule's experience how quick it was.
class loop_runner : public runner {
 public:
  bool is_loop() const final { return true; }

 protected:
  explicit loop_runner(rule_ptr rule) : rule_(std::move(rule)) {}

  const bound_rule& rule() const { return *rule_; }
  bool has_values() const { return rule_->data().values != nullptr; }

  /// Call these before and after a step.
  void start_timing();
  void note_time(double cells);

 private:
  rule_ptr rule_;
  std::optional<std::chrono::steady_clock::time_point> began_;
};

/// For a finite topology.
runner_ptr start_array_loop(const job& task);

/// For a lattice that suits a `window_stepper`.
runner_ptr start_patch_loop(const job& task);

}  // namespace topolife::detail
