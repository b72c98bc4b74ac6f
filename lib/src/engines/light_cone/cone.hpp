#pragma once

#include <topolife/detail/ball.hpp>
#include <topolife/detail/topology_data.hpp>

namespace topolife::detail {

inline constexpr const char* for_light_cone = "the light cone";

/// The cells within some number of links of the first few, nearest first, and the links among them.
class cone {
 public:
  cone(const topology_data& topology, std::span<const any_cell> apex, std::int64_t depth) {
    for (const any_cell& cell : apex) cells_.insert(cell);
    std::vector<any_cell> around;
    std::vector<double> weights;
    const auto explore = [&](std::size_t from) {
      topology.links_of(cells_[from], around, weights);
      weights_.insert(weights_.end(), weights.begin(), weights.end());
      for (const any_cell& other : around) links_.push_back(cells_.insert(other));
      first_link_.push_back(links_.size());
    };
    within_ = walk_outward(cells_, 0, explore, depth);
  }

  /// The cells at most `distance` links from the apex.
  std::span<const any_cell> within(std::int64_t distance) const {
    return cells_.cells().first(within_[std::min(static_cast<std::size_t>(distance), within_.size() - 1)]);
  }

  std::span<const cell_index::number> links_of(std::size_t index) const {
    return std::span(links_).subspan(first_link_[index], first_link_[index + 1] - first_link_[index]);
  }

  /// None if the topology has none.
  std::span<const double> weights_of(std::size_t index) const {
    if (weights_.empty()) return {};
    return std::span(weights_).subspan(first_link_[index], links_of(index).size());
  }

  std::size_t index_of(const any_cell& cell) const { return *cells_.find(cell); }

 private:
  cell_index cells_{for_light_cone};
  std::vector<std::size_t> within_;
  budgeted_vector<cell_index::number> links_{for_light_cone};
  budgeted_vector<double> weights_{for_light_cone};
  budgeted_vector<std::size_t> first_link_{for_light_cone, 1};
};

}  // namespace topolife::detail
