// Each ship and each gun is run by itself, and the other objects together. At the end of each leg they must add up to
// the world.
#include <topolife/questions.hpp>

#include "finder.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

namespace topolife::detail {
namespace {

struct watched_part {
  any_world world;
  /// Null for the part that stays in place, and for one that grows.
  const specimen* ship = nullptr;
};

std::vector<watched_part> parts_of(const habitat& home, std::span<const sighted_object> objects,
                                   std::int64_t generation) {
  std::vector<watched_part> parts;
  cell_list fixed;
  for (const auto& [kind, offset] : objects) {
    const cell_list cells = shifted_list(kind->cells, offset);
    if (kind->moves || kind->grows) {
      parts.push_back({home.world_of(cells, generation), kind->moves ? kind.get() : nullptr});
    } else {
      fixed.insert(fixed.end(), cells.begin(), cells.end());
    }
  }
  parts.push_back({home.world_of(fixed, generation)});
  return parts;
}

bool is_same_ship(habitat& home, const specimen& ship, const cell_list& cells, std::int64_t generation) {
  if (cells.empty()) return false;
  if (!home.may_hide_obstacles()) return true;
  constexpr std::int64_t shortest_horizon = 64;
  const orbit path = home.follow(cells, generation, std::max(16 * ship.period, shortest_horizon));
  return path.moves && home.code_of(path) == ship.code;
}

/// Cells that are words grow as a ship goes, and each step costs as much more.
bool is_too_far_to_follow(const cell_list& cells, std::int64_t steps_left) {
  constexpr double most_bytes_stepped = 1 << 24;
  return std::ranges::any_of(cells, [steps_left](const placed_state& one) {
    return static_cast<double>(cell_access::heap_bytes(one.cell)) * static_cast<double>(steps_left) >
           most_bytes_stepped;
  });
}

}  // namespace

/// Whether the objects of a world each go their own way for so many generations. False too if the run is stopped, or if
/// the ships would go too far to be followed.
bool object_finder::keep_apart(const cell_list& all, const settled_world& found, std::int64_t steps) const {
  habitat& home = *home_;
  const any_world w = home.world_of(all, found.generation);
  std::vector<watched_part> parts = parts_of(home, found.objects, w.generation());
  const std::int64_t last = w.generation() + steps;
  // A watch that has to last for the whole limit starts with short legs, since most that fail do so early.
  std::int64_t leg = home.may_hide_obstacles() ? 128 : steps - (steps / 2);
  for (any_world whole = w; whole.generation() < last; leg *= 2) {
    const std::int64_t end = std::min(whole.generation() + leg, last);
    whole = home.advance(whole, end - whole.generation(), limits_);
    cell_list sum;
    for (auto& [part, ship] : parts) {
      part = home.advance(part, end - part.generation(), limits_);
      const cell_list cells = live_list(part);
      if (part.generation() != end || (ship != nullptr && !is_same_ship(home, *ship, cells, end))) return false;
      std::ranges::copy(cells, std::back_inserter(sum));
    }
    sort_list(sum);
    if (whole.generation() != end || sum != live_list(whole)) return false;
    if (has_growing_cells(home.topology()) && is_too_far_to_follow(sum, last - end)) return false;
  }
  return true;
}

bool object_finder::stays_settled(const cell_list& cells, const settled_world& found,
                                  const settled_world* later) const {
  std::optional<std::int64_t> watch = home_->time_to_watch(cells, found.generation, found.objects, limits_);
  constexpr std::int64_t longest_proof = 1 << 22;
  if (!watch || *watch > std::max(longest_proof, limits_.generations)) return false;
  if (later != nullptr && home_->may_hide_obstacles()) {
    constexpr std::int64_t overlap = 128;
    watch = std::min(*watch, later->generation - found.generation + overlap);
  }
  return *watch == 0 || keep_apart(cells, found, *watch);
}

}  // namespace topolife::detail
