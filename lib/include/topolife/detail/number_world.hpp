#pragma once

#include <topolife/number_range.hpp>
#include <topolife/total.hpp>
#include <topolife/world.hpp>

#include <limits>
#include <string>
#include <vector>

// What the display and pictures need of a world whose states lie on a scale.

namespace topolife::detail {

/// A bool, an enum, an integer or a real number.
template <class T>
concept scalar_state = whole_state<T> || std::floating_point<T>;

template <class T>
concept not_a_scalar_state = cell_state<T> && !scalar_state<T>;

/// A short text that is read back as the same number.
std::string spell_float(float number);
std::string spell_float(double number);
std::string spell_float(long double number);

template <scalar_state State>
std::string spell_number(State number) {
  if constexpr (std::floating_point<State>) {
    return spell_float(number);
  } else if constexpr (std::is_signed_v<integer_of<State>>) {
    return std::to_string(static_cast<long long>(number));
  } else {
    return std::to_string(static_cast<unsigned long long>(number));
  }
}

using state_speller = std::string (*)(const void* state);

struct number_type {
  const state_type& state;
  void (*to_reals)(const void* states, std::span<double> reals);
  state_speller spell;
  std::string (*spell_total)(const world_data& world);
};

template <scalar_state State>
struct number_functions {
  static void to_reals(const void* states, std::span<double> reals) {
    for (std::size_t k = 0; k < reals.size(); ++k) reals[k] = static_cast<double>(static_cast<const State*>(states)[k]);
  }

  static std::string spell(const void* state) { return spell_number(*static_cast<const State*>(state)); }

  static std::string spell_total(const world_data& data) {
    using term = std::conditional_t<std::is_enum_v<State>, state_as<std::int64_t>, std::identity>;
    return spell_number(total(access::face<world<any_cell, State>>(data), term{}));
  }
};

template <scalar_state State>
const number_type& number_type_of() {
  using functions = number_functions<State>;
  static const number_type type{state_type_of<State>(), functions::to_reals, functions::spell, functions::spell_total};
  return type;
}

extern template const number_type& number_type_of<any_state>();

/// A world of numbers with its types erased. Unlike an `any_world`, it is not limited to bytes.
struct number_world {
  world_data data;
  const number_type* type;

  template <regular_cell Cell, scalar_state State>
  number_world(const world<Cell, State>& w)
      : data(access::data(w)), type(&number_type_of<std::conditional_t<byte_state<State>, any_state, State>>()) {}
};

std::vector<double> reals_at(const number_world& world, std::span<const any_cell> cells);
/// In reading order. A point that is no cell gives zero.
std::vector<double> reals_in(const number_world& world, const any_region& window);
double real_background(const number_world& world);

/// "{a: 0.5, b: -1}", of the cells that differ from the background.
std::string list_values(const world_data& world, const state_type& type, state_speller spell);

/// From the least to the greatest of some finite numbers.
struct number_span {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  /// One that is not finite is passed over.
  void include(double number) {
    if (__builtin_isfinite(number) == 0) return;
    low = number < low ? number : low;
    high = number > high ? number : high;
  }

  /// How far along it a finite number is, from 0 to 1.
  double share_of(double number) const;
};

/// Throws unless the ends that are given are finite and in order.
void require_range(const number_range& asked);

/// The ends that are asked for, and otherwise those that were found. A single number is set against zero.
number_span scale_for(const number_range& asked, number_span found);

}  // namespace topolife::detail
