// Each ship and each gun is run by itself, and the other objects together. At the end of each leg they must add up to
// the world.
#include "courses.hpp"
#include "finder.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

namespace topolife::detail {
namespace {

struct watched_part {
  cell_list cells;
  /// Null for the part that stays in place, and for one that grows.
  const specimen* ship = nullptr;
};

std::vector<watched_part> watched_parts(std::span<const sighted_object> objects) {
  std::vector<watched_part> parts;
  cell_list fixed;
  for (const auto& [kind, offset] : objects) {
    const cell_list cells = shifted_list(kind->cells, offset);
    if (kind->moves || kind->grows) {
      parts.push_back({cells, kind->moves ? kind.get() : nullptr});
    } else {
      fixed.insert(fixed.end(), cells.begin(), cells.end());
    }
  }
  parts.push_back({fixed});
  return parts;
}

settled_world moved_on(settled_world found, std::int64_t time) {
  found.generation += time;
  for (sighted_object& one : found.objects) one = moved_on(one, time);
  return found;
}

cell_list cells_of(std::span<const sighted_object> objects) {
  cell_list all;
  for (const auto& [kind, offset] : objects)
    std::ranges::copy(shifted_list(kind->cells, offset), std::back_inserter(all));
  sort_list(all);
  return all;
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

/// Nothing if it is stopped, or passes the limit on population.
std::optional<cell_list> object_finder::run_for(const cell_list& cells, std::int64_t generation, std::int64_t steps) {
  if (!watch_) watch_ = home_->make_run();
  watch_->restart(cells, generation);
  return watch_->advance(steps, limits_) == steps ? std::optional(watch_->cells()) : std::nullopt;
}

/// Whether the objects of a world each go their own way for so many generations. False too if the run is stopped, or if
/// the ships would go too far to be followed.
bool object_finder::keep_apart(const cell_list& all, const settled_world& found, std::int64_t steps) {
  std::vector<watched_part> parts = watched_parts(found.objects);
  cell_list whole = all;
  const std::int64_t last = found.generation + steps;
  // A watch that has to last for the whole limit starts with short legs, since most that fail do so early.
  std::int64_t leg = home_->may_hide_obstacles() ? 128 : steps - (steps / 2);
  for (std::int64_t now = found.generation; now < last; now += leg, leg *= 2) {
    leg = std::min(leg, last - now);
    cell_list sum;
    for (auto& [cells, ship] : parts) {
      std::optional<cell_list> later = run_for(cells, now, leg);
      if (!later || (ship != nullptr && !is_same_ship(*home_, *ship, *later, now + leg))) return false;
      cells = *std::move(later);
      std::ranges::copy(cells, std::back_inserter(sum));
    }
    sort_list(sum);
    if (run_for(whole, now, leg) != sum) return false;
    whole = std::move(sum);
    if (has_growing_cells(home_->topology()) && is_too_far_to_follow(whole, last - now - leg)) return false;
  }
  return true;
}

bool object_finder::stays_settled(const cell_list& cells, const settled_world& found, const settled_world* later) {
  const std::optional<std::vector<spell>> spells =
      home_->spells_to_watch(cells, found.generation, found.objects, limits_);
  if (!spells) return false;
  std::int64_t in_all = 0;
  for (const spell& one : *spells) in_all += one.end - one.first;
  constexpr std::int64_t longest_proof = 1 << 22;
  if (in_all > std::max(longest_proof, limits_.generations)) return false;

  constexpr std::int64_t overlap = 128;
  const bool is_known_later = later != nullptr && home_->may_hide_obstacles();
  const std::int64_t end = is_known_later ? later->generation - found.generation + overlap : coordinate_limit;
  return std::ranges::all_of(*spells, [&](const spell& one) {
    if (one.first >= end) return true;
    const settled_world then = moved_on(found, one.first);
    return keep_apart(cells_of(then.objects), then, std::min(one.end, end) - one.first);
  });
}

}  // namespace topolife::detail
