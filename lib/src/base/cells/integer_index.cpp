#include <topolife/detail/integer_index.hpp>

namespace topolife::detail {

integer_index::number integer_index::find_or_add(std::uint64_t value) {
  const auto next = static_cast<number>(size());
  if (value < small_) {
    if (value >= by_value_.size()) by_value_.resize(std::min<std::size_t>(2 * (value + 1), small_), absent);
    values_.push_back(value);
    return by_value_[value] = next;
  }
  const auto is_wanted = [&](number record) { return values_[large_[record]] == value; };
  const auto append = [&] {
    values_.push_back(value);
    large_.push_back(next);
  };
  const number record = by_hash_.find_or_add(hash_index::shorten(value), is_wanted, append);
  return large_[record];
}

std::optional<integer_index::number> integer_index::find(const any_cell& cell) const {
  if (size() == 0 || cell_access::type(cell) != cell_access::type((*this)[0])) return std::nullopt;
  const std::uint64_t value = to_value_(cell);
  if (value < by_value_.size()) return by_value_[value] != absent ? std::optional(by_value_[value]) : std::nullopt;
  const auto record =
      by_hash_.find(hash_index::shorten(value), [&](number known) { return values_[large_[known]] == value; });
  return record ? std::optional(large_[*record]) : std::nullopt;
}

}  // namespace topolife::detail
