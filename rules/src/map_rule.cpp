#include <topolife/rules/map_rule.hpp>

#include "arrangements.hpp"
#include "base/text/text.hpp"
#include "decay.hpp"

#include <algorithm>

namespace topolife {
namespace detail {
namespace {

using shape = rules::map_rule::shape;

constexpr std::string_view base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr unsigned bits_a_letter = 6;

unsigned arrangements_of(shape cells) { return 1U << offsets_of(cells).size(); }
unsigned letters_for(shape cells) { return (arrangements_of(cells) + bits_a_letter - 1) / bits_a_letter; }

/// The arrangement that an entry of a MAP string stands for, or the entry for an arrangement. From the highest bit,
/// an arrangement is in reading order. Golly's strings are too, but on hexagons their rows come bottom first:
/// S SE, W C E, NW N.
unsigned in_other_order(shape cells, unsigned bits) {
  if (cells != shape::hexagonal) return bits;
  return (bits & 0b0000011U) << 5 | (bits & 0b0011100U) | (bits & 0b1100000U) >> 5;
}

struct arrangement_reader : defined_by_name {
  rules::map_rule rule;
  std::string spelling;
  std::vector<any_point> offsets;
  int states;

  any_state operator()(any_state self, const neighbourhood<any_state>& around) const {
    unsigned arrangement = 0;
    for (std::size_t k = 0; k < offsets.size(); ++k) {
      const any_state state = k == offsets.size() / 2 ? self : around.at(offsets[k]);
      arrangement = arrangement << 1 | (state == 1 ? 1 : 0);
    }
    return decayed(self, rule.lives(arrangement), states);
  }
  rule_traits traits() const { return rule.traits(); }
  std::string name() const { return spelling; }
};

}  // namespace

std::vector<any_point> offsets_of(shape cells) {
  std::vector<any_point> offsets;
  for (coordinate y = -1; y <= 1; ++y) {
    for (coordinate x = -1; x <= 1; ++x) {
      if (x * y == 0 || cells == shape::moore || (cells == shape::hexagonal && x == y)) offsets.push_back({x, y});
    }
  }
  return offsets;
}

void require_offsets(const any_space& where, std::vector<any_point> offsets, std::string_view rule,
                     std::string_view needs) {
  const std::size_t dimensions = offsets.front().size();
  std::erase(offsets, any_point::filled(dimensions));
  const std::optional<lattice>& grid = where.lattice();
  if (!grid || grid->dimensions() != dimensions || grid->stencil().classes() > 1 ||
      grid->stencil().size(dimensions) != std::ssize(offsets) ||
      !std::ranges::is_permutation(grid->stencil().offsets(dimensions), offsets)) {
    fail("the rule ", rule, " tells its neighbours apart, so it needs ", needs);
  }
  if (grid->stencil().has_weights()) fail("the rule ", rule, " tells its neighbours apart, and has no use for weights");
}

rules::map_rule with_rows_exchanged(const rules::map_rule& rule) {
  const auto lives = [&rule](unsigned arrangement) { return rule.lives(in_other_order(rule.cells(), arrangement)); };
  return {rule.cells(), lives, rule.traits().states};
}

rules::map_rule from_base64(std::string_view text, int states) {
  for (const shape cells : {shape::moore, shape::hexagonal, shape::von_neumann}) {
    if (text.size() != letters_for(cells) || !consists_of(text, base64)) continue;
    const auto lives = [text, cells](unsigned arrangement) {
      const unsigned index = in_other_order(cells, arrangement);
      return (base64.find(text[index / bits_a_letter]) >> (bits_a_letter - 1 - (index % bits_a_letter)) & 1) != 0;
    };
    return {cells, lives, states};
  }
  fail("a MAP rule has 86, 22 or 6 characters of base 64, and this has ", text.size(), " characters");
}

}  // namespace detail

namespace rules {

map_rule::map_rule(shape cells, const std::function<bool(unsigned)>& lives, int states)
    : cells_(cells), states_(detail::checked_states(states)) {
  for (unsigned index = 0, end = detail::arrangements_of(cells); index < end; ++index) table_[index] = lives(index);
}

any_rule map_rule::on(const any_space& where) const {
  constexpr std::array<std::string_view, 3> names{"Moore", "hex", "von Neumann"};
  const std::vector<any_point> offsets = detail::offsets_of(cells_);
  const std::string_view neighbours = names.at(static_cast<std::size_t>(cells_));
  const std::string spelling = name();
  detail::require_offsets(where, offsets, spelling,
                          detail::concat("a plane with ", neighbours, " neighbours of radius 1"));
  return detail::arrangement_reader{{}, *this, spelling, offsets, states_};
}

std::string map_rule::name() const {
  if (std::optional<std::string> hensel = detail::hensel_name(*this)) return *std::move(hensel);
  std::string text = "MAP";
  for (unsigned letter = 0; letter < detail::letters_for(cells_); ++letter) {
    std::size_t value = 0;
    for (unsigned index = letter * detail::bits_a_letter; index < (letter + 1) * detail::bits_a_letter; ++index) {
      value = value << 1 |
              (index < detail::arrangements_of(cells_) && table_[detail::in_other_order(cells_, index)] ? 1 : 0);
    }
    text += detail::base64[value];
  }
  return states_ == 2 ? text : detail::concat(text, '/', states_);
}

}  // namespace rules
}  // namespace topolife
