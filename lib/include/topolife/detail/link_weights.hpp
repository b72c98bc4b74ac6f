#pragma once

#include <topolife/cell.hpp>
#include <topolife/memory.hpp>

#include <functional>
#include <span>
#include <vector>

namespace topolife::detail {

/// Replaces the contents of the two lists with cells related to the first argument, and the weight of each link.
using weighted_relation = std::function<void(const any_cell&, std::vector<any_cell>&, std::vector<double>&)>;

[[noreturn]] void refuse_weight(const any_cell& from, const any_cell& to, double weight);

/// A weight, or a sum of weights, as so many links. Throws unless it is whole and fits.
int as_links(double weight);

/// The weights of a finite topology's links, in the order of its `link_table`.
class link_weights {
 public:
  /// Those of the next slot.
  void append(std::span<const double> weights) {
    weights_.insert(weights_.end(), weights.begin(), weights.end());
    starts_.push_back(weights_.size());
  }

  std::span<const double> from(std::size_t slot) const {
    return all().subspan(starts_[slot], starts_[slot + 1] - starts_[slot]);
  }
  std::span<const double> all() const { return weights_; }

 private:
  static constexpr const char* purpose = "the weights of the topology's links";

  budgeted_vector<double> weights_{purpose};
  budgeted_vector<std::size_t> starts_{purpose, 1};
};

}  // namespace topolife::detail
