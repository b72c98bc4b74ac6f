#pragma once

#include <topolife/topologies/mesh.hpp>

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace topolife::detail {

/// Lists of numbers, packed end to end.
class number_lists {
 public:
  /// List `k` has each `value` for which (k, value) is among the pairs, once and in ascending order.
  number_lists(std::size_t count, std::vector<std::pair<int, int>> pairs);

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const int> operator[](int list) const {
    const auto k = static_cast<std::size_t>(list);
    return std::span(values_).subspan(starts_[k], starts_[k + 1] - starts_[k]);
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<int> values_;
};

/// The topology whose cell `k` has the neighbours in list `k`.
space<int> numbered_tiles(number_lists neighbours, std::function<polygon(int, std::span<const int>)> outline,
                          std::string name);

/// The faces that edges join to `first`, in their order.
std::vector<std::vector<int>> joined_to(std::size_t first, std::vector<std::vector<int>> faces);

/// The name says how to make it again, with "corners " in front if that is what neighbours share.
space<int> faces_topology(std::vector<vertex> vertices, std::vector<std::vector<int>> faces, topologies::across shared,
                          const std::string& name);

}  // namespace topolife::detail
