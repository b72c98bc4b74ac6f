#pragma once

#include <topolife/memory.hpp>

#include <span>
#include <utility>

namespace topolife::detail {

/// Lists of numbers, packed end to end.
class number_lists {
 public:
  /// List `k` has each `value` for which (k, value) is among the pairs, in ascending order. With `both_ways`,
  /// a pair also stands for its reverse.
  number_lists(std::size_t count, std::span<const std::pair<int, int>> pairs, bool both_ways = false);

  /// The same lists with each value once.
  number_lists without_repeats() &&;

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const int> operator[](int list) const {
    const auto k = static_cast<std::size_t>(list);
    return std::span(values_).subspan(starts_[k], starts_[k + 1] - starts_[k]);
  }

 private:
  static constexpr const char* purpose = "the topology's links";

  budgeted_vector<std::size_t> starts_;
  budgeted_vector<int> values_;
};

}  // namespace topolife::detail
