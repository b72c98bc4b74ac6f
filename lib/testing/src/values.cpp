#include <topolife/testing/values.hpp>

#include "base/text/message.hpp"

#include <algorithm>
#include <cmath>

namespace topolife::detail {

bool are_near(long double one, long double other, double tolerance) {
  if (!std::isfinite(one) || !std::isfinite(other)) return false;
  return std::abs(one - other) <= tolerance * std::max({1.0L, std::abs(one), std::abs(other)});
}

std::string spell_bytes(const void* state, std::size_t size) {
  constexpr std::string_view digits = "0123456789abcdef";
  const auto in_hex = [digits](any_state byte) { return concat(digits[byte / 16], digits[byte % 16]); };
  return '<' + joined(std::span(static_cast<const any_state*>(state), size), " ", in_hex) + '>';
}

void state_source::choose_among(std::vector<any_value> list) {
  if (list.empty()) fail("the list of states to draw from is empty");
  const auto places = rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, list.size()));
  states_ = rc::gen::map(places, [list = std::move(list)](std::size_t place) { return list[place]; });
}

}  // namespace topolife::detail
