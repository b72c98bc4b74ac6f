#pragma once

#include <topolife/detail/numbering.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace topolife::detail {

/// Sets of numbers that can be joined: union-find.
class disjoint_sets {
 public:
  /// Each number is alone.
  explicit disjoint_sets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  /// The numbers of some cells, joined where one is a neighbour of the other.
  disjoint_sets(const cell_index& cells, const cell_relation& neighbours) : disjoint_sets(cells.size()) {
    std::vector<any_cell> around;
    for (std::size_t number = 0; number < cells.size(); ++number) {
      neighbours(cells[number], around);
      for (const any_cell& other : around) {
        if (const auto found = cells.find(other)) join(number, *found);
      }
    }
  }

  /// The lowest number of its set.
  std::size_t root_of(std::size_t number) {
    for (; parents_[number] != number; number = parents_[number]) parents_[number] = parents_[parents_[number]];
    return number;
  }

  void join(std::size_t one, std::size_t other) {
    one = root_of(one);
    other = root_of(other);
    parents_[std::max(one, other)] = std::min(one, other);
  }

  /// In the order of their lowest numbers.
  std::vector<std::vector<std::size_t>> sets() {
    std::vector<std::vector<std::size_t>> all;
    std::vector<std::size_t> set_of(parents_.size());
    for (std::size_t number = 0; number < parents_.size(); ++number) {
      const std::size_t root = root_of(number);
      if (root == number) {
        set_of[root] = all.size();
        all.emplace_back();
      }
      all[set_of[root]].push_back(number);
    }
    return all;
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace topolife::detail
