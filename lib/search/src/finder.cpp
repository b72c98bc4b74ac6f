// The live cells fall into groups that are too far apart to affect one another just now. Each group is run alone.
// Groups whose paths come near are merged and run again, as the queen bee is with the blocks that tame it. Once every
// group repeats, each is split into its least parts. It remains to see that no ship will meet anything,
// which is done in watching.cpp.
#include "finder.hpp"

#include <topolife/questions.hpp>

#include "base/arithmetic.hpp"
#include "base/threads/interruption.hpp"
#include "growth.hpp"
#include "splitting.hpp"

#include <algorithm>
#include <ranges>

namespace topolife::detail {
namespace {

/// Nothing if it is told to stop before `look` is done.
template <std::invocable Look>
std::optional<settled_world> unless_stopped(const std::stop_token& stop, const Look& look) {
  const std::function<bool()> is_stopped = [&stop] { return stop.stop_requested(); };
  try {
    const interruptible scope(&is_stopped);
    return look();
  } catch (const interrupted&) {
    return std::nullopt;
  }
}

}  // namespace

std::shared_ptr<const specimen> object_finder::specimen_of(const orbit& path) {
  specimen made{home_->code_of(path), path.period, path.moves, path.shift, path.periods_a_lap, path.phases.front()};
  if (home_->offset_of(made.cells).size() != 0) made.range = box_of_list(footprint_of(path.phases));
  made.along_tube = path.along_tube;
  return std::make_shared<const specimen>(std::move(made));
}

/// The parts of a new shape have often been met by themselves.
std::vector<sighted_object> object_finder::objects_in(const orbit& whole) {
  // Off a lattice, a ship is known only once it has gone some way.
  constexpr std::int64_t shortest_horizon = 64;
  const std::int64_t horizon = std::max(whole.period * (whole.moves ? 16 : 1), shortest_horizon);
  std::vector<sighted_object> objects;
  for (cell_list& cells : parts_of(*home_, whole)) {
    group part{std::move(cells)};
    learn_fate(part, whole.generation, horizon);
    if (!part.repeats()) {
      objects.clear();
      break;
    }
    part.list_objects(objects);
  }
  if (objects.empty()) objects.push_back({specimen_of(whole), any_point::filled(home_->nearness().size())});
  return objects;
}

void object_finder::learn_fate(group& one, std::int64_t generation, std::int64_t horizon) {
  one.offset = home_->offset_of(one.cells);
  const shape_view key{one.cells, one.offset, (horizon << 32) + floor_mod(generation, home_->rule_period())};
  if (const auto* const known = fates_.find(key)) {
    one.alone = *known;
    return;
  }
  const orbit path = home_->follow(shifted_list(one.cells, -one.offset), generation, horizon);
  fate found{{}, footprint_of(std::span(path.phases).first(path.moves ? 1 : path.phases.size()))};
  if (one.offset.size() != 0) found.range = box_of_list(found.footprint);
  if (path.period != 0) found.objects = objects_in(path);
  constexpr std::size_t most_remembered = 1 << 19;
  cells_remembered_ += (2 * one.cells.size()) + found.footprint.size() + 16;
  if (cells_remembered_ > most_remembered) {
    fates_.clear();
    cells_remembered_ = 0;
  }
  one.alone = fates_.add(key, std::make_shared<const fate>(std::move(found)));
}

/// Groups that stay as they are have been kept apart already. Where there are boxes, so are most of the others by
/// the first and last axes of those.
std::vector<char> object_finder::which_are_in_doubt(std::span<const group> groups) const {
  constexpr std::size_t most_groups = 256;
  const any_point apart = home_->nearness();
  std::vector<char> is_in_doubt(groups.size(), static_cast<char>(apart.size() == 0 || groups.size() > most_groups));
  if (is_in_doubt.front() != 0) return is_in_doubt;

  const std::size_t last = apart.size() - 1;
  std::vector<region<point<2>>> boxes;
  boxes.reserve(groups.size());
  for (const group& one : groups) {
    const any_region& range = one.alone->range;
    const point offset{one.offset[0], one.offset[last]};
    boxes.push_back({offset + point{range.min[0], range.min[last]},
                     offset + point{range.max[0] + apart[0], range.max[last] + apart[last]}});
  }
  for (std::size_t one = 0; one < groups.size(); ++one) {
    if (groups[one].is_static()) continue;
    for (std::size_t other = 0; other < groups.size(); ++other) {
      const auto gap_along = [&](std::size_t axis) {
        return std::max(boxes[other].min[axis] - boxes[one].max[axis], boxes[one].min[axis] - boxes[other].max[axis]);
      };
      if (std::max(gap_along(0), gap_along(1)) <= 0 && other != one) is_in_doubt[one] = is_in_doubt[other] = 1;
    }
  }
  return is_in_doubt;
}

disjoint_sets object_finder::join_by_footprints(std::span<const group> groups) const {
  const std::vector<char> is_in_doubt = which_are_in_doubt(groups);
  cell_list cells;
  std::vector<std::size_t> owners;
  for (std::size_t one = 0; one < groups.size(); ++one) {
    if (is_in_doubt[one] == 0) continue;
    for (const placed_state& reached : groups[one].alone->footprint) {
      cells.push_back(reached);
      if (groups[one].offset.size() != 0) cell_access::shift(cells.back().cell, groups[one].offset);
    }
    owners.resize(cells.size(), one);
  }
  disjoint_sets near_cells = home_->join_near(cells);
  disjoint_sets near_groups(groups.size());
  for (std::size_t number = 0; number < cells.size(); ++number)
    near_groups.join(owners[number], owners[near_cells.root_of(number)]);
  return near_groups;
}

/// Says whether it merged any. A ship's spark may die without ever coming near the ship, so as a last resort all the
/// groups that do not repeat are made one; unless each of them may be a gun.
bool object_finder::merge_groups(std::vector<group>& groups, growth_is growth) const {
  if (std::ranges::all_of(groups, &group::is_static)) return false;
  disjoint_sets near_groups = join_by_footprints(groups);
  const auto has_joined = [&] {
    return std::ranges::any_of(std::views::iota(std::size_t{0}, groups.size()),
                               [&](std::size_t number) { return near_groups.root_of(number) != number; });
  };
  if (!has_joined() && growth == growth_is::unsettled) {
    std::optional<std::size_t> first_failure;
    for (std::size_t number = 0; number < groups.size(); ++number) {
      if (groups[number].repeats()) continue;
      if (!first_failure) first_failure = number;
      near_groups.join(*first_failure, number);
    }
  }
  if (!has_joined()) return false;
  for (std::size_t number = 0; number < groups.size(); ++number) {
    group& whole = groups[near_groups.root_of(number)];
    if (&whole == &groups[number]) continue;
    std::ranges::copy(std::exchange(groups[number].cells, {}), std::back_inserter(whole.cells));
    whole.alone = nullptr;
  }
  std::erase_if(groups, [](const group& one) { return one.cells.empty(); });
  for (group& one : groups) {
    if (!one.alone) sort_list(one.cells);
  }
  return true;
}

std::optional<settled_world> object_finder::look_at(const cell_list& cells, std::int64_t generation,
                                                    std::int64_t horizon, const settled_world* later) {
  return unless_stopped(limits_.stop, [&] {
    std::optional<settled_world> found = split_up(cells, generation, horizon, growth_is::unsettled);
    return found && stays_settled(cells, *found, later) ? std::move(found) : std::nullopt;
  });
}

/// The world is taken as early as it can be, so that as little as may be of what has grown is counted among its
/// objects. That nothing more will happen cannot be proved, so it is watched for several times its age.
std::optional<settled_world> object_finder::look_for_growth(const cell_list& start, std::int64_t generation,
                                                            std::int64_t since, std::int64_t until) {
  constexpr std::int64_t tries = 4;
  constexpr std::int64_t horizon = 512;
  const std::int64_t watched = std::min(std::max<std::int64_t>(4 * until, 1 << 14), limits_.generations);
  const std::unique_ptr<stride_run> run = home_->make_run();
  run->restart(start, generation);
  return unless_stopped(limits_.stop, [&]() -> std::optional<settled_world> {
    for (std::int64_t tried = 0, age = 0; tried < tries && !limits_.stop.stop_requested(); ++tried) {
      const std::int64_t later = since + ((until - since) * tried * tried / (tries * tries));
      age += run->advance(later - age, {.population = coordinate_limit, .stop = limits_.stop});
      const cell_list cells = run->cells();
      std::optional<settled_world> found = split_up(cells, generation + age, horizon, growth_is::named);
      if (found && keep_apart(cells, *found, watched - age)) return found;
    }
    return std::nullopt;
  });
}

/// Nothing unless each group of cells repeats by itself, or grows.
std::optional<settled_world> object_finder::split_up(const cell_list& cells, std::int64_t generation,
                                                     std::int64_t horizon, growth_is growth) {
  std::vector<cell_list> apart = home_->groups_of(cells);
  std::vector<group> groups;
  groups.reserve(apart.size());
  for (cell_list& own : apart) groups.push_back({std::move(own)});
  do {
    for (group& one : groups) {
      if (limits_.stop.stop_requested()) return std::nullopt;
      if (!one.alone) learn_fate(one, generation, horizon);
    }
  } while (merge_groups(groups, growth));

  settled_world found{generation, {}, horizon};
  found.objects.reserve(2 * groups.size());
  for (const group& one : groups) {
    one.list_objects(found.objects);
    if (one.repeats()) continue;
    const std::shared_ptr<const specimen> gun =
        growth == growth_is::named ? growing_specimen(*home_, shifted_list(one.cells, -one.offset), generation, limits_)
                                   : nullptr;
    if (!gun) return std::nullopt;
    found.objects.push_back({gun, one.offset});
  }
  return found;
}

search::object object_finder::as_object(const sighted_object& one, std::int64_t generation) const {
  const specimen& kind = *one.kind;
  any_point shift = kind.shift;
  for (std::size_t axis = 0; axis < shift.size(); ++axis) shift[axis] = kind.shift[axis] / kind.periods_a_lap;
  return {kind.code, kind.period / kind.periods_a_lap, kind.moves, shift,
          home_->world_of(shifted_list(kind.cells, one.offset), generation)};
}

}  // namespace topolife::detail
