// What can be asked of a topology, and the combinators.
#include "spaces.hpp"

#include <topolife/look_around.hpp>
#include <topolife/topologies.hpp>

#include "module.hpp"

namespace topolife::python {
namespace {

template <std::ranges::input_range Cells>
std::vector<any_cell> as_vector(const Cells& cells) {
  std::vector<any_cell> all;
  for (const any_cell& cell : cells) all.push_back(cell);
  return all;
}

/// Converts a cell, and puts a question about it to the library.
template <std::invocable<const any_cell&> Question>
auto ask_about(nb::handle form, const maybe_object& cell, const Question& question) {
  const any_cell asked = cell_form(form).to_cell(cell.value_or(nb::none()));
  return without_python([&] { return question(asked); });
}

nb::list neighbours_of(const any_space& where, nb::handle form, const maybe_object& cell) {
  return cell_form(form).to_objects(ask_about(form, cell, [&](const any_cell& c) { return as_vector(where(c)); }));
}

nb::list readers_of(const any_space& where, nb::handle form, const maybe_object& cell) {
  const auto readers = [&where](const any_cell& c) { return as_vector(where.readers(c)); };
  return cell_form(form).to_objects(ask_about(form, cell, readers));
}

std::vector<double> weights_of(const any_space& where, nb::handle form, const maybe_object& cell) {
  return ask_about(form, cell, [&where](const any_cell& c) -> std::vector<double> { return where.weights(c); });
}

nb::list outline_of(const any_space& where, nb::handle form, const maybe_object& cell) {
  return to_list(ask_about(form, cell, [&where](const any_cell& c) { return where.outline(c); }),
                 [](const vertex& corner) { return nb::make_tuple(corner.x, corner.y, corner.z); });
}

bool has_cell(const any_space& where, nb::handle form, const maybe_object& cell) {
  return ask_about(form, cell, [&where](const any_cell& c) { return where.contains(c); });
}

std::size_t number_of(const any_space& where, nb::handle form, const maybe_object& cell) {
  return ask_about(form, cell, [&where](const any_cell& c) { return where.number_of(c); });
}

nb::list cells_of(const any_space& where, nb::handle form) {
  constexpr double bytes_of_object = 100;
  const auto count = static_cast<double>(where.cells().size());
  const auto bytes = count * (sizeof(any_cell) + bytes_of_object);
  if (bytes > static_cast<double>(without_python(memory_budget)))
    throw limit_error("a list of all the topology's cells would pass the memory budget");
  return cell_form(form).to_objects(without_python([&] { return as_vector(where.cells()); }));
}

nb::list origins_of(const any_space& where, nb::handle form) {
  const std::optional<any_cell> origin = where.origin();
  return origin ? cell_form(form).to_objects({&*origin, 1}) : nb::list();
}

nb::list near(const any_space& where, nb::handle form, nb::handle cells, std::int64_t radius) {
  const std::vector<any_cell> centre = cell_form(form).to_cells(cells);
  return cell_form(form).to_objects(without_python([&] { return as_vector(cells_near(where, centre, radius)); }));
}

/// As the bytes of three arrays.
nb::tuple links_of(const any_space& where) {
  const flat_links links = without_python([&] { return where.links(); });
  const auto bytes = [](const auto& array) { return nb::bytearray(array.data(), std::span(array).size_bytes()); };
  return nb::make_tuple(bytes(links.starts), bytes(links.neighbours), bytes(links.weights));
}

/// The origin and the length of each axis of a lattice; that of an unbounded one is 0.
std::vector<std::pair<coordinate, coordinate>> axes_of(const any_space& where) {
  std::vector<std::pair<coordinate, coordinate>> axes;
  if (!where.lattice()) return axes;
  for (const axis& along : where.lattice()->axes())
    axes.emplace_back(along.origin, along.ends == gluing::unbounded ? 0 : along.length);
  return axes;
}

any_space finite_part(const any_space& where, nb::handle form, nb::handle cells) {
  const cell_form converter(form);
  std::vector<any_cell> kept;
  for (const nb::handle cell : cells) kept.push_back(converter.adopt(cell));
  return without_python([&] { return finite(kept, where); });
}

any_space quotient_of(const any_space& where, nb::handle form, const nb::object& canonical) {
  const auto map = as_cell_map(canonical, cell_form(form));
  return without_python([&] { return topologies::quotient(where, map); });
}

any_space restricted_by(const any_space& where, nb::handle form, const nb::object& keep) {
  using cell_test = const std::function<bool(const any_cell&)>&;
  const auto test = as_cell_test(keep, cell_form(form));
  return without_python([&] { return topologies::restricted<any_space, cell_test>(where, test); });
}

any_space restricted_to(const any_space& where, const nb::object& corners) {
  const any_region box = to_region(corners).value();
  return without_python([&]() -> any_space { return topologies::restricted(space<any_point>(where), box); });
}

any_space with_more_links(const any_space& where, nb::handle form, nb::handle pairs) {
  const cell_form cells(form);
  std::vector<std::pair<any_cell, any_cell>> extra;
  for (const nb::handle ends : pairs) extra.emplace_back(cells.adopt(ends[0]), cells.adopt(ends[1]));
  return without_python([&] { return topologies::with_links(where, extra); });
}

any_space weighted_by(const any_space& where, nb::handle form, const nb::object& function) {
  const auto weigh = [weigh = callback(function), cells = cell_form(form)](const any_cell& from, const any_cell& to) {
    return with_python([&] { return nb::cast<double>(weigh.get()(cells.to_object(from), cells.to_object(to))); });
  };
  return without_python([&] { return topologies::weighted(where, weigh); });
}

any_space product_of(const any_space& left, const any_space& right, bool is_strong) {
  return is_strong ? topologies::strong_product(left, right) : topologies::product(left, right);
}

}  // namespace

void bind_spaces(nb::module_& module) {
  nb::class_<any_space>(module, "Space")
      .def("is_finite", &any_space::is_finite)
      .def("has_weights", &any_space::has_weights)
      .def("has_faces", [](const any_space& where) { return where.origin() && where.origin()->holds<int>(); })
      .def("name", [](const any_space& where) { return to_text(where.name()); })
      .def("size", [](const any_space& where) { return where.cells().size(); })
      .def("axes", axes_of)
      .def("is_same_lattice", [](const any_space& one,
                                 const any_space& other) { return one.lattice() && one.lattice() == other.lattice(); })
      .def("stencil", [](const any_space& where) { return where.lattice().value().stencil(); })
      .def("origins", origins_of)
      .def("cells", cells_of)
      .def("links", links_of)
      .def("neighbours", neighbours_of)
      .def("readers", readers_of)
      .def("weights", weights_of)
      .def("outline", outline_of)
      .def("contains", has_cell)
      .def("number_of", number_of)
      .def("cells_near", near)
      .def("finite", finite_part)
      .def("quotient", quotient_of)
      .def("restricted_by", restricted_by)
      .def("restricted_to", restricted_to)
      .def("with_links", with_more_links)
      .def("weighted", weighted_by)
      .def("product", product_of, in_library())
      .def(
          "within", [](const any_space& where, int radius) { return topologies::within(where, radius); }, in_library());
  bind_own_spaces(module);
}

}  // namespace topolife::python
