#pragma once

#include "cells.hpp"
#include "rules/answer_tree.hpp"
#include "rules/call.hpp"

#include <atomic>

namespace topolife::python {

/// A Python function as a rule of bools or integers, which any thread may call without the GIL.
class python_function {
 public:
  /// From a `_Description` of `_functions.py`.
  explicit python_function(nb::handle description);

  bool takes_moment() const { return takes_moment_; }
  bool takes_cell() const { return form_.has_value(); }

  /// Begins another *spell*, in which the function is taken to be pure.
  void forget_answers();

  template <std::derived_from<questioned_cell> Cell>
  answer next(Cell& cell) const {
    const std::shared_ptr<memory>* const latest = latest_memory;
    const bool is_own = latest != nullptr && *latest && (*latest)->spell == spell_.load(std::memory_order_relaxed);
    const std::shared_ptr<memory>& known = is_own ? *latest : find_memory_of_thread();
    const answer_tree::end reached = known->tree.follow(cell);
    if (!reached.is_known()) return learn(known, reached, cell);
    const answer result = known->tree.at(reached).result;
    if (is_due_for_check(++known->tree.at(reached).uses)) ask_again(known, reached);
    return result;
  }

  answer next(questioned_cell& cell, const any_cell& place) const;

 private:
  /// What one thread knows from one spell. Each has its own, so that none waits for another.
  struct memory {
    std::uint64_t spell = 0;
    answer_tree tree;
    transcript heard;
  };

  static inline constinit thread_local const std::shared_ptr<memory>* latest_memory = nullptr;

  /// A leaf is checked at its 1st, 16th, 256th, ... use. The calls come in bursts, as another thread may keep the GIL
  /// for milliseconds each time that it is given up.
  static bool is_due_for_check(std::uint64_t uses) {
    return (uses & (uses - 1)) == 0 && std::countr_zero(uses) % 4 == 0;
  }

  const std::shared_ptr<memory>& find_memory_of_thread() const;
  answer learn(std::shared_ptr<memory> known, const answer_tree::end& reached, questioned_cell& cell) const;
  void ask_again(std::shared_ptr<memory> known, const answer_tree::end& reached) const;
  answer call_function(transcript& heard, questioned_cell* cell, nb::handle place = {}) const;

  callback function_;
  /// Turns any result but an `int` in range into one, or says why it is no state.
  kept_object check_;
  std::optional<cell_form> form_;
  world_kind kind_;
  bool takes_moment_;
  answer lowest_;
  answer highest_;
  /// No two spells of any functions have the same number.
  std::atomic<std::uint64_t> spell_ = 0;
  /// How many calls may yet be spent on seeing whether the function is pure.
  mutable std::atomic<std::int64_t> spare_calls_;
};

}  // namespace topolife::python
