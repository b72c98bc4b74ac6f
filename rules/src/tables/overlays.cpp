// Each overlay is a `cell_reader`. It takes the centre first, and then follows the two-state rule's own graph while
// noting the few other things that the centre's state cares about.
#include "tables/overlays.hpp"

#include "arrangements.hpp"
#include "tables/reader_explorer.hpp"

#include <algorithm>
#include <tuple>

namespace topolife::detail {
namespace {

bool is_among(int state, std::initializer_list<int> states) { return std::ranges::count(states, state) != 0; }

/// The centre, and then the rest in reading order.
std::vector<point<2>> centre_first(rules::map_rule::shape cells) {
  std::vector<point<2>> order{{0, 0}};
  for (const any_point& offset : offsets_of(cells)) {
    if (offset != any_point{0, 0}) order.emplace_back(offset[0], offset[1]);
  }
  return order;
}

struct arrangement_follower {
  using summary = unsigned;

  const rules::map_rule& rule;
  std::size_t cells = offsets_of(rule.cells()).size();

  static summary start() { return 0; }
  summary after(summary so_far, std::size_t place, any_state state) const {
    const std::size_t in_reading_order = place == 0 ? cells / 2 : place - (place <= cells / 2 ? 1 : 0);
    return so_far | unsigned{state} << (cells - 1 - in_reading_order);
  }
  any_state result(summary so_far) const { return rule.lives(so_far) ? 1 : 0; }
};

/// Odd states are alive. The others mark where cells have been, and 6 is a boundary.
struct super_reader {
  /// The centre; the place in the two-state graph; the state that a birth would have; and whether the centre is
  /// beside the one kind of cell that changes it.
  using summary = std::tuple<int, std::uint32_t, int, bool>;

  static constexpr int boundary = 6;
  static constexpr int first_labelled = 13;

  /// What the live neighbours so far would make of a birth. A lone state of 9 or more is handed on. So it is beside a
  /// 3 if it is 13 or more, and beside a 7 if it is less. Any other mix of only 7 and 13 up gives 13, and all else 1.
  enum parentage : std::uint16_t { none = 0, beside_3 = 32, beside_7 = 64, labelled_mix = 128, plain = 256 };

  const decision_graph& base;

  static int with_parent(int so_far, int state) {
    const int own = so_far % beside_3;
    const int marks = so_far - own;
    if (so_far == plain || is_among(state, {1, 5})) return plain;
    if (state == 3)
      return (marks & (beside_7 | labelled_mix)) != 0 || is_among(own, {9, 11}) ? plain : so_far | beside_3;
    if (state == 7) return (marks & beside_3) != 0 ? plain : so_far | beside_7;
    if (state < first_labelled) return (marks & ~beside_7) == 0 && is_among(own, {0, state}) ? marks + state : plain;
    if (is_among(own, {9, 11})) return plain;
    if ((marks & labelled_mix) == 0 && is_among(own, {0, state})) return marks + state;
    return (marks & beside_3) != 0 ? plain : labelled_mix;
  }

  static int child_of(int parents) {
    const int own = parents % beside_3;
    if ((parents & labelled_mix) != 0 || ((parents & beside_7) != 0 && !is_among(own, {9, 11}))) return first_labelled;
    return own != 0 ? own : 1;
  }

  static bool changes(int centre, int state) {
    if (centre == 16) return state % 2 != 0 || state == 14;
    if (centre == 24) return state % 2 != 0 || is_among(state, {14, 18});
    return (centre == 18 && state == 22) || (centre == 20 && state == 18) || (centre == 22 && state == 20);
  }

  summary start() const { return {0, base.root, none, false}; }

  summary after(const summary& so_far, std::size_t place, any_state state) const {
    auto [centre, node, parents, is_changed] = so_far;
    if (place == 0) return {state, base.branch(node, state % 2U), none, false};
    node = base.branch(node, state % 2U);
    // A cell that the boundary has claimed is noted as the negative of what it becomes, less one.
    if (state == boundary && centre >= 0 && (centre % 2 != 0 || centre == 8 || centre > first_labelled))
      centre = -1 - (centre == 7 ? 0 : after_death(centre));
    if (centre < 0) return {centre, node, none, false};
    if (centre % 2 == 0 && !is_among(centre, {4, boundary, 8}) && state % 2 != 0) parents = with_parent(parents, state);
    return {centre, node, parents, is_changed || changes(centre, state)};
  }

  static int after_death(int state) {
    if (state == 8 || state >= first_labelled) return 0;
    return state == 5 ? 4 : state + 1;
  }

  static any_state result(const summary& so_far) { return static_cast<any_state>(next_state(so_far)); }

  static int next_state(const summary& so_far) {
    const auto [centre, lives, parents, is_changed] = so_far;
    if (centre < 0) return -1 - centre;
    if (centre == boundary) return centre;
    if (centre % 2 != 0) return lives != 0 ? centre : after_death(centre);
    if (lives != 0) return is_among(centre, {4, 8}) ? centre - 1 : child_of(parents);
    if (centre == 14) return 0;
    if (!is_changed) return centre;
    if (centre == 24) return 18;
    return centre == 18 ? 22 : centre - 2;
  }
};

/// States above 1 are fixed, or swap in pairs. Some kill, cause births or prevent them, and some count as alive.
struct investigator_reader {
  /// The centre; the place in the two-state graph; and whether it is beside a cell that forces it, one that prevents
  /// births, and a live one.
  using summary = std::tuple<int, std::uint32_t, bool, bool, bool>;

  const decision_graph& base;

  static bool kills(int state) { return is_among(state, {2, 3, 6, 7, 14, 16}); }
  static bool causes_birth(int state) { return is_among(state, {8, 9, 12, 13, 14}); }
  static bool prevents_birth(int state) { return is_among(state, {15, 16}); }

  static bool counts_as_alive(int state, int centre) {
    const bool only_to_the_dead = is_among(state, {17, 19});
    const bool only_to_the_living = is_among(state, {18, 20});
    return is_among(state, {1, 2, 4, 6, 8, 10, 12, 15, 16}) || (centre == 0 ? only_to_the_dead : only_to_the_living);
  }

  summary start() const { return {0, base.root, false, false, false}; }

  summary after(const summary& so_far, std::size_t place, any_state state) const {
    const auto [centre, node, is_forced, is_barred, has_live] = so_far;
    if (place == 0) return {state, state > 1 ? 0 : base.branch(node, state), false, false, false};
    if (centre > 1) return so_far;
    const bool counts = counts_as_alive(state, centre);
    const bool forces = centre == 1 ? kills(state) : causes_birth(state);
    return {centre, base.branch(node, counts ? 1 : 0), is_forced || forces,
            centre == 0 && (is_barred || prevents_birth(state)), centre == 0 && (has_live || state == 1)};
  }

  static any_state result(const summary& so_far) {
    const auto [centre, lives, is_forced, is_barred, has_live] = so_far;
    if (is_among(centre, {6, 10, 12, 19})) return static_cast<any_state>(centre + 1);
    if (is_among(centre, {7, 11, 13, 20})) return static_cast<any_state>(centre - 1);
    if (centre > 1) return static_cast<any_state>(centre);
    if (is_forced) return centre == 0 ? 1 : 0;
    return is_barred && !has_live ? 0 : static_cast<any_state>(lives);
  }
};

}  // namespace

looked_up_rule with_overlay(const rules::map_rule& base, overlay_kind kind, std::string name) {
  constexpr std::array states_of_kind{7, 26, 21};
  const int states = states_of_kind.at(static_cast<std::size_t>(kind));
  const std::vector<point<2>> order = centre_first(base.cells());
  const graph_ptr plain = reader_explorer(arrangement_follower{base}, 2, order.size()).graph();
  const graph_ptr whole = kind == overlay_kind::investigator
                              ? reader_explorer(investigator_reader{*plain}, states, order.size()).graph()
                              : reader_explorer(super_reader{*plain}, states, order.size()).graph();
  return {.states = states, .order = order, .graph = whole, .spelling = std::move(name)};
}

}  // namespace topolife::detail
