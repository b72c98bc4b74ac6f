#include "base/cells/number_lists.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace topolife::detail {

number_lists::number_lists(std::size_t count, std::span<const std::pair<int, int>> pairs, bool both_ways)
    : starts_(purpose, count + 1), values_(purpose, pairs.size() * (both_ways ? 2 : 1)) {
  const auto for_each_entry = [&](const auto& visit) {
    // Lists are filled from their ends, so going backward keeps whatever order the pairs already have.
    for (const auto& [list, value] : std::views::reverse(pairs)) {
      visit(static_cast<std::size_t>(list), value);
      if (both_ways) visit(static_cast<std::size_t>(value), list);
    }
  };
  // A counting sort: each start is first moved to its list's end, and comes back as the list is filled.
  for_each_entry([this](std::size_t list, int /*value*/) { ++starts_[list]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for_each_entry([this](std::size_t list, int value) { values_[--starts_[list]] = value; });

  for (std::size_t list = 0; list < count; ++list) {
    const std::span values(values_.data() + starts_[list], values_.data() + starts_[list + 1]);
    if (!std::ranges::is_sorted(values)) std::ranges::sort(values);
  }
}

number_lists number_lists::without_repeats() && {
  std::size_t kept = 0;
  for (std::size_t list = 0; list < size(); ++list) {
    const std::span<const int> values = (*this)[static_cast<int>(list)];
    starts_[list] = kept;
    for (const int value : values) {
      if (kept == starts_[list] || values_[kept - 1] != value) values_[kept++] = value;
    }
  }
  starts_.back() = kept;
  return std::move(*this);
}

}  // namespace topolife::detail
