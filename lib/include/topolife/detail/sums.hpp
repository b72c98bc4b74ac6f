#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <type_traits>

// The arithmetic of `neighbourhood::sum` and `total`.

namespace topolife::detail {

/// Told by its members, since <complex> is slow to compile.
template <class T>
concept complex_number = std::floating_point<typename T::value_type> && requires(const T& number) {
  number.real();
  number.imag();
};

/// What `+` gives for two values of `f`, so that small integers add up as `int`.
template <class F, class State>
using sum_of = std::remove_cvref_t<decltype(std::declval<std::invoke_result_t<const F&, const State&>>() +
                                            std::declval<std::invoke_result_t<const F&, const State&>>())>;

/// A function of a state, or a pointer to a member of one, whose values can be added.
template <class F, class State>
concept summand = std::default_initializable<sum_of<F, State>>;

/// The term that is the state as another type of number.
template <class Number>
struct state_as {
  Number operator()(const auto& state) const { return static_cast<Number>(state); }
};

template <class F>
inline constexpr bool is_state_as = false;
template <class Number>
inline constexpr bool is_state_as<state_as<Number>> = true;

/// A term that runs none of the user's code. So it is zero for an empty number, and may be taken of any state.
template <class F>
concept plain_term = std::same_as<F, std::identity> || std::is_member_object_pointer_v<F> || is_state_as<F>;

[[noreturn]] void refuse_fraction(double weight);
[[noreturn]] void refuse_large_sum();
[[noreturn]] void refuse_unscalable_term();

/// How many links a weight counts as.
inline std::int64_t links_for(double weight) {
  constexpr double largest = 0x1p62;
  if (weight <= -largest || weight >= largest) refuse_large_sum();
  const auto links = static_cast<std::int64_t>(weight);
  if (static_cast<double>(links) != weight) refuse_fraction(weight);
  return links;
}

/// Signed integers are checked. Unsigned ones wrap round, as they always do.
template <std::default_initializable Sum>
Sum added(Sum total, const Sum& term) {
  if constexpr (std::signed_integral<Sum>) {
    if (__builtin_add_overflow(total, term, &total)) refuse_large_sum();
    return total;
  } else {
    return total + term;
  }
}

/// Its `*` takes an integer, to which a weight would be cut short. Braces do not allow that.
template <class Sum>
concept scaled_by_integers = (requires(Sum term) { term.operator*({1}); } && !requires(Sum term) { term.operator*({0.5}); }) ||
                             (requires(Sum term) { operator*(term, {1}); } && !requires(Sum term) { operator*(term, {0.5}); });

template <class Sum>
concept scaled_by_reals = !std::integral<Sum> && !scaled_by_integers<Sum> &&
                          (requires(Sum term) { term = term * 0.5; } || requires(Sum term) { term = 0.5 * term; });

template <std::default_initializable Sum>
Sum weighed(Sum term, double weight) {
  if constexpr (std::integral<Sum>) {
    if (__builtin_mul_overflow(term, links_for(weight), &term) && std::signed_integral<Sum>) refuse_large_sum();
    return term;
  } else if constexpr (std::floating_point<Sum>) {
    return term * static_cast<Sum>(weight);
  } else if constexpr (complex_number<Sum>) {
    return term * static_cast<typename Sum::value_type>(weight);
  } else if constexpr (scaled_by_integers<Sum>) {
    return term * weighed(1, weight);
  } else if constexpr (requires { term = term * weight; }) {
    return term * weight;
  } else if constexpr (requires { term = weight * term; }) {
    return weight * term;
  } else {
    refuse_unscalable_term();
  }
}

/// The definition of a sum over links, in their order. `weights` is null where each is 1. It starts from the first
/// term, since a struct that is empty need not be zero.
template <std::invocable<std::size_t> Term>
auto add_up(std::size_t links, const double* weights, const Term& term_at) {
  using sum = std::invoke_result_t<const Term&, std::size_t>;
  if (links == 0) return sum{};
  sum total = weights == nullptr ? term_at(0) : weighed(term_at(0), weights[0]);
  if (weights == nullptr) {
    for (std::size_t link = 1; link < links; ++link) total = added(total, term_at(link));
  } else {
    for (std::size_t link = 1; link < links; ++link) total = added(total, weighed(term_at(link), weights[link]));
  }
  return total;
}

/// Whether adding it changes nothing. False where there is no way to tell.
template <std::default_initializable Sum>
bool is_zero(const Sum& term) {
  if constexpr (std::equality_comparable<Sum>) {
    return Sum{} + term == Sum{};
  } else {
    return false;
  }
}

}  // namespace topolife::detail
