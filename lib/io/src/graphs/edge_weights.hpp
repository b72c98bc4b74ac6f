#pragma once

#include <topolife/detail/hash_index.hpp>
#include <topolife/space.hpp>

namespace topolife::detail {

/// The weights that a file gives to links, by the numbers of their nodes.
class edge_weights {
 public:
  /// The weight that the link has, which is this one unless it had one already.
  double insert(int from, int to, double weight);

  /// The same graph with these weights. Its cells must have those numbers, and each of its links a weight.
  any_space given_to(const any_space& graph) const;

 private:
  static constexpr const char* purpose = "the weights of the graph's edges";

  budgeted_vector<std::pair<int, int>> links_{purpose};
  budgeted_vector<double> weights_{purpose};
  hash_index index_{purpose};
};

}  // namespace topolife::detail
