#pragma once

#include <topolife/lattice.hpp>

#include "circuit/grid_view.hpp"
#include "layouts/layout.hpp"

namespace topolife::detail {

/// The layout of a bounded lattice.
class grid_layout : public layout, public grid_view {
 public:
  explicit grid_layout(lattice grid) : grid_(std::move(grid)), extent_(grid_.extent().value_or(any_region{})) {}

  const lattice& grid() const { return grid_; }
  const any_region& extent() const { return extent_; }

 private:
  lattice grid_;
  any_region extent_;
};

}  // namespace topolife::detail
