#include "rules/python_function.hpp"

#include <algorithm>
#include <array>
#include <chrono>

namespace topolife::python {
namespace {

std::atomic<std::uint64_t> spells_begun = 0;

}  // namespace

python_function::python_function(nb::handle description)
    : function_(description.attr("function")),
      check_(description.attr("check")),
      kind_{nb::cast<bool>(description.attr("is_bool")), nb::cast<bool>(description.attr("has_weights"))},
      takes_moment_(nb::cast<bool>(description.attr("takes_moment"))),
      lowest_(nb::cast<answer>(description.attr("lowest"))),
      highest_(nb::cast<answer>(description.attr("highest"))),
      spare_calls_(nb::cast<std::int64_t>(description.attr("spare_calls"))) {
  if (const nb::object form = description.attr("form"); !form.is_none()) form_.emplace(form);
  forget_answers();
}

void python_function::forget_answers() { spell_ = ++spells_begun; }

const std::shared_ptr<python_function::memory>& python_function::find_memory_of_thread() const {
  thread_local std::array<std::shared_ptr<memory>, 4> latest;
  const std::uint64_t spell = spell_.load(std::memory_order_relaxed);
  latest_memory = &latest.front();
  auto* const own = std::ranges::find_if(latest, [spell](const auto& one) { return one && one->spell == spell; });
  const bool is_known = own != latest.end();
  auto* const taken = is_known ? own : latest.end() - 1;
  std::rotate(latest.begin(), taken, taken + 1);
  if (is_known) return latest.front();
  // One that is shared is in use by a function that has started a run of its own.
  if (latest.front().use_count() != 1) latest.front() = std::make_shared<memory>();
  latest.front()->spell = spell;
  latest.front()->tree.clear();
  return latest.front();
}

answer python_function::next(questioned_cell& cell, const any_cell& place) const {
  transcript heard{{question{}, cell.ask({})}};
  return with_python([&] { return call_function(heard, &cell, form_->to_object(place)); });
}

// NOLINTBEGIN(performance-unnecessary-value-param): the copy keeps the memory while Python runs.

answer python_function::learn(std::shared_ptr<memory> known, const answer_tree::end& reached,
                              questioned_cell& cell) const {
  transcript heard = std::move(known->heard);
  known->tree.retrace(reached, heard);
  const std::size_t on_the_way = heard.size();
  const answer result = with_python([&] { return call_function(heard, &cell); });
  known->tree.add(reached, heard, on_the_way, result);
  known->heard = std::move(heard);
  return result;
}

void python_function::ask_again(std::shared_ptr<memory> known, const answer_tree::end& reached) const {
  // A run earns a spare call for so many uses, which keeps checking to a small part of its time.
  constexpr std::uint64_t uses_a_call = 256;
  constexpr std::chrono::milliseconds longest_burst(2);
  const auto [result, uses] = known->tree.at(reached);
  const std::int64_t spare = spare_calls_ += static_cast<std::int64_t>(uses / uses_a_call);
  const std::int64_t paid = std::clamp<std::int64_t>(spare / 16, 0, static_cast<std::int64_t>(16 * uses));
  spare_calls_ -= paid;
  const std::int64_t calls = uses == 1 ? paid : paid + 2;
  if (calls == 0) return;

  transcript heard;
  known->tree.retrace(reached, heard);
  with_python([&, result = result] {
    const auto deadline = std::chrono::steady_clock::now() + longest_burst;
    for (std::int64_t made = 0; made < calls && std::chrono::steady_clock::now() < deadline; ++made) {
      if (call_function(heard, nullptr) != result) refuse_impure_rule();
    }
  });
}

// NOLINTEND(performance-unnecessary-value-param)

answer python_function::call_function(transcript& heard, questioned_cell* cell, nb::handle place) const {
  if (takes_moment_ && !place.is_valid()) place = Py_None;
  const nb::object result = call(kind_, heard, cell).run(function_.get(), place);
  if (PyLong_Check(result.ptr())) {
    int overflow = 0;
    const answer state = PyLong_AsLongLongAndOverflow(result.ptr(), &overflow);
    if (overflow == 0 && state >= lowest_ && state <= highest_) return state;
  }
  return nb::cast<answer>(nb::int_(check_.get()(result)));
}

}  // namespace topolife::python
