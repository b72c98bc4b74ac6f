#include <topolife/rules/counts.hpp>

#include "base/text/message.hpp"

#include <algorithm>

namespace topolife::rules {

counts::counts(const std::vector<int>& numbers) {
  for (const int number : numbers) *this = std::move(*this) | between(number, number);
}

counts::counts(interval range) {
  if (range.first < 0) detail::fail("a cell cannot have ", range.first, " neighbours");
  if (range.first <= range.last) intervals_.push_back(range);
}

bool counts::contains(int count) const {
  const auto candidate = std::ranges::lower_bound(intervals_, count, {}, &interval::last);
  return candidate != intervals_.end() && candidate->first <= count;
}

counts operator|(counts left, const counts& right) {
  std::vector<counts::interval>& all = left.intervals_;
  for (counts::interval added : right.intervals_) {
    const auto first = std::ranges::lower_bound(all, added.first - 1, {}, &counts::interval::last);
    auto end = first;
    for (; end != all.end() && end->first - 1 <= added.last; ++end) {
      added = {std::min(added.first, end->first), std::max(added.last, end->last)};
    }
    all.insert(all.erase(first, end), added);
  }
  return left;
}

}  // namespace topolife::rules
