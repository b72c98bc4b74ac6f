#include "circuit/tally.hpp"

#include <algorithm>

namespace topolife::detail {

void adder::add(const tally& term) {
  most_ += term.most;
  overflow_ = gates_.either(overflow_, term.overflow);
  for (std::size_t column = 0; column < term.digits.size(); ++column) push(column, term.digits[column]);
}

void adder::push(std::size_t column, wire bit) {
  if (bit == low || (most_ >> column) == 0) return;
  if (column >= columns_.size()) {
    overflow_ = gates_.either(overflow_, bit);
    return;
  }
  columns_[column].push_back(bit);
  if (columns_[column].size() == 3) reduce(column);
}

void adder::reduce(std::size_t column) {
  std::vector<wire>& bits = columns_[column];
  bits.resize(3, low);
  const circuit::sum sum = gates_.add(bits[0], bits[1], bits[2]);
  bits = {sum.ones};
  push(column + 1, sum.twos);
}

tally adder::total() && {
  tally result{.most = most_};
  for (std::size_t column = 0; column < columns_.size() && (most_ >> column) != 0; ++column) {
    reduce(column);
    result.digits.push_back(columns_[column].front());
  }
  result.overflow = overflow_;
  return result;
}

tally select(circuit& gates, wire which, tally yes, tally no) {
  const std::size_t width = std::max(yes.digits.size(), no.digits.size());
  yes.digits.resize(width, low);
  no.digits.resize(width, low);
  tally result{{}, gates.select(which, yes.overflow, no.overflow), std::max(yes.most, no.most)};
  for (std::size_t k = 0; k < width; ++k) result.digits.push_back(gates.select(which, yes.digits[k], no.digits[k]));
  return result;
}

}  // namespace topolife::detail
