// The bundled stencils and topologies.
#include <topolife/topologies.hpp>

#include "cells.hpp"
#include "module.hpp"
#include "spaces.hpp"

namespace topolife::python {
namespace {

topologies::across across_of(bool corners) { return corners ? topologies::across::corners : topologies::across::edges; }

axis to_axis(nb::handle given) {
  axis made{.ends = static_cast<gluing>(nb::cast<int>(given.attr("_gluing"))),
            .length = to_point(nb::make_tuple(given.attr("length")))[0]};
  if (const coordinate first = to_point(nb::make_tuple(given.attr("origin")))[0]; first != 0) made = made.from(first);
  for (const nb::handle other : given.attr("flips")) made = made.flipping(nb::cast<std::size_t>(other));
  for (const nb::handle shift : given.attr("shifts"))
    made = made.shifting(nb::cast<std::size_t>(shift[0]), to_point(shift)[1]);
  return made;
}

any_space make_grid(nb::handle axes, const stencil& neighbours) {
  std::vector<axis> all;
  for (const nb::handle one : axes) all.push_back(to_axis(one));
  return without_python([&]() -> any_space { return topologies::grid(all, neighbours); });
}

using surface_maker = space<point<2>> (*)(point<2>, const stencil&);

void bind_surface(nb::module_& module, const char* name, surface_maker make) {
  const auto of_size = [make](coordinate width, coordinate height, const stencil& neighbours) -> any_space {
    return make({width, height}, neighbours);
  };
  module.def(name, of_size, in_library());
}

any_space make_mesh(nb::handle corners, const std::vector<std::vector<int>>& faces, bool across_corners) {
  const polygon vertices = to_polygon(corners);
  return without_python([&]() -> any_space { return topologies::mesh(vertices, faces, across_of(across_corners)); });
}

stencil listed_stencil(nb::handle offsets) {
  std::vector<any_point> list;
  for (const nb::handle offset : offsets) list.push_back(to_point(offset));
  return topologies::offsets(std::move(list));
}

stencil weighted_stencil(const stencil& plain, std::size_t dimensions, const nb::callable& weigh) {
  return without_python([&] {
    return topologies::weighted(plain, dimensions, [&weigh](const any_point& cell, const any_point& offset) {
      return with_python([&] { return nb::cast<double>(weigh(to_tuple(cell), to_tuple(offset))); });
    });
  });
}

stencil periodic_stencil(nb::handle period, const any_space& function) {
  const any_point repeat = to_point(period);
  return without_python([&] { return topologies::periodic(repeat, space<any_point>(function)); });
}

nb::list offsets_of(const stencil& neighbours, std::size_t dimensions, const maybe_object& cell) {
  const std::size_t number = cell ? neighbours.class_of(to_point(*cell)) : 0;
  const auto offsets = without_python([&] { return neighbours.offsets_of_class(dimensions, number); });
  const std::span<const double> weights = neighbours.weights_of_class(number);
  nb::list links;
  for (std::size_t k = 0; k < offsets.size(); ++k)
    links.append(nb::make_tuple(to_tuple(offsets[k]), weights.empty() ? 1 : weights[k]));
  return links;
}

}  // namespace

void bind_stencils(nb::module_& module) {
  nb::class_<stencil>(module, "Stencil")
      .def("dimensions", &stencil::dimensions)
      .def("reach", &stencil::reach)
      .def("period", &stencil::period)
      .def("links", offsets_of)
      .def("equals", [](const stencil& one, const stencil& other) { return one == other; });

  module.def("moore", [](int radius) { return topologies::moore(radius); });
  module.def("von_neumann", [](int radius) { return topologies::von_neumann(radius); });
  module.def("circular", [](int radius) { return topologies::circular(radius); });
  module.def("hexagonal", []() -> stencil { return topologies::hexagonal; });
  module.def("hexagonal_rows", []() -> stencil { return topologies::hexagonal_rows; });
  module.def("triangular", []() -> stencil { return topologies::triangular; });
  module.def("triangular_edges", []() -> stencil { return topologies::triangular_edges; });
  module.def("offsets", listed_stencil);
  module.def("weighted_stencil", weighted_stencil);
  module.def("periodic", periodic_stencil);
  module.def(
      "tiling", [](std::string_view name, bool corners) { return topologies::tiling(name, across_of(corners)); },
      in_library());
  module.def("tiling_names", [] {
    return to_list(topologies::tiling_names(),
                   [](const topologies::tiling_name& name) { return std::pair(name.figure, name.common); });
  });
}

void bind_shapes(nb::module_& module) {
  module.def("grid", make_grid);
  bind_surface(module, "cylinder", topologies::cylinder);
  bind_surface(module, "moebius", topologies::moebius);
  bind_surface(module, "klein", topologies::klein);
  bind_surface(module, "projective", topologies::projective);
  const auto sphere = [](coordinate side, const stencil& around) -> any_space {
    return topologies::sphere(side, around);
  };
  module.def("sphere", sphere, in_library());
  const auto shifted = [](coordinate width, coordinate height, coordinate right, coordinate down,
                          const stencil& neighbours) -> any_space {
    return topologies::shifted_torus({width, height}, {right, down}, neighbours);
  };
  module.def("shifted_torus", shifted, in_library());

  module.def("mesh", make_mesh);
  module.def("geodesic", [](int n) -> any_space { return topologies::geodesic(n); }, in_library());
  const auto penrose = [](int times, bool corners) -> any_space {
    return topologies::penrose(times, across_of(corners));
  };
  module.def("penrose", penrose, in_library());
  module.def("hyperbolic", [](int p, int q) -> any_space { return topologies::hyperbolic(p, q); }, in_library());
}

}  // namespace topolife::python
