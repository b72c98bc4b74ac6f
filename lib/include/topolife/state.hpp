#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>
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
[[noreturn]] void refuse_real_state(double value);

template <cell_state State>
constexpr any_state erase_state(State state) {
  const auto value = static_cast<long long>(state);
  if (value < 0 || value >= max_states) refuse_state(value);
  return static_cast<any_state>(value);
}

[[noreturn]] void refuse_narrowing(std::string_view what, long long value);

/// A value that is meant as a `State`. One that does not fit is an error, where a conversion would have cut it short.
template <cell_state State, class Value>
constexpr any_state erase_as(const Value& value) {
  if constexpr (std::same_as<State, bool> || !(cell_state<Value> || std::floating_point<Value>)) {
    return erase_state(static_cast<State>(value));
  } else if constexpr (std::floating_point<Value>) {
    const bool is_in_range = value > -1 && value < max_states;
    if (!is_in_range) refuse_real_state(static_cast<double>(value));
    return erase_as<State>(static_cast<int>(value));
  } else {
    const any_state state = erase_state(value);
    const long long number = state;
    if (static_cast<long long>(static_cast<State>(state)) != number) refuse_narrowing("state", number);
    return state;
  }
}

/// A parameter that takes whatever converts to a `State`, and checks that it fits.
template <cell_state State>
struct state_argument {
  any_state erased = 0;

  state_argument() = default;
  template <std::convertible_to<State> Value>
  state_argument(const Value& value) : erased(erase_as<State>(value)) {}
};

}  // namespace detail
}  // namespace topolife
