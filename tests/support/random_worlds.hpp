#pragma once

#include "support/drawing.hpp"

#include <numeric>

// Random lattices and rules, for use inside a property.

inline std::vector<any_point> draw_offsets(std::size_t dimensions, std::size_t fewest) {
  std::vector list(any_from<std::size_t>(fewest, 7), any_point::filled(dimensions));
  for (any_point& offset : list) {
    for (std::size_t axis = 0; axis < dimensions; ++axis) offset[axis] = any_from(-2, 2);
  }
  return list;
}

inline stencil draw_repeating_stencil(std::size_t dimensions) {
  any_point period = any_point::filled(dimensions, 1);
  for (std::size_t axis = 0; axis < std::min<std::size_t>(dimensions, 3); ++axis)
    period[axis] = any_from(1, axis == 0 ? 5 : 3);
  std::vector<std::vector<any_point>> lists(
      std::reduce(period.begin(), period.end(), std::size_t{1}, std::multiplies{}));
  for (auto& list : lists) list = draw_offsets(dimensions, 1);
  return stencil::repeating(period, lists);
}

inline stencil draw_stencil(std::size_t dimensions) {
  if (one_in(6)) return draw_repeating_stencil(dimensions);
  const int radius = dimensions <= 2 && one_in(3) ? any_from(2, dimensions == 1 ? 70 : 5) : 1;
  switch (any_from(0, dimensions == 2 ? 8 : 3)) {
    case 1: return von_neumann(radius);
    case 2: return circular(radius);
    case 3: return offsets(draw_offsets(dimensions, 1));
    case 4: return hexagonal;
    case 5: return hexagonal_rows;
    case 6: return one_in(2) ? triangular : triangular_edges;
    default: return moore(radius);
  }
}

/// Seams need not match, since the engines must agree on any lattice at all.
inline lattice draw_bounded_lattice() {
  constexpr std::array<coordinate, 10> lengths{1, 2, 3, 5, 8, 17, 63, 64, 65, 257};
  const std::size_t dimensions = one_in(2) ? 2 : any_from<std::size_t>(1, 5);
  const stencil shape = draw_stencil(dimensions);
  if (dimensions == 2 && one_in(10)) return {std::vector(2, axis::folded(any_from(1, 20))), shape};

  std::vector<axis> axes;
  for (coordinate room = 60'000 / (shape.size(dimensions) + 8); axes.size() < dimensions; room /= axes.back().length) {
    const coordinate length =
        std::clamp<coordinate>(room, 1, lengths.at(any_from<std::size_t>(0, dimensions <= 3 ? 9 : 4)));
    axes.push_back((one_in(2) ? axis::wrapped(length) : axis::open(length)).from(any_from(-2, 2)));
  }
  for (std::size_t number = 0; number < dimensions && dimensions > 1; ++number) {
    if (axes[number].ends != gluing::wrapped) continue;
    if (one_in(4)) axes[number] = axes[number].flipping((number + 1) % dimensions);
    if (number == 0 && one_in(5)) axes[number] = axes[number].shifting(1, any_from(-3, 3));
  }
  return {axes, shape};
}

inline lattice draw_unbounded_lattice() {
  const std::size_t dimensions = one_in(2) ? 2 : any_from<std::size_t>(1, 5);
  std::vector axes(dimensions, axis::unbounded());
  if (dimensions > 1 && one_in(4))
    axes[any_from<std::size_t>(0, 1)] = one_in(2) ? axis::wrapped(any_from(1, 7)) : axis::open(5);
  if (dimensions > 1 && one_in(8)) {
    axes[0] = axis::wrapped(one_in(2) ? any_from(1, 7) : 200).shifting(1, any_from(-3, 3));
    if (one_in(2)) axes[0] = axes[0].flipping(1);
  }
  return {axes, dimensions > 3 ? von_neumann : draw_stencil(dimensions)};
}

/// A rule of up to 256 states that asks each cell a question or two, which depend on its state and on the first answer.
/// They may be about the empty neighbours, or the degree.
inline any_rule draw_inquisitive_rule(bool keeps_emptiness) {
  const int states = one_in(3) ? any_from(200, 256) : any_from(3, 40);
  const int salt = any_from(1, 1000);
  const bool asks_twice = states < 20 && one_in(2);
  const bool measures = states < 20 && one_in(2);
  const auto rule = [=](any_state self, const neighbourhood<any_state>& around) {
    if (measures && self == 1) return static_cast<any_state>(around.count(0) % states);
    if (measures && self == 2)
      return static_cast<any_state>((static_cast<int>(around.size()) - around.count(1)) % states);
    const int first = around.count(static_cast<any_state>(1 + ((self + salt) % (states - 1))));
    if (first == 0) return static_cast<any_state>(self == 0 && keeps_emptiness ? 0 : (self + salt) % states);
    const int second = asks_twice && first == 1 ? around.count(static_cast<any_state>(1 + (salt % (states - 1)))) : 0;
    return static_cast<any_state>((self + (std::min(first, 3) * salt) + second) % states);
  };
  return declared(rule, {.states = states});
}

/// A rule of the time, or of chance, or both; declared or not.
inline any_rule draw_timed_rule(bool keeps_emptiness) {
  const int states = any_from(2, 4);
  const int period = any_from(1, 5);
  const int kind = any_from(0, 3);
  const auto rule = [=](any_state self, int live, moment now) {
    if (keeps_emptiness && self == 0 && live == 0) return self;
    int next = self + std::min(live, 2) + (kind == 1 ? static_cast<int>(now.generation() & 3) : now.phase(period));
    if (kind >= 2 && now.chance(live == 1 ? 0.3 : 0.9)) next += kind == 2 ? 1 : now.pick(3);
    return static_cast<any_state>(next % states);
  };
  return seeded(declared(rule, {.states = states}), any_from<std::uint64_t>(0, 1000) << 28);
}

/// One of those, or a random function of the counts, of the arrangement, or of the counts of two groups of states.
inline any_rule draw_rule(std::size_t degree, bool keeps_emptiness) {
  const soup coin(0.4, any_from<std::uint64_t>(0, 1'000'000));
  const int states = one_in(2) ? 2 : any_from(3, 9);
  const auto pick = [=](const std::vector<int>& seen) {
    if (keeps_emptiness && std::ranges::count(seen, 0) == std::ssize(seen)) return any_state{0};
    int state = 0;
    for (int bit = 0; bit < 4; ++bit) state |= coin(std::pair(bit, seen)) ? 1 << bit : 0;
    return static_cast<any_state>(state % states);
  };
  const int kind = any_from(0, 7);
  if (kind >= 6 && degree <= 26) return draw_timed_rule(keeps_emptiness);
  if (kind == 5 && degree <= 26) return draw_inquisitive_rule(keeps_emptiness);
  if (kind == 0) return rules::conway;
  if (kind == 1 && degree <= 8) {
    const auto by_places = [pick](any_state self, const neighbourhood<any_state>& around) {
      std::vector<int> seen{self};
      for (std::size_t index = 0; index < around.size(); ++index)
        seen.push_back(around[index] == 0 ? 0 : static_cast<int>(index) + 1);
      return pick(seen);
    };
    return declared(by_places, {.states = states, .seen_as = {0, 1}});
  }
  if (kind == 2 && degree <= 26 && states > 2) {
    const auto by_groups = [pick](any_state self, const neighbourhood<any_state>& a) {
      return pick({self, a.count(1), a.count(2)});
    };
    return declared(by_groups, {.states = states, .seen_as = {0, 1, 2}});
  }
  const int cap = any_from(1, static_cast<int>(degree) + 1);
  return declared([pick, cap](any_state self, int live) { return pick({self, std::min(live, cap)}); },
                  {.states = states});
}

/// A few dozen cells. Often no cell has the whole of its stencil, or a cell is its own neighbour.
inline lattice draw_tiny_lattice() {
  const auto dimensions = any_from<std::size_t>(1, 3);
  std::vector<axis> axes;
  while (axes.size() < dimensions) {
    const coordinate length = axes.size() == 1 && one_in(2) ? any_from(4, 9) : any_from(1, 3);
    axes.push_back(one_in(2) ? axis::wrapped(length) : axis::open(length));
  }
  if (dimensions > 1 && axes[0].ends == gluing::wrapped && one_in(3)) axes[0] = axes[0].flipping(1);
  return {axes, draw_stencil(dimensions)};
}

/// A rule that declares nothing, and may ask the time or draw. It keeps empty space empty.
inline any_rule draw_undeclared_rule() {
  const int states = any_from(2, 5);
  const int salt = any_from(1, 20);
  const int period = any_from(1, 3);
  const double risk = one_in(2) ? 0.5 : 0;
  const auto plain = [=](any_state self, const neighbourhood<any_state>& around) {
    const int heads = around.count(1);
    if (self == 0) return static_cast<any_state>(heads == 2 + (salt % 2));
    return static_cast<any_state>(self == 1 && heads == salt % 4 ? self : (self + 1) % states);
  };
  if (one_in(2)) return plain;
  return [=](any_state self, const neighbourhood<any_state>& around, moment now) {
    const any_state next = plain(self, around);
    return next == self || now.phase(period) == 1 || now.chance(risk) ? self : next;
  };
}

/// Those, and bundled rules, inside combinators.
inline any_rule draw_nested_rule(int depth) {
  if (depth == 0) return one_in(4) ? any_rule(rules::conway) : draw_undeclared_rule();
  const any_rule first = draw_nested_rule(depth - 1);
  switch (any_from(0, 2)) {
    case 0: return rules::asynchronous(first, 0.8, any_from<std::uint64_t>(0, 9));
    case 1: return rules::alternating(first, draw_nested_rule(depth - 1));
    default: return rules::where(soup(0.6, any_from<std::uint64_t>(0, 9)), first, draw_nested_rule(depth - 1));
  }
}
