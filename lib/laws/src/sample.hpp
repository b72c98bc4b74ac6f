#pragma once

#include <topolife/detail/topology_data.hpp>
#include <topolife/detail/value_data.hpp>

#include "base/text/message.hpp"

#include <optional>
#include <vector>

namespace topolife::detail {

/// Every cell of a finite topology that has at most `most`. Otherwise that many, breadth first from `start` or the
/// origin.
std::vector<any_cell> sample_cells(const topology_data& topology, std::size_t most,
                                   const std::optional<any_cell>& start = std::nullopt);

any_value background_value(const world_data& w, const state_type& type);

/// The neighbours that a relation gives, in a fixed order, so that two multisets can be compared.
std::vector<any_cell> sorted(const cell_relation& relation, const any_cell& cell);

/// Each cell once and in that order, with the sum of the weights of the links to it. A link without one weighs 1.
class link_totals {
 public:
  link_totals(const std::vector<any_cell>& cells, const std::vector<double>& weights);

  /// Of a cell's neighbours.
  static link_totals around(const topology_data& topology, const any_cell& cell);

  const std::vector<weighted_link<any_cell>>& links() const { return links_; }

  /// Zero for a cell that is not among them.
  double to(const any_cell& cell) const;

  /// To within rounding.
  bool is_like(const link_totals& other) const;

  /// "{a, b * 2}".
  friend std::string to_string(const link_totals& totals);

 private:
  std::vector<weighted_link<any_cell>> links_;
};

/// Whether two sums of weights differ by no more than rounding.
bool weigh_alike(double one, double other);

/// "{a, b, c}".
template <message_part Item>
std::string list_of(const std::vector<Item>& items) {
  return '{' + joined(items, ", ") + '}';
}

}  // namespace topolife::detail
