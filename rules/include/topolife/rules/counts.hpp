#pragma once

#include <initializer_list>
#include <vector>

namespace topolife::rules {

/// A set of neighbour counts: `{2, 3}`, `between(34, 45)`, or a union of those with `|`.
class counts {
 public:
  struct interval {
    int first;
    int last;

    friend bool operator==(const interval&, const interval&) = default;
  };

  counts() = default;
  counts(std::initializer_list<int> numbers) : counts(std::vector(numbers)) {}
  counts(const std::vector<int>& numbers);

  /// Both ends are included. An interval that is inside out is empty, and a negative count is an error.
  explicit counts(interval range);

  bool contains(int count) const;

  /// In ascending order, with gaps between them.
  const std::vector<interval>& intervals() const { return intervals_; }

  friend counts operator|(counts left, const counts& right);
  friend bool operator==(const counts&, const counts&) = default;

 private:
  std::vector<interval> intervals_;
};

inline counts between(int fewest, int most) { return counts(counts::interval{fewest, most}); }

}  // namespace topolife::rules
