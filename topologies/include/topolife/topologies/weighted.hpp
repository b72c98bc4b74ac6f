#pragma once

#include <topolife/detail/assembled.hpp>
#include <topolife/space.hpp>
#include <topolife/stencil.hpp>

#include <concepts>
#include <memory>
#include <utility>

// Weights for the links of a stencil or a topology. Any that they have already are multiplied.
namespace topolife::detail {

template <class F, class... Arguments>
concept gives_weight = std::convertible_to<std::invoke_result_t<const F&, const Arguments&...>, double>;

/// `(Point offset)` or `(Point cell, Point offset)`, to a number.
template <class F>
concept weighs_offsets =
    (takes<F, 1> || takes<F, 2>) && lattice_point<parameter_of<F, 0>> &&
    (gives_weight<F, parameter_of<F, 0>> || gives_weight<F, parameter_of<F, 0>, parameter_of<F, 0>>);

}  // namespace topolife::detail

namespace topolife::topologies {

/// The stencil in so many dimensions, with the weight `weight_of(offset)` for each offset. Where cells differ, as on
/// many tilings, it may be `weight_of(cell, offset)`, which is asked of the cells of one period.
template <detail::weighs_offsets Function>
stencil weighted(const stencil& neighbours, std::size_t dimensions, Function weight_of) {
  using point_type = detail::parameter_of<Function, 0>;
  const auto erased = [&weight_of]([[maybe_unused]] const any_point& cell, const any_point& offset) {
    if constexpr (detail::takes<Function, 1>) {
      return static_cast<double>(weight_of(point_type(offset)));
    } else {
      return static_cast<double>(weight_of(point_type(cell), point_type(offset)));
    }
  };
  return detail::weighted_stencil(neighbours, dimensions, erased);
}

/// The same in the stencil's own dimensions or, for a ball, in those of the `point<N>` that the function takes.
template <detail::weighs_offsets Function>
stencil weighted(const stencil& neighbours, Function weight_of) {
  return weighted(neighbours, detail::fixed_dimensions<detail::parameter_of<Function, 0>>, std::move(weight_of));
}

/// The topology with the weight `weight_of(cell, neighbour)` for each link, which is then no lattice. If it is finite,
/// that is asked once for each link, and the cells keep their order.
template <topology Topology, detail::gives_weight<cell_of<Topology>, cell_of<Topology>> Function>
space<cell_of<Topology>> weighted(Topology neighbours_of, Function weight_of) {
  using cell = cell_of<Topology>;
  const space<cell> base(std::move(neighbours_of));
  auto weighed = detail::all_of(base);
  const auto links = [base, weight_of = std::move(weight_of)](const cell& c, bool is_backward) {
    detail::link_list<cell> around = detail::linked(base, c, is_backward);
    for (weighted_link<cell>& link : around) {
      const cell& other = link.cell;
      link.weight *= static_cast<double>(is_backward ? weight_of(other, c) : weight_of(c, other));
    }
    return around;
  };
  weighed.link(links, detail::knowledge_of(base));
  weighed.known.has_weights = true;
  if (!base.is_finite()) return weighed;

  detail::topology_data data =
      detail::erase_function(std::make_shared<const detail::assembled<cell>>(std::move(weighed)));
  data.restrict_with_weights_to(detail::access::data(base)->numbering);
  return detail::access::face<space<cell>>(std::make_shared<const detail::topology_data>(std::move(data)));
}

}  // namespace topolife::topologies
