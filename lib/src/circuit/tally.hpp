#pragma once

#include "circuit/circuit.hpp"

#include <concepts>
#include <cstdint>
#include <vector>

namespace topolife::detail {

/// A number at every cell, as a wire for each binary digit from the lowest.
struct tally {
  std::vector<wire> digits{};
  /// Set where the number is too large for `digits`, which then mean nothing.
  wire overflow = low;
  /// The largest that it can be.
  std::int64_t most = 0;

  static tally of(wire bit) { return {{bit}, low, 1}; }
  /// The answer to a question, as side inputs.
  static tally told(circuit& gates, const question& asked, std::size_t most) {
    return {gates.told(asked, digits_in(most)), low, static_cast<std::int64_t>(most)};
  }

  /// The same with `change` applied to each wire.
  template <std::invocable<wire> Change>
  tally mapped(const Change& change) const {
    tally result = *this;
    for (wire& digit : result.digits) digit = change(digit);
    result.overflow = change(overflow);
    return result;
  }
};

/// Adds any number of tallies with as few gates as carry-save addition allows. A rule seldom cares about counts past
/// some size, so only `width` digits are kept.
class adder {
 public:
  adder(circuit& gates, std::size_t width) : gates_(gates), columns_(width) {}

  void add(const tally& term);
  tally total() &&;

 private:
  void push(std::size_t column, wire bit);
  void reduce(std::size_t column);

  circuit& gates_;
  std::vector<std::vector<wire>> columns_;
  wire overflow_ = low;
  std::int64_t most_ = 0;
};

tally select(circuit& gates, wire which, tally yes, tally no);

}  // namespace topolife::detail
