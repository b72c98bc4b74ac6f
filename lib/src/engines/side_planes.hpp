#pragma once

#include <topolife/detail/topology_data.hpp>

#include "circuit/netlist.hpp"

namespace topolife::detail {

/// A circuit's side inputs, in the layout of a finite topology. Counts of neighbours are left null, for the stepper to
/// supply.
class side_planes {
 public:
  side_planes(const topology_ptr& topology, std::span<const side_input> wanted);

  plane_list starts() const { return starts_; }

 private:
  planes fixed_;
  std::vector<const word*> starts_;
};

}  // namespace topolife::detail
