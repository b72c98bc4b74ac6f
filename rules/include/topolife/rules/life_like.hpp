#pragma once

#include <topolife/evolve.hpp>
#include <topolife/generations.hpp>
#include <topolife/rule.hpp>
#include <topolife/rules/counts.hpp>

#include <optional>
#include <string>

// Rules that only count their live neighbours. They work on any topology.
namespace topolife::rules {

/// Born with a count in `born`, and staying alive with one in `stay`.
class life_like {
 public:
  life_like(counts born, counts stay) : born_(std::move(born)), stay_(std::move(stay)) {}

  bool operator()(bool alive, int live_neighbours) const { return (alive ? stay_ : born_).contains(live_neighbours); }

  const counts& born() const { return born_; }
  const counts& stay() const { return stay_; }

  /// "B36/S23".
  std::string name() const;

  friend bool operator==(const life_like&, const life_like&) = default;

 private:
  counts born_;
  counts stay_;
};

/// Staying alive with from `fewest` to `most` live neighbours, and born with exactly `born_on`.
class classic {
 public:
  constexpr classic(int fewest, int most, int born_on) : fewest_(fewest), most_(most), born_on_(born_on) {}

  constexpr bool operator()(bool alive, int live_neighbours) const {
    return alive ? live_neighbours >= fewest_ && live_neighbours <= most_ : live_neighbours == born_on_;
  }

  operator life_like() const { return {{born_on_}, between(fewest_, most_)}; }
  std::string name() const { return life_like(*this).name(); }

 private:
  int fewest_;
  int most_;
  int born_on_;
};

inline constexpr classic conway(2, 3, 3);

/// Bounds of the scaled rule to use in place of its own.
struct scaled_bounds {
  std::optional<int> fewest_to_stay{};
  std::optional<int> most_to_stay{};
  std::optional<int> fewest_to_be_born{};
  std::optional<int> most_to_be_born{};
};

/// Conway's rule carried to any dimension. With h = 2^(dimensions - 1), a cell stays on h to 2h - 1 live neighbours and
/// is born on h + 1 to 2h - 1. An upper bound below its lower one is raised to it.
life_like scaled(std::size_t dimensions, const scaled_bounds& bounds = {});

/// The Generations family. Only state 1 counts as alive. A cell that does not stay climbs through the higher states,
/// during which it cannot be born, and then is empty.
class decaying {
 public:
  /// `states` is from 2 to 256.
  decaying(life_like rule, int states);

  any_state operator()(any_state self, int live_neighbours) const;
  rule_traits traits() const { return {.states = states_, .counts_only = true, .seen_as = {0, 1}}; }

  /// "345/2/4": survival, birth and states, as Golly writes it.
  std::string name() const;

 private:
  life_like rule_;
  int states_;
};

}  // namespace topolife::rules

namespace topolife {
namespace detail {

struct default_rule {
  static any_rule on(const any_space& where);
};

template <>
inline constexpr bool is_fixed_rule<default_rule> = true;
template <>
inline constexpr bool is_fixed_rule<rules::life_like> = true;
template <>
inline constexpr bool is_fixed_rule<rules::classic> = true;
template <>
inline constexpr bool is_fixed_rule<rules::decaying> = true;

}  // namespace detail

namespace rules {

/// The scaled rule on a Moore lattice of radius 1, and Conway's anywhere else.
inline constexpr detail::default_rule by_default;

}  // namespace rules

/// One step of the default rule.
[[nodiscard]] inline auto evolve() { return evolve(rules::by_default); }

/// The generations of the default rule.
[[nodiscard]] inline auto generations() { return generations(rules::by_default); }

}  // namespace topolife
