#pragma once

#include <topolife/detail/sums.hpp>
#include <topolife/world.hpp>

#include <bit>
#include <functional>
#include <optional>

namespace topolife {

namespace detail {

/// A type in which many of these can be added.
template <class Sum>
struct widened_sum : std::type_identity<Sum> {};
template <std::integral Sum>
struct widened_sum<Sum> : std::conditional<sizeof(Sum) < sizeof(std::int64_t), std::int64_t, Sum> {};
template <>
struct widened_sum<float> : std::type_identity<double> {};
template <template <class> class Complex>
  requires complex_number<Complex<float>>
struct widened_sum<Complex<float>> : std::type_identity<Complex<double>> {};

template <class F, class State>
using total_of = typename widened_sum<sum_of<F, State>>::type;

/// So many of a term, which must be at least 1. It is by doubling, since all that a term need offer is `+`.
template <std::default_initializable Sum>
Sum repeated(const Sum& term, std::int64_t times) {
  Sum sum = term;
  for (auto digit = std::bit_floor(static_cast<std::uint64_t>(times)) / 2; digit != 0; digit /= 2) {
    sum = added(sum, sum);
    if ((static_cast<std::uint64_t>(times) & digit) != 0) sum = added(sum, term);
  }
  return sum;
}

}  // namespace detail

/// The sum over all the cells of their states, or of `f` of each, which may be a pointer to a member. Integers are
/// added in 64 bits, and floats as doubles. On an infinite topology, the background must add nothing.
template <regular_cell Cell, cell_state State, detail::summand<State> F = std::identity>
detail::total_of<F, State> total(const world<Cell, State>& w, const F& f = {}) {
  using sum = detail::total_of<F, State>;
  std::optional<sum> whole;
  const auto add = [&](const void* states, std::size_t count, std::optional<std::int64_t> times) {
    if (count == 0) return;
    const sum part = detail::add_up(count, nullptr, [&](std::size_t k) {
      return static_cast<sum>(std::invoke(f, static_cast<const State*>(states)[k]));
    });
    if (!times && !detail::is_zero(part))
      throw error("the total has no end, since each of the infinitely many cells of the background adds to it");
    const sum all = detail::repeated(part, times.value_or(1));
    whole = whole ? detail::added(*whole, all) : all;
  };
  detail::tally_states(detail::access::data(w), detail::state_type_of<State>(), add);
  return whole.value_or(sum{});
}

}  // namespace topolife
