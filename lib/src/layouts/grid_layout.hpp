#pragma once

#include <topolife/lattice.hpp>

#include "circuit/circuit.hpp"
#include "layouts/layout.hpp"

#include <memory>

namespace topolife::detail {

/// How a circuit looks along the axes of a grid.
class grid_view {
 public:
  virtual ~grid_view() = default;

  /// Each cell's view of the one `distance` along an axis.
  virtual wire look(circuit& gates, wire from, std::size_t axis, coordinate distance) const = 0;

  /// Whether a look past the end of this axis gives nothing, even of a sum that reaches back inside.
  virtual bool ends_abruptly(std::size_t axis) const = 0;

  /// Set at the odd cells of a stencil with parity.
  virtual wire parity(circuit& gates) const = 0;
};

/// The layout of a bounded lattice.
class grid_layout : public layout, public grid_view {
 public:
  explicit grid_layout(lattice grid) : grid_(std::move(grid)), extent_(grid_.extent().value_or(any_region{})) {}

  const lattice& grid() const { return grid_; }
  const any_region& extent() const { return extent_; }

  wire parity(circuit& gates) const final;

 private:
  lattice grid_;
  any_region extent_;
};

/// Folded where its halos are a fair share of it, and otherwise flat.
std::shared_ptr<const grid_layout> make_grid_layout(const lattice& grid);

}  // namespace topolife::detail
