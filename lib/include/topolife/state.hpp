#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>

namespace topolife {

/// `bool`, or an enum or integer whose values are below 256 and whose zero is "empty".
template <class T>
concept cell_state = std::integral<T> || std::is_enum_v<T>;

/// A state as the engines hold it, and as `any_world` shows it.
using any_state = std::uint8_t;

namespace detail {

inline constexpr int max_states = 256;

/// A loop that the compiler vectorises, as it does not `std::max_element`.
inline any_state highest_of(std::span<const any_state> states) {
  any_state highest = 0;
  for (const any_state state : states) highest = state > highest ? state : highest;
  return highest;
}

[[noreturn]] void refuse_state(long long value);

template <cell_state State>
constexpr any_state erase_state(State state) {
  const auto value = static_cast<long long>(state);
  if (value < 0 || value >= max_states) refuse_state(value);
  return static_cast<any_state>(value);
}

}  // namespace detail
}  // namespace topolife
