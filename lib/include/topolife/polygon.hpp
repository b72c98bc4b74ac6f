#pragma once

#include <vector>

namespace topolife {

/// A corner of a cell's outline. Flat tilings leave `z` at zero.
struct vertex {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const vertex&, const vertex&) = default;
};

/// A cell's outline, corner by corner. It is empty where a topology has no geometry.
using polygon = std::vector<vertex>;

}  // namespace topolife
