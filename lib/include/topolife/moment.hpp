#pragma once

#include <topolife/neighbourhood.hpp>

#include <cstdint>

namespace topolife {

namespace detail {
/// Throws unless it is from 0 to 1.
void require_probability(double probability);
}  // namespace detail

/// Time and chance, for a rule that takes this as its last parameter. It is a view, valid during the call.
///
/// A draw is a pure function of the rule's seed, the generation, the cell and how many draws came before it in the
/// call. So it is the same on every platform, engine and thread count.
class moment {
 public:
  explicit moment(const detail::surroundings& around) : around_(&around) {}

  /// That of the world being read. Prefer `phase`, which lets the rule keep a period.
  std::int64_t generation() const;

  /// The generation modulo `period`, from 0.
  int phase(std::int64_t period) const;

  /// A draw that is true with this probability. One below 0 or above 1 is an error.
  bool chance(double probability) const;

  /// A draw that is equally likely to be any number from 0 to `count - 1`.
  int pick(int count) const;

 private:
  const detail::surroundings* around_;
};

}  // namespace topolife
