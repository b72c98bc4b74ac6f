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

  answer next(questioned_cell& cell) const;
  answer next(questioned_cell& cell, const any_cell& place) const;

 private:
  struct memory;

  const std::shared_ptr<memory>& memory_of_thread() const;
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
