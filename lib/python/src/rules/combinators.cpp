// What can be asked of a rule, and the rules that are made from others.
#include <topolife/rules.hpp>

#include "module.hpp"
#include "rules/native_rule.hpp"
#include "spaces.hpp"
#include "worlds.hpp"

#include <nanobind/stl/array.h>

namespace topolife::python {
namespace {

native_rule in_turn(const std::vector<native_rule>& turns) {
  std::vector<any_rule> parts;
  parts.reserve(turns.size());
  for (const native_rule& turn : turns) parts.push_back(turn.get());
  return {rules::alternating(parts), turns};
}

/// The test is a soup, a world of bools or a function.
native_rule by_place(nb::handle form, const nb::object& test, const native_rule& accepted, const native_rule& others) {
  const auto with = [&](const auto& predicate) -> native_rule {
    return {rules::where(predicate, accepted.get(), others.get()), {accepted, others}};
  };
  if (nb::isinstance<soup>(test)) return with(nb::cast<soup>(test));
  if (!nb::isinstance<native_world>(test)) return with(as_cell_test(test, cell_form(form)));
  return with(std::function<bool(const any_cell&)>(std::get<world_of<bool>>(nb::cast<native_world>(test).typed)));
}

}  // namespace

void bind_rules(nb::module_& module) {
  nb::class_<native_rule>(module, "Rule")
      .def("name", [](const native_rule& rule) { return to_text(rule.get().name()); })
      .def("states", [](const native_rule& rule) { return rule.get().states(); })
      .def(
          "states_on", [](const native_rule& rule, const any_space& where) { return rule.get().on(where).states(); },
          in_library())
      .def("forget_answers", &native_rule::forget_answers)
      .def("colours", [](const native_rule& rule) { return colours_of(rule.get()); })
      .def(
          "seeded",
          [](const native_rule& rule, std::uint64_t seed) -> native_rule { return {seeded(rule.get(), seed), {rule}}; })
      .def("asynchronous",
           [](const native_rule& rule, double probability, std::uint64_t seed) -> native_rule {
             return {rules::asynchronous(rule.get(), probability, seed), {rule}};
           })
      .def("noisy",
           [](const native_rule& rule, double probability, std::uint64_t seed) -> native_rule {
             return {rules::noisy(rule.get(), probability, seed), {rule}};
           })
      .def("second_order",
           [](const native_rule& rule) -> native_rule { return {rules::second_order(rule.get()), {rule}}; });
  module.def("alternating", in_turn);
  module.def("where", by_place);
  bind_families(module);
  bind_function_rules(module);
}

}  // namespace topolife::python
