#include "notation/wide_neighbours.hpp"

#include "base/text/text.hpp"
#include "decay.hpp"
#include "notation/topology_string.hpp"
#include "spelling.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

namespace topolife::detail {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view shifted_mark = ",shifted";

/// The weight of the cell at (x, y) under a radius r.
using weighing = int (*)(int x, int y, int r);

const std::map<char, weighing>& lettered_shapes() {
  using std::abs;
  static const std::map<char, weighing> shapes{
      {'2', [](int x, int y, int r) { return int{(x * x) + (y * y) <= r * r}; }},
      {'b', [](int x, int y, int /*r*/) { return int{(x + y) % 2 != 0}; }},
      {'d', [](int x, int y, int /*r*/) { return int{(x + y) % 2 == 0}; }},
      {'+', [](int x, int y, int /*r*/) { return int{x * y == 0}; }},
      {'x', [](int x, int y, int /*r*/) { return int{abs(x) == abs(y)}; }},
      {'*', [](int x, int y, int /*r*/) { return int{x * y == 0 || abs(x) == abs(y)}; }},
      {'#', [](int x, int y, int /*r*/) { return int{abs(x) == 1 || abs(y) == 1}; }},
      {'h', [](int x, int y, int r) { return int{abs(x - y) <= r}; }},
      {'a', [](int x, int y, int /*r*/) { return int{x * y == 0 || x == y}; }},
      {'3', [](int x, int y, int /*r*/) { return int{(x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)}; }},
      {'l', [](int x, int y, int r) { return int{abs(x) <= (y < 0 ? (2 * r) + 1 + y : (2 * r) - y)}; }},
      {'g', [](int x, int y, int r) { return (r + 1 - abs(x)) * (r + 1 - abs(y)); }}};
  return shapes;
}

/// Asks for the weight of each cell in reading order.
void add_cells(wide_neighbourhood& around, int half_width, bool has_centre,
               const std::function<int(int, int)>& weight_at) {
  for (int y = -around.radius; y <= around.radius; ++y) {
    for (int x = -half_width; x <= half_width; ++x) {
      const int weight = x != 0 || y != 0 || has_centre ? weight_at(x, y) : 0;
      if (weight != 0) around.cells.push_back({{x, y}, weight});
    }
  }
}

int digit_at(std::string_view digits, std::size_t place) { return static_cast<int>(hex_digits.find(digits[place])); }

void read_mask(wide_neighbourhood& around, std::string_view digits) {
  const int wanted = around.radius * (around.radius + 1);
  if (std::ssize(digits) != wanted) fail("at this radius, N@ takes ", wanted, " hex digits, not ", digits.size());
  add_cells(around, around.radius, false, [digits, bit = std::size_t{0}](int /*x*/, int /*y*/) mutable {
    const std::size_t here = bit++;
    return digit_at(digits, here / 4) >> (3 - (here % 4)) & 1;
  });
}

/// The top bit of a weight is its sign.
void read_weights(wide_neighbourhood& around, std::string_view digits) {
  const int cells = ((2 * around.radius) + 1) * ((2 * around.radius) + 1);
  if (std::ssize(digits) != cells && std::ssize(digits) != 2 * std::ptrdiff_t{cells})
    fail("at this radius, NW takes ", cells, " or ", 2 * cells, " hex digits, not ", digits.size());
  const bool is_double = std::ssize(digits) > cells;
  add_cells(around, around.radius, true, [&, place = std::size_t{0}](int /*x*/, int /*y*/) mutable {
    const int high = digit_at(digits, place++);
    const int size = is_double ? (high % 8 * 16) + digit_at(digits, place++) : high % 8;
    return high < 8 ? size : -size;
  });
}

void read_listed_shape(wide_neighbourhood& around, std::string_view shape) {
  const bool is_mask = shape.starts_with('@');
  const std::vector<std::string_view> lists = split(shape.substr(1), ",");
  std::string_view digits = lists.front();
  std::string_view by_state = lists.size() > 1 ? lists[1] : "";
  for (std::string_view* const list : {&digits, &by_state}) {
    around.is_triangular |= list->ends_with('l');
    if (list->ends_with('l') || list->ends_with('h')) list->remove_suffix(1);
  }
  if (lists.size() > (is_mask ? 1 : 2) || !consists_of(digits, hex_digits) || !consists_of(by_state, hex_digits))
    fail("after N@ or NW come hex digits, and perhaps an H or an L");
  is_mask ? read_mask(around, digits) : read_weights(around, digits);
  for (std::size_t state = 0; state < by_state.size(); ++state)
    around.state_weights.push_back(digit_at(by_state, state));
}

/// A stencil's name, less its "hrot:".
wide_neighbourhood read_radius_and_shape(std::string_view text) {
  if (text.ends_with(shifted_mark)) text.remove_suffix(shifted_mark.size());
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) fail("it takes a radius and a shape, as in hrot:2,+");
  return read_wide_neighbourhood(read_whole<int>(text.substr(0, comma)), lower_case(text.substr(comma + 1)));
}

/// Golly takes a missing neighbour to be empty, so each state counts for what it is worth above that.
struct rule_with_state_weights {
  rules::life_like rule;
  int states;
  std::array<int, max_states> worth;
  std::int64_t sum_when_empty;
  std::string spelling;

  any_state operator()(any_state self, const neighbourhood<any_state>& around) const {
    const std::int64_t sum =
        sum_when_empty + around.sum([this](any_state state) { return std::int64_t{worth[state] - worth[0]}; });
    return decayed(self, rule(self == 1, static_cast<int>(sum)), states);
  }
  rule_traits traits() const { return {.states = states, .counts_only = true}; }
  std::string name() const { return spelling; }
};

}  // namespace

void wide_neighbourhood::require_counts_in_reach(const rules::life_like& rule) const {
  std::int64_t most = 0;
  for (const weighted_offset& cell : cells) most += std::max(cell.weight, 0);
  if (!state_weights.empty()) most *= std::ranges::max(state_weights);
  const rules::counts all = rule.born() | rule.stay();
  if (!all.intervals().empty() && all.intervals().back().last > most)
    fail("it has the count ", all.intervals().back().last, ", but the weights come to only ", most);
}

stencil wide_neighbourhood::as_stencil(bool is_shifted) const {
  require_memory(static_cast<double>(cells.size() * sizeof(weighted_link<any_point>)) * (is_triangular ? 12 : 4),
                 "the stencil");
  std::vector<std::vector<weighted_link<any_point>>> lists(1);
  for (const auto& [offset, weight] : cells) lists[0].push_back({offset, static_cast<double>(weight)});
  const std::string name = concat("hrot:", radius, ',', shape, is_shifted ? shifted_mark : "");
  if (!is_triangular) return stencil::repeating_with_weights({1, 1}, lists, {}, name);

  std::vector<weighted_link<any_point>> even = std::move(lists[0]);
  std::vector<weighted_link<any_point>> odd = even;
  for (auto& [offset, weight] : odd) offset[1] = -offset[1];
  if (is_shifted) std::swap(even, odd);
  return stencil::repeating_with_weights({2, 2}, {even, odd, odd, even}, {}, name);
}

wide_neighbourhood read_wide_neighbourhood(int radius, std::string_view shape) {
  int widest = 500;
  if (shape == "g") widest = 50;
  if (shape == "l") widest = 250;
  if (radius < 1 || radius > widest) fail("with these neighbours the radius is from 1 to ", widest, ", not ", radius);
  wide_neighbourhood around{radius, std::string(shape)};
  std::ranges::transform(shape, around.shape.begin(),
                         [](char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; });
  if (shape.starts_with('@') || shape.starts_with('w')) {
    read_listed_shape(around, shape);
  } else if (shape.size() == 1 && lettered_shapes().contains(shape[0])) {
    around.is_triangular = shape == "l";
    add_cells(around, around.is_triangular ? 2 * radius : radius, shape == "g",
              [radius, weight = lettered_shapes().at(shape[0])](int x, int y) { return weight(x, y, radius); });
  } else {
    fail("after N comes one of M N C 2 B D + X * # H A 3 L G, or @ or W and hex digits; not ", quote(shape));
  }
  if (around.cells.empty()) fail("the neighbourhood has no cells");
  return around;
}

stencil read_wide_stencil(std::string_view argument) {
  const wide_neighbourhood around = read_radius_and_shape(argument);
  return around.as_stencil(argument.ends_with(shifted_mark) && around.is_triangular);
}

std::optional<wide_neighbourhood> wide_neighbourhood_of(const stencil& neighbours) {
  std::string_view name = neighbours.name();
  return consume(name, "hrot:") ? std::optional(read_radius_and_shape(name)) : std::nullopt;
}

std::string spell_wide_rule(const wide_neighbourhood& around, const rules::life_like& rule, int states) {
  return concat('R', around.radius, ",C", states, ",S", spell_ranges(rule.stay(), "-"), ",B",
                spell_ranges(rule.born(), "-"), ",N", around.shape);
}

any_rule rule_weighing_states(const wide_neighbourhood& around, const rules::life_like& rule, int states) {
  if (std::ssize(around.state_weights) != checked_states(states))
    fail("it has ", states, " states, but weights for ", around.state_weights.size());
  std::int64_t sum_when_empty = 0;
  for (const weighted_offset& cell : around.cells)
    sum_when_empty += std::int64_t{cell.weight} * around.state_weights[0];
  std::array<int, max_states> worth{};
  std::ranges::copy(around.state_weights, worth.begin());
  return fixed_rule(
      rule_with_state_weights{rule, states, worth, sum_when_empty, spell_wide_rule(around, rule, states)});
}

}  // namespace topolife::detail
