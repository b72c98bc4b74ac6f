#pragma once

#include "interpreter.hpp"
#include "rules/questions.hpp"

namespace topolife::python {

/// What a rule's function is to be told about the world that it is for.
struct world_kind {
  bool is_bool;
  bool has_weights;
};

/// One call of a rule's function. The answers in `heard` have been given already, and cannot be asked for again, since
/// a draw would then be another. Further questions go to the cell, and are added. All of this needs the GIL.
class call {
 public:
  /// With no cell, the call only repeats an earlier one.
  call(world_kind kind, transcript& heard, questioned_cell* cell) : kind_(kind), heard_(heard), cell_(cell) {}

  /// Calls `function(state, around)` or, if there is a `place`, `function(state, around, now, place)`.
  nb::object run(nb::handle function, nb::handle place);

  answer ask(const question& asked);

  world_kind kind() const { return kind_; }
  nb::object to_state(answer state) const {
    return kind_.is_bool ? nb::object(nb::bool_(state != 0)) : nb::int_(state);
  }

 private:
  answer answer_to(const question& asked);

  world_kind kind_;
  transcript& heard_;
  questioned_cell* cell_;
  std::size_t asked_ = 1;
  /// What a question threw. The library steers by some of these, so the function cannot be allowed to catch them.
  std::exception_ptr problem_;
  bool is_problem_for_user_ = false;
};

[[noreturn]] void refuse_impure_rule();

/// What the function is given as `around` and as `now`. One that it keeps is cut off from the call at the end.
struct view {
  call* current = nullptr;

  call& during_call() const;
};

struct around_view : view {};
struct moment_view : view {};

}  // namespace topolife::python
