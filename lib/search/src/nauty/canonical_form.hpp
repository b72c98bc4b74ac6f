#pragma once

#include <string>
#include <utility>
#include <vector>

namespace topolife::detail {

/// A graph with no loops, repeated edges or directions. Its vertices are numbered from 0.
struct coloured_graph {
  std::vector<std::string> colours;
  std::vector<std::pair<int, int>> edges;
};

/// Equal for two graphs just when renumbering makes one the other.
std::string canonical_form(const coloured_graph& shape);

}  // namespace topolife::detail
