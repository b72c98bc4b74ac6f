#pragma once

#include <topolife/detail/topology_data.hpp>

#include "base/text/message.hpp"

#include <optional>
#include <vector>

namespace topolife::detail {

/// Every cell of a finite topology that has at most `most`. Otherwise that many, breadth first from `start` or the
/// origin.
std::vector<any_cell> sample_cells(const topology_data& topology, std::size_t most,
                                   const std::optional<any_cell>& start = std::nullopt);

/// The neighbours that a relation gives, in a fixed order, so that two multisets can be compared.
std::vector<any_cell> sorted(const cell_relation& relation, const any_cell& cell);

/// "{a, b, c}".
template <message_part Item>
std::string list_of(const std::vector<Item>& items) {
  return '{' + joined(items, ", ") + '}';
}

}  // namespace topolife::detail
