#pragma once

#include <topolife/space.hpp>
#include <topolife/stencil.hpp>

namespace topolife {
namespace detail {

template <class T>
concept topology_of_points = topology<T> && lattice_point<cell_of<T>>;

stencil sample_stencil(const any_point& period, const topology_data& function);

}  // namespace detail

namespace topologies {

/// The stencil of a function whose links repeat every `period[k]` cells along axis k, so that it runs on the lattice
/// engines and takes any gluing that fits. It keeps the function's weights and `outline`. Throws if a few further
/// periods differ.
template <detail::topology_of_points Topology>
stencil periodic(const cell_of<Topology>& period, Topology neighbours_of) {
  return detail::sample_stencil(period,
                                detail::erase_function(std::make_shared<const Topology>(std::move(neighbours_of))));
}

}  // namespace topologies
}  // namespace topolife
