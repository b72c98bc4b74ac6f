#pragma once

#include <topolife/error.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

namespace topolife {

/// What a cell can hold: a number, an enum, or a struct of such things that has `==`. `State{}` is empty.
template <class T>
concept cell_state = std::regular<T> && std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t);

/// A state as the fast engines hold it, and as `any_world` shows it.
using any_state = std::uint8_t;

namespace detail {

inline constexpr int max_states = 256;

/// Held as a byte for as long as it is from 0 to 255.
template <class T>
concept whole_state = cell_state<T> && (std::integral<T> || std::is_enum_v<T>) && sizeof(T) <= sizeof(long long);

/// The integer that stands for a whole state.
template <whole_state State>
using integer_of =
    typename std::conditional_t<std::is_enum_v<State>, std::underlying_type<State>, std::type_identity<State>>::type;

/// Always held as a byte.
template <class T>
concept byte_state = whole_state<T> && sizeof(T) == 1 && std::is_unsigned_v<integer_of<T>>;

/// A loop that the compiler vectorises, as it does not `std::max_element`.
inline any_state highest_of(std::span<const any_state> states) {
  any_state highest = 0;
  for (const any_state state : states) highest = state > highest ? state : highest;
  return highest;
}

/// A state is not from 0 to 255. Where its type can hold it, whoever catches this goes on with wider cells.
class beyond_bytes : public error {
 public:
  using error::error;
};

[[noreturn]] void refuse_state(long long value);
[[noreturn]] void refuse_real_state(double value);
[[noreturn]] void refuse_narrowing(std::string_view what, long long value);
[[noreturn]] void refuse_misfit(long double value);

template <whole_state State>
constexpr any_state erase_state(State state) {
  const auto value = static_cast<long long>(state);
  if (value < 0 || value >= max_states) refuse_state(value);
  return static_cast<any_state>(value);
}

/// A conversion that could cut a value short. That to `bool` only asks whether it is zero.
template <class From, class To>
concept checked_conversion =
    whole_state<To> && !std::same_as<To, bool> && (whole_state<From> || std::floating_point<From>);

/// A value that is meant as a `State`. One that does not fit is an error, where a conversion would have cut it short.
template <whole_state State, class Value>
constexpr any_state erase_as(const Value& value) {
  if constexpr (!checked_conversion<Value, State>) {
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

/// Whether a conversion loses no more than a fraction.
template <cell_state State, class Value>
constexpr bool fits(const Value& value) {
  if constexpr (!checked_conversion<Value, State>) {
    return true;
  } else if constexpr (std::floating_point<Value>) {
    using limits = std::numeric_limits<integer_of<State>>;
    constexpr auto half = (limits::max() / 2) + 1;  // A power of two, and so exact as a real.
    constexpr Value end = static_cast<Value>(half) * 2;
    constexpr auto lowest = static_cast<Value>(limits::min());
    return (value >= lowest || value > lowest - 1) && value < end;
  } else {
    const auto given = +static_cast<integer_of<Value>>(value);
    const auto held = +static_cast<integer_of<State>>(given);
    return static_cast<decltype(given)>(held) == given && (held > 0) == (given > 0);
  }
}

/// The same as `erase_as`, over the whole range of the type.
template <cell_state State, class Value>
constexpr State checked(const Value& value) {
  if constexpr (byte_state<State>) {
    return static_cast<State>(erase_as<State>(value));
  } else {
    if constexpr (checked_conversion<Value, State>) {
      if (!fits<State>(value)) refuse_misfit(static_cast<long double>(value));
    }
    return static_cast<State>(value);
  }
}

template <whole_state State>
struct checked_argument {
  State value{};

  checked_argument() = default;
  template <std::convertible_to<State> Value>
  checked_argument(const Value& given) : value(checked<State>(given)) {}
  operator State() const { return value; }
};

template <cell_state State>
struct argument_for : std::type_identity<State> {};
template <whole_state State>
struct argument_for<State> : std::type_identity<checked_argument<State>> {};

/// A parameter that takes whatever converts to a `State`, and checks that it fits.
template <cell_state State>
using state_argument = typename argument_for<State>::type;

}  // namespace detail

}  // namespace topolife
