#pragma once

#include <topolife/cell.hpp>

namespace topolife {

/// A neighbour, and how much it counts for. The weight may be any finite number, and 0 means that there is no link.
template <regular_cell Cell>
struct weighted_link {
  Cell cell;
  double weight = 1;

  friend bool operator==(const weighted_link&, const weighted_link&) = default;
};

}  // namespace topolife
