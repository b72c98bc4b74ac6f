#pragma once

#include <concepts>
#include <cstdint>

// Division that rounds one way whatever the sign. Divisors are positive.
namespace topolife::detail {

constexpr std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
  return (value / divisor) - (value % divisor < 0 ? 1 : 0);
}

constexpr std::int64_t floor_mod(std::int64_t value, std::int64_t divisor) {
  return value - (floor_div(value, divisor) * divisor);
}

/// `value` must not be negative.
template <std::integral Integer>
constexpr Integer ceil_div(Integer value, Integer divisor) {
  return (value + divisor - 1) / divisor;
}

template <std::integral Integer>
constexpr Integer round_up(Integer value, Integer step) {
  return ceil_div(value, step) * step;
}

}  // namespace topolife::detail
