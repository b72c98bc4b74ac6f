// Worlds from arrays, lists and functions, and back to arrays. An array always has the world's own type of state.
#include "module.hpp"
#include "worlds.hpp"

namespace topolife::python {
namespace {

using any_array = nb::ndarray<nb::c_contig, nb::device::cpu>;
using fixed_array = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;

template <cell_state State>
void require_type(nb::dlpack::dtype type) {
  if (type != nb::dtype<State>()) throw error("the array is not of the world's type");
}

template <cell_state State>
std::span<const State> states_in(const fixed_array& array) {
  require_type<State>(array.dtype());
  return {static_cast<const State*>(array.data()), array.size()};
}

template <cell_state State>
std::span<State> states_in(const any_array& array) {
  require_type<State>(array.dtype());
  return {static_cast<State*>(array.data()), array.size()};
}

native_world from_array(const any_space& where, int kind, const fixed_array& array, const maybe_object& corners) {
  const std::optional<any_region> part = to_region(corners);
  return with_state(kind, [&]<cell_state State>(std::type_identity<State>) {
    const std::span states = states_in<State>(array);
    return without_python(
        [&] { return native_world{part ? from_states(where, states, *part) : from_states(where, states)}; });
  });
}

void copy_to_array(const native_world& source, const any_array& array, const maybe_object& corners) {
  const std::optional<any_region> part = to_region(corners);
  source.ask([&]<cell_state State>(const world_of<State>& w) {
    part ? copy_states(w, states_in<State>(array), *part) : copy_states(w, states_in<State>(array));
  });
}

void copy_cells_to_array(const native_world& source, nb::handle form, nb::handle cells, const any_array& array) {
  const std::vector<any_cell> asked = cell_form(form).to_cells(cells);
  source.ask([&]<cell_state State>(const world_of<State>& w) {
    if (array.size() != asked.size()) throw error("the array needs a place for each cell");
    std::ranges::copy(states_of(w, asked), states_in<State>(array).begin());
  });
}

/// It is not a `std::pair`, which would be taken for a cell.
template <cell_state State>
struct cell_and_state {
  any_cell first;
  State second;
};

native_world with_states(const native_world& source, nb::handle form, const nb::list& cells, const fixed_array& array) {
  const cell_form converter(form);
  const bool may_be_new = !source.ask([](const auto& w) { return w.topology().is_finite(); });
  std::vector<any_cell> changed;
  for (const nb::handle cell : cells) changed.push_back(may_be_new ? converter.adopt(cell) : converter.to_cell(cell));
  return source.change([&]<cell_state State>(const world_of<State>& w) {
    if (array.size() != changed.size()) throw error("the array needs a state for each cell");
    std::vector<cell_and_state<State>> changes;
    changes.reserve(changed.size());
    for (const State state : states_in<State>(array)) changes.push_back({changed[changes.size()], state});
    return w.with(changes);
  });
}

/// Everywhere, or within a radius of the origin.
template <state_function<any_cell> Function>
native_world from_function(const Function& state, const any_space& where, std::optional<std::int64_t> radius) {
  return without_python([&] { return native_world{radius ? patch(where, *radius, state) : world(where, state)}; });
}

native_world from_callback(const any_space& where, nb::handle form, int kind, const nb::object& function) {
  return with_state(kind, [&]<cell_state State>(std::type_identity<State>) {
    const auto state = [state_of = callback(function), cells = cell_form(form)](const any_cell& cell) {
      return with_python([&] { return nb::cast<State>(state_of.get()(cells.to_object(cell))); });
    };
    return without_python([&] { return native_world{world_of<State>(where, state)}; });
  });
}

native_world empty_world(const any_space& where, int kind) {
  return with_state(kind,
                    [&]<cell_state State>(std::type_identity<State>) { return native_world{world_of<State>(where)}; });
}

native_world converted(const native_world& source, int kind) {
  return with_state(kind, [&]<cell_state State>(std::type_identity<State>) {
    return source.change([](const auto& w) { return as<State>(w); });
  });
}

nb::list drawn_cells(const std::vector<std::string>& rows, const std::optional<std::string>& glyphs) {
  if (!glyphs) return to_list(picture(rows), [](point<2> cell) { return nb::make_tuple(cell[0], cell[1], 1); });
  return to_list(picture(rows, *glyphs),
                 [](const auto& drawn) { return nb::make_tuple(drawn.first[0], drawn.first[1], drawn.second); });
}

}  // namespace

any_world native_world::as_bytes() const {
  return ask([]<cell_state State>(const world_of<State>& w) -> any_world {
    if constexpr (std::floating_point<State>) {
      throw error("this needs a world of bools or integers, and this one has real numbers; convert it with astype");
    } else {
      return w;
    }
  });
}

void bind_making(nb::module_& module, world_class& worlds) {
  nb::class_<soup>(module, "Soup").def(nb::init<double, std::uint64_t>()).def("world", from_function<soup>);
  nb::class_<mixed_soup>(module, "MixedSoup")
      .def(nb::init<const std::vector<double>&, std::uint64_t>())
      .def("world", from_function<mixed_soup>);
  module.def("empty_world", empty_world, in_library());
  module.def("world_from_array", from_array);
  module.def("world_from_callback", from_callback);
  module.def("picture", drawn_cells);
  module.def(
      "parse_display", [](std::string_view text) { return native_world{world_of<bool>(parse_display(text))}; },
      in_library());
  worlds.def("copy_to", copy_to_array)
      .def("copy_cells_to", copy_cells_to_array)
      .def("with_states", with_states)
      .def("converted", converted);
}

void bind_worlds(nb::module_& module) {
  world_class worlds(module, "World");
  bind_making(module, worlds);
  bind_questions(worlds);
  bind_moves(worlds);
  bind_running(worlds);
}

}  // namespace topolife::python
