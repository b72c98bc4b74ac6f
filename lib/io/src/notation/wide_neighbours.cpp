#include "notation/wide_neighbours.hpp"

#include "base/text/text.hpp"
#include "decay.hpp"
#include "notation/topology_string.hpp"
#include "spelling.hpp"

#include <algorithm>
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

class weighing_rule {
 public:
  weighing_rule(const wide_neighbourhood& around, rules::life_like rule, int states)
      : around_(std::make_shared<const wide_neighbourhood>(around)), rule_(std::move(rule)), states_(states) {
    worth_[1] = 1;
    std::ranges::copy(around.state_weights, worth_.begin());
  }

  any_state operator()(any_state self, const surroundings& seen) const {
    const bool has_all = seen.states.size() == around_->cells.size() && seen.transcript == nullptr;
    const stencil& shape = seen.topology->lattice->stencil();
    const bool is_odd = (shape.class_of(seen.cell->coordinates()) != 0) != shape.name().ends_with(shifted_mark);
    seen.was_inspected = true;
    std::int64_t sum = 0;
    for (std::size_t place = 0; const auto& [offset, weight] : around_->cells) {
      const any_state state =
          has_all ? seen.states[place++] : seen.at(any_point{offset[0], is_odd ? -offset[1] : offset[1]});
      sum += std::int64_t{weight} * worth_[state];
    }
    return decayed(self, sum >= 0 && rule_(self == 1, static_cast<int>(sum)), states_);
  }

 private:
  std::shared_ptr<const wide_neighbourhood> around_;
  rules::life_like rule_;
  int states_;
  std::array<int, max_states> worth_{};
};

}  // namespace

std::int64_t wide_neighbourhood::greatest_sum() const {
  std::int64_t sum = 0;
  for (const weighted_offset& cell : cells) sum += std::max(cell.weight, 0);
  return sum * (state_weights.empty() ? 1 : std::ranges::max(state_weights));
}

bool wide_neighbourhood::is_plain_count() const {
  constexpr std::int64_t most_repeats = 4096;
  return state_weights.empty() && greatest_sum() - std::ssize(cells) <= most_repeats &&
         std::ranges::all_of(cells, [](const weighted_offset& cell) { return cell.weight > 0; });
}

stencil wide_neighbourhood::as_stencil(bool is_shifted) const {
  const bool repeats = is_plain_count();
  require_memory(static_cast<double>(cells.size() * sizeof(any_point)) * (is_triangular ? 6 : 1), "the stencil");
  std::vector<std::vector<any_point>> lists(1);
  for (const auto& [offset, weight] : cells)
    lists[0].insert(lists[0].end(), repeats ? static_cast<std::size_t>(weight) : 1, offset);
  const std::string name = concat("hrot:", radius, ',', shape, is_shifted ? shifted_mark : "");
  if (!is_triangular) return stencil::repeating({1, 1}, std::move(lists), {}, name);

  std::vector<any_point> even = std::move(lists[0]);
  std::vector<any_point> odd = even;
  for (any_point& offset : odd) offset[1] = -offset[1];
  if (is_shifted) std::swap(even, odd);
  return stencil::repeating({2, 2}, {even, odd, odd, even}, {}, name);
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

any_rule weighted_rule(const wide_neighbourhood& around, const rules::life_like& rule, int states) {
  if (!around.state_weights.empty() && std::ssize(around.state_weights) != checked_states(states))
    fail("it has ", states, " states, but weights for ", around.state_weights.size());
  const rules::counts all = rule.born() | rule.stay();
  if (!all.intervals().empty() && all.intervals().back().last > around.greatest_sum())
    fail("it has the count ", all.intervals().back().last, ", but the weights come to only ", around.greatest_sum());
  rule_data data;
  data.name = spell_wide_rule(around, rule, states);
  data.traits = rule_traits{.states = states};
  if (around.state_weights.empty()) data.traits->seen_as = {0, 1};
  data.is_fixed = true;
  data.earlier_of_its_type = rules_made_before();
  data.by_neighbourhood = weighing_rule(around, rule, states);
  return access::face<any_rule>(std::move(data));
}

}  // namespace topolife::detail
