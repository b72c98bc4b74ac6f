#pragma once

#include <topolife/point.hpp>
#include <topolife/state.hpp>

#include <cstdint>
#include <vector>

namespace topolife::detail {

/// A rule of the plane as a decision tree whose equal branches are shared. It asks for the state at each of a few
/// offsets, always in the same order. That holds rules whose full table would have billions of entries.
struct rule_diagram {
  int states = 2;
  /// Each is within one step of the cell, and one of them is the cell itself.
  std::vector<point<2>> order;
  /// A node is a run of entries, one for each answer. An entry is where the next node starts or, after the last
  /// question, the next state.
  std::vector<std::uint32_t> entries;
  std::uint32_t root = 0;
};

}  // namespace topolife::detail
