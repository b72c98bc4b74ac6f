// `around` and `now`, as a rule of bools or integers is given them.
#include <topolife/error.hpp>

#include "module.hpp"
#include "rules/call.hpp"
#include "values.hpp"

#include <cmath>

namespace topolife::python {
namespace {

using enum question::kind;

/// A whole number is given as an integer, so that it can be a state.
nb::object to_number(answer bits) {
  constexpr double exact = 1ULL << 53;
  const auto real = std::bit_cast<double>(bits);
  if (std::trunc(real) == real && std::abs(real) < exact) return nb::int_(static_cast<answer>(real));
  return nb::float_(real);
}

nb::list all_neighbours(call& current) {
  nb::list states;
  const answer neighbours = current.ask({walk});
  for (answer place = 0; place < neighbours; ++place) states.append(current.to_state(current.ask({walked, place})));
  return states;
}

/// A negative place counts from the end.
answer from_start(call& current, answer place) {
  if (place >= 0) return place;
  if (place + current.ask({size}) < 0) throw nb::index_error("the cell has fewer neighbours than that");
  return place + current.ask({size});
}

nb::object neighbour_at(const around_view& around, answer place) {
  call& current = around.during_call();
  return current.to_state(current.ask({neighbour, from_start(current, place)}));
}

nb::object neighbours_at(const around_view& around, const nb::slice& places) {
  return nb::object(all_neighbours(around.during_call()))[places];
}

nb::object weight_at(const around_view& around, answer place) {
  call& current = around.during_call();
  return to_number(current.ask({weight, from_start(current, place)}));
}

/// `given` is an offset, or its coordinates.
nb::object neighbour_toward(const around_view& around, const nb::args& given) {
  const bool is_point = given.size() == 1 && nb::hasattr(given[0], "__len__");
  const auto point = std::make_shared<const any_point>(is_point ? to_point(given[0]) : to_point(given));
  call& current = around.during_call();
  return current.to_state(current.ask({toward, 0, point}));
}

nb::object sum_around(const around_view& around, const std::optional<nb::callable>& term) {
  call& current = around.during_call();
  const bool has_weights = current.kind().has_weights;
  if (!term) return has_weights ? to_number(current.ask({real_sum})) : nb::int_(current.ask({sum}));

  nb::object total = nb::int_(0);
  for (answer place = 0; const nb::handle state : all_neighbours(current)) {
    const nb::object one = (*term)(state);
    total = total + (has_weights ? one * weight_at(around, place++) : one);
  }
  return total;
}

answer count_of(const around_view& around, nb::handle state) {
  const nb::int_ whole(state);
  return whole.equal(state) ? around.during_call().ask({count, nb::cast<answer>(whole)}) : 0;
}

bool draw_chance(const moment_view& now, double probability) {
  return now.during_call().ask({chance, std::bit_cast<answer>(probability)}) != 0;
}

answer draw_pick(const moment_view& now, nb::handle count) {
  int choices = 0;
  if (!nb::try_cast(count, choices))
    throw error("a pick is among a number of choices, below 2^31; for one of a list, use items[now.pick(len(items))]");
  return now.during_call().ask({pick, choices});
}

/// Python would otherwise find `around == 3` false.
bool refuse_as_number(const around_view& /*around*/, const nb::args& /*other*/) {
  const char* const message = "`around` is all the neighbours, and not a number; ask for around.live or around.sum()";
  PyErr_SetString(from_package("_errors", "InputTypeError").ptr(), message);
  throw nb::python_error();
}

}  // namespace

void bind_views(nb::module_& module) {
  const auto size_of = [](const around_view& around) { return around.during_call().ask({size}); };
  nb::class_<around_view> around_class(module, "Around", "The states of a cell's neighbours, in the topology's order.");
  for (const char* const name : {"__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"})
    around_class.def(name, refuse_as_number);
  around_class
      .def_prop_ro(
          "live", [](const around_view& around) { return around.during_call().ask({live}); },
          "How many are not empty. A link of whole weight counts so many times.")
      .def_prop_ro("size", size_of, "How many links there are, whatever their weights.")
      .def("count", count_of, nb::arg("state"), "How many are in this state.")
      .def("sum", sum_around, nb::arg("f") = nb::none(),
           nb::sig("def sum(self, f: collections.abc.Callable[[int], typing.Any] | None = None) -> typing.Any"),
           "Each state, or `f` of it, times its link's weight, added up.")
      .def("at", neighbour_toward, nb::sig("def at(self, *offset: collections.abc.Sequence[int] | int) -> int"),
           "The state in a direction, such as (0, -1); 0 if there is none.")
      .def("weight", weight_at, nb::arg("index"), nb::sig("def weight(self, index: int) -> float"),
           "The weight of the link to `around[index]`.")
      .def("__getitem__", neighbour_at, nb::sig("def __getitem__(self, index: int, /) -> int"))
      .def("__getitem__", neighbours_at, nb::sig("def __getitem__(self, places: slice, /) -> list[int]"))
      .def("__len__", size_of)
      .def(
          "__iter__", [](const around_view& around) { return nb::iter(all_neighbours(around.during_call())); },
          nb::sig("def __iter__(self) -> collections.abc.Iterator[int]"));

  nb::class_<moment_view>(module, "Moment", "Time and chance, for a rule that has a parameter `now`.")
      .def_prop_ro(
          "generation", [](const moment_view& now) { return now.during_call().ask({generation}); },
          "That of the world being read. Prefer `phase`, which lets the rule keep a period.")
      .def(
          "phase", [](const moment_view& now, answer period) { return now.during_call().ask({phase, period}); },
          nb::arg("period"), "The generation, modulo `period`.")
      .def("chance", draw_chance, nb::arg("probability"), "A draw that is true with this probability.")
      .def("pick", draw_pick, nb::arg("count"), nb::sig("def pick(self, count: int) -> int"),
           "A draw that is equally likely to be any number from 0 to `count - 1`.");
}

}  // namespace topolife::python
