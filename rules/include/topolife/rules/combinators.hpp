#pragma once

#include <topolife/detail/cell_test.hpp>
#include <topolife/rule.hpp>

#include <array>
#include <cstdint>
#include <vector>

// Rules made from others, which may be lambdas, bundled rules or more of these. The whole has as many states as the
// part that has most, and a state that a part lacks is empty to it.
namespace topolife {
namespace detail {

any_rule rule_by_place(cell_test test, const any_rule& accepted, const any_rule& others);

/// The type of cell that a predicate takes. One that takes any, as a `soup` does, is given an `any_cell`.
template <class Predicate>
struct tested_cell : std::type_identity<any_cell> {};
template <takes<1> Predicate>
struct tested_cell<Predicate> : std::type_identity<parameter_of<Predicate, 0>> {};

template <class F>
concept cell_predicate = std::copy_constructible<F> && std::predicate<const F&, const typename tested_cell<F>::type&>;

}  // namespace detail

namespace rules {

/// Generation g is read by the rule at place g mod n.
any_rule alternating(const std::vector<any_rule>& turns);

template <life_rule... Rules>
any_rule alternating(const any_rule& first, Rules... others) {
  return alternating(std::vector<any_rule>{first, any_rule(std::move(others))...});
}

/// `accepted` on the cells that a pure predicate accepts, and `others` on the rest.
template <detail::cell_predicate Predicate>
any_rule where(Predicate accepts, const any_rule& accepted, const any_rule& others) {
  using cell = typename detail::tested_cell<Predicate>::type;
  const auto test = [accepts = std::move(accepts)](const cell& one) -> bool { return accepts(one); };
  return detail::rule_by_place(
      {.accepts = detail::erase_predicate<cell>(test), .is_fixed = std::same_as<Predicate, soup>}, accepted, others);
}

/// Each cell takes its next state with this probability, and otherwise keeps its own.
any_rule asynchronous(const any_rule& rule, double probability, std::uint64_t seed = 0);

/// After the rule, each cell takes another state with this probability; any other, equally. The rule must say how many
/// states it has.
any_rule noisy(const any_rule& rule, double probability, std::uint64_t seed = 0);

/// A reversible rule of four states, from one of two. Bit 0 is the cell now and bit 1 the cell before; the next bit 0
/// is the rule's answer, exclusive-ored with bit 1.
any_rule second_order(const any_rule& rule);

/// Entry i replaces each 2 x 2 block whose live cells add up to i, with NW = 1, NE = 2, SW = 4 and SE = 8. A block's NW
/// cell has even coordinates at an even generation, and odd ones at an odd generation.
any_rule margolus(const std::array<int, 16>& table);

}  // namespace rules
}  // namespace topolife
