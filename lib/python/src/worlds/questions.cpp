#include "worlds.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/variant.h>

namespace topolife::python {
namespace {

using number = std::variant<bool, std::int64_t, double>;

template <cell_state State>
number to_number(State state) {
  if constexpr (std::same_as<State, bool>) {
    return state;
  } else if constexpr (std::integral<State>) {
    return static_cast<std::int64_t>(state);
  } else {
    return static_cast<double>(state);
  }
}

/// A method that takes nothing but the world.
template <std::invocable<const world_of<bool>&> Question>
auto asking(Question question) {
  return [question](const native_world& w) { return w.ask(question); };
}

number state_at(const native_world& source, nb::handle form, const maybe_object& cell) {
  const any_cell asked = cell_form(form).to_cell(cell.value_or(nb::none()));
  return source.ask([&asked](const auto& w) { return to_number(w(asked)); });
}

nb::list all_live(const native_world& source, nb::handle form) {
  return cell_form(form).to_objects(source.ask([](const auto& w) { return live_cells(w); }));
}

nb::list groups_of(const native_world& source, nb::handle form) {
  return to_list(source.ask([](const auto& w) { return connected_groups(w); }),
                 [cells = cell_form(form)](const auto& group) { return cells.to_objects(group); });
}

nb::object bounds_of(const native_world& source) {
  const std::optional<any_region> box = source.ask([](const auto& w) { return bounds(w); });
  return box ? nb::object(nb::make_tuple(to_tuple(box->min), to_tuple(box->max))) : nb::none();
}

/// The two have one type of state.
bool are_equal(const native_world& one, const native_world& other) {
  return one.ask(
      [&other]<cell_state State>(const world_of<State>& w) { return w == std::get<world_of<State>>(other.typed); });
}

nb::str displayed(const native_world& source, const maybe_object& corners, const std::string& alive,
                  const std::string& dead, const std::vector<std::string>& others, bool skewed, const std::string& ramp,
                  std::optional<double> low, std::optional<double> high) {
  const glyphs style{alive, dead, others, skewed, ramp, {low, high}};
  const std::optional<any_region> window = to_region(corners);
  return to_text(source.ask([&](const auto& w) { return window ? display(w, *window, style) : display(w, style); }));
}

nb::str painted(const native_world& source, const maybe_object& corners, const nb::callable& painter) {
  const std::optional<any_region> window = to_region(corners);
  return to_text(source.ask([&]<cell_state State>(const world_of<State>& w) {
    const auto paint = [&painter](const any_point& cell, State state) {
      return with_python([&] { return from_text(nb::str(painter(to_tuple(cell), to_number(state)))); });
    };
    return window ? display(w, *window, paint) : display(w, paint);
  }));
}

}  // namespace

void bind_questions(world_class& worlds) {
  worlds.def("at", state_at)
      .def("generation",
           [](const native_world& source) {
             return std::visit([](const auto& w) { return w.generation(); }, source.typed);
           })
      .def("topology", asking([](const auto& w) { return w.topology(); }))
      .def("has_population", asking([](const auto& w) { return has_population(w); }))
      .def("population", asking([](const auto& w) { return population(w); }))
      .def("background", asking([](const auto& w) { return to_number(background(w)); }))
      .def("total", asking([](const auto& w) { return to_number(total(w)); }))
      .def("histogram",
           [](const native_world& w) { return without_python([bytes = w.as_bytes()] { return histogram(bytes); }); })
      .def("hash_of_live_cells", asking([](const auto& w) { return std::hash<world_of<bool>>{}(as<bool>(w)); }))
      .def("live_cells", all_live)
      .def("connected_groups", groups_of)
      .def("bounds", bounds_of)
      .def("equals", are_equal)
      .def("display", displayed)
      .def("painted", painted);
}

}  // namespace topolife::python
