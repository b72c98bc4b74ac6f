// Worlds from worlds.
#include "spaces.hpp"
#include "worlds.hpp"

namespace topolife::python {
namespace {

template <class Step>
native_world through(const native_world& source, const Step& step) {
  return source.change([&step](const auto& w) { return w | step; });
}

native_world turned_by(const native_world& source, int turns, std::optional<std::pair<std::size_t, std::size_t>> axes) {
  return axes ? through(source, turned(turns, axes->first, axes->second)) : through(source, turned(turns));
}

template <cell_state State>
native_world combined_as(const native_world& first, const native_world* second, const callback& function) {
  const auto call = [function](std::same_as<State> auto... states) {
    return with_python([&] { return nb::cast<State>(function.get()(states...)); });
  };
  const auto& one = std::get<world_of<State>>(first.typed);
  return without_python([&] {
    if (second == nullptr) return native_world{one | mapped([call](State state) { return call(state); })};
    const auto& other = std::get<world_of<State>>(second->typed);
    return native_world{combine(one, other, [call](State left, State right) { return call(left, right); })};
  });
}

/// Of one world or two, which are both of the widest integers or of doubles, and so are the results.
native_world combined(const native_world& first, const std::optional<native_world>& second,
                      const nb::object& function) {
  const native_world* const other = second ? &*second : nullptr;
  return std::holds_alternative<world_of<double>>(first.typed)
             ? combined_as<double>(first, other, callback(function))
             : combined_as<std::int64_t>(first, other, callback(function));
}

native_world overlaid(const native_world& below, const native_world& above) {
  return below.change([&above]<cell_state State>(const world_of<State>& w) {
    return overlay(w, std::get<world_of<State>>(above.typed));
  });
}

}  // namespace

void bind_moves(world_class& worlds) {
  worlds.def("moved", [](const native_world& w, nb::handle by) { return through(w, moved(to_point(by))); })
      .def("turned", turned_by)
      .def("mirrored", [](const native_world& w, std::size_t axis) { return through(w, mirrored(axis)); })
      .def("cropped", [](const native_world& w, const nb::object& box) { return through(w, cropped(*to_region(box))); })
      .def("onto", [](const native_world& w, const any_space& where) { return through(w, onto(where)); })
      .def("carried", [](const native_world& w, nb::handle form,
                         const nb::object& map) { return through(w, carried(as_cell_map(map, cell_form(form)))); })
      .def("renumbered",
           [](const native_world& source, std::int64_t generation) {
             return source.change([generation](const auto& w) { return w.renumbered(generation); });
           })
      .def("combined", combined)
      .def("overlaid", overlaid);
}

}  // namespace topolife::python
