#include "rules/call.hpp"

#include <topolife/error.hpp>

#include <algorithm>

namespace topolife::python {
namespace {

/// A Python object that leads to a call for as long as this lives.
template <std::derived_from<view> View>
class lent_view {
 public:
  explicit lent_view(call& current) : object_(nb::cast(View{{&current}})) {}
  lent_view(const lent_view&) = delete;
  lent_view& operator=(const lent_view&) = delete;
  ~lent_view() { nb::inst_ptr<View>(object_)->current = nullptr; }

  nb::handle get() const { return object_; }

 private:
  nb::object object_;
};

/// Such a question is often asked twice in a call, and is then kept once.
bool is_about_whole(const question& asked) {
  using enum question::kind;
  return asked.what == live || asked.what == size || asked.what == count || asked.what == sum;
}

}  // namespace

void refuse_impure_rule() {
  throw error(
      "the rule did two different things for one state and the same neighbours, but it must be a pure function: its "
      "answers are kept and used again. For chance, give it a parameter `now`, and draw with now.chance(p) or "
      "now.pick(n)");
}

call& view::during_call() const {
  if (current == nullptr) throw error("`around` and `now` can be used only during the call that was given them");
  return *current;
}

nb::object call::run(nb::handle function, nb::handle place) {
  nb::object result;
  try {
    const nb::object state = to_state(heard_.front().second);
    const lent_view<around_view> around(*this);
    result = place.is_valid() ? function(state, around.get(), lent_view<moment_view>(*this).get(), place)
                              : function(state, around.get());
  } catch (const nb::python_error& raised) {
    if (!problem_ || is_problem_for_user_ || !raised.matches(PyExc_GeneratorExit)) throw;
  }
  if (problem_) std::rethrow_exception(problem_);
  if (asked_ < heard_.size()) refuse_impure_rule();
  return result;
}

answer call::ask(const question& asked) {
  try {
    if (!problem_) return answer_to(asked);
  } catch (const error&) {
    problem_ = std::current_exception();
    is_problem_for_user_ = true;
    throw;
  } catch (const std::exception&) {
    problem_ = std::current_exception();
  }
  if (is_problem_for_user_) std::rethrow_exception(problem_);
  PyErr_SetNone(PyExc_GeneratorExit);  // Any exception would do that `except Exception` lets by.
  throw nb::python_error();
}

answer call::answer_to(const question& asked) {
  if (is_about_whole(asked)) {
    const std::span so_far = std::span(heard_).first(asked_);
    const auto earlier = std::ranges::find(so_far, asked, &transcript::value_type::first);
    if (earlier != so_far.end()) return earlier->second;
  }
  if (asked_ < heard_.size() ? heard_[asked_].first != asked : cell_ == nullptr) refuse_impure_rule();
  if (asked_ == heard_.size()) heard_.emplace_back(asked, cell_->ask(asked));
  return heard_[asked_++].second;
}

}  // namespace topolife::python
