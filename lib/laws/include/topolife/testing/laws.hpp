#pragma once

#include <topolife/space.hpp>

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

namespace topolife::testing {

/// Breaking one of the first four, or `readers_agree`, is a failure. The rest are only remarks, unless the caller asks
/// for them.
enum class law : std::uint8_t {
  mutual_links,             ///< A cell is its neighbour's neighbour, as many times.
  nothing_dropped,          ///< Every neighbour is a cell, so `finite` had none to drop.
  pure_function,            ///< The function gives the same answer every time.
  lattice_agrees,           ///< A declared lattice gives the neighbours and weights that the function does.
  no_self_links,            ///< No cell is its own neighbour.
  no_repeats,               ///< No cell has one neighbour twice.
  even_degree,              ///< All cells have equally many neighbours.
  connected,                ///< Links join all the cells of a finite topology.
  distinct_neighbourhoods,  ///< No two cells have the very same neighbours.
  readers_agree,            ///< Readers that come with weights have those by which they read the cell.
  mutual_weights,           ///< A link weighs the same both ways.
};

std::string_view to_string(law which);

struct law_options {
  /// Remarks to treat as failures.
  std::vector<law> require{};
  /// Failures to treat as remarks, such as `mutual_links` on a directed graph.
  std::vector<law> allow{};
  /// How many cells of an infinite topology are visited. A finite one is checked whole.
  std::size_t sample = 2000;
};

struct finding {
  law broken;
  bool is_failure;
  std::string counterexample;
};

/// True when nothing failed. It prints a line for each finding, and says how far it looked.
struct law_report {
  std::vector<finding> findings;
  /// How many cells were checked, and whether they are only part of an infinite topology.
  std::size_t cells_checked = 0;
  bool is_sample = false;

  /// Whether the law was found broken, as a failure or as a remark.
  bool breaks(law which) const;
  explicit operator bool() const;
};

std::ostream& operator<<(std::ostream& out, const law_report& report);

}  // namespace topolife::testing

namespace topolife::detail {

testing::law_report check_laws(const topology_data& topology, const std::optional<any_cell>& start,
                               const testing::law_options& options);

/// Where to start exploring: the topology's origin, or else a default-constructed cell.
template <topology Topology>
any_space with_origin(Topology neighbours_of) {
  any_space erased = space(std::move(neighbours_of));
  const topology_data& known = *access::data(erased);
  if (known.origin || known.numbering) return erased;
  topology_data data = known;
  data.origin = any_cell(cell_of<Topology>{});
  return access::face<any_space>(std::make_shared<const topology_data>(std::move(data)));
}

}  // namespace topolife::detail

namespace topolife::testing {

/// Looks for a counterexample to each law. An infinite topology is sampled outward from its origin, or from a
/// default-constructed cell if it names none.
template <topology Topology>
law_report check_laws(const Topology& neighbours_of, const law_options& options = {}) {
  return detail::check_laws(*detail::access::data(detail::with_origin(neighbours_of)), std::nullopt, options);
}

/// The same, sampling outward from `start`.
template <topology Topology>
law_report check_laws_from(const Topology& neighbours_of, const cell_of<Topology>& start,
                           const law_options& options = {}) {
  return detail::check_laws(*detail::access::data(any_space(neighbours_of)), any_cell(start), options);
}

}  // namespace topolife::testing
