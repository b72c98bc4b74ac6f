// The live cells fall into groups that are too far apart to affect one another just now. Each group is run alone.
// Groups whose paths come near are merged and run again, as the queen bee is with the blocks that tame it. Once every
// group repeats, each is split into its least parts. It remains to see that no ship will meet anything,
// which is done in watching.cpp.
#include "finder.hpp"

#include <topolife/questions.hpp>

#include "base/arithmetic.hpp"
#include "base/threads/interruption.hpp"
#include "splitting.hpp"

#include <algorithm>

namespace topolife::detail {

std::shared_ptr<const specimen> object_finder::specimen_of(const orbit& path) {
  specimen made{home_->code_of(path), path.period, path.moves, path.shift, path.periods_a_lap, path.phases.front()};
  if (home_->offset_of(made.cells).size() != 0) made.range = box_of_list(footprint_of(path.phases));
  return std::make_shared<const specimen>(std::move(made));
}

void object_finder::learn_fate(group& one, std::int64_t generation, std::int64_t horizon) {
  one.offset = home_->offset_of(one.cells);
  shape key{shifted_list(one.cells, -one.offset), floor_mod(generation, home_->rule_period()), horizon};
  if (const auto known = fates_.find(key); known != fates_.end()) {
    one.alone = known->second;
    return;
  }
  const orbit path = home_->follow(key.cells, generation, horizon);
  fate found{{}, footprint_of(std::span(path.phases).first(path.moves ? 1 : path.phases.size()))};
  if (path.period != 0) {
    for (const orbit& part : least_parts(*home_, path)) {
      // A part of this shape is often one that has been met by itself.
      group piece{part.phases.front()};
      if (piece.cells.size() < key.cells.size()) learn_fate(piece, generation, horizon);
      if (!piece.alone || piece.alone->objects.size() != 1) {
        found.objects.push_back(specimen_of(part));
        continue;
      }
      specimen moved = *piece.alone->objects.front();
      moved.cells = piece.cells;
      if (piece.offset.size() != 0) moved.range = {moved.range.min + piece.offset, moved.range.max + piece.offset};
      found.objects.push_back(std::make_shared<const specimen>(std::move(moved)));
    }
  }
  constexpr std::size_t most_remembered = 1 << 19;
  cells_remembered_ += (2 * key.cells.size()) + found.footprint.size() + 16;
  if (cells_remembered_ > most_remembered) {
    fates_.clear();
    cells_remembered_ = 0;
  }
  one.alone = fates_[std::move(key)] = std::make_shared<const fate>(std::move(found));
}

/// Says whether it merged any. A ship's spark may die without ever coming near the ship, so as a last resort all the
/// groups that do not repeat are made one.
bool object_finder::merge_groups(std::vector<group>& groups) const {
  const auto is_static = [](const group& one) {
    return !one.alone->objects.empty() && one.alone->footprint.size() == one.cells.size();
  };
  if (std::ranges::all_of(groups, is_static)) return false;
  std::vector<cell_list> footprints;
  std::vector<const any_cell*> cells;
  std::vector<std::size_t> owners;
  for (const group& one : groups) {
    for (const placed_state& reached : footprints.emplace_back(shifted_list(one.alone->footprint, one.offset)))
      cells.push_back(&reached.cell);
    owners.resize(cells.size(), footprints.size() - 1);
  }
  disjoint_sets near_cells = home_->join_near(cells);
  disjoint_sets near_groups(groups.size());
  for (std::size_t number = 0; number < cells.size(); ++number)
    near_groups.join(owners[number], owners[near_cells.root_of(number)]);

  std::vector<std::vector<std::size_t>> sets = near_groups.sets();
  if (sets.size() == groups.size()) {
    std::optional<std::size_t> first_failure;
    for (std::size_t number = 0; number < groups.size(); ++number) {
      if (!groups[number].alone->objects.empty()) continue;
      if (!first_failure) first_failure = number;
      near_groups.join(*first_failure, number);
    }
    if (first_failure) sets = near_groups.sets();
  }
  if (sets.size() == groups.size()) return false;
  std::vector<group> merged;
  for (const std::vector<std::size_t>& members : sets) {
    group& whole = merged.emplace_back(std::move(groups[members.front()]));
    if (members.size() == 1) continue;
    for (const std::size_t other : std::span(members).subspan(1))
      whole.cells.insert(whole.cells.end(), groups[other].cells.begin(), groups[other].cells.end());
    std::ranges::sort(whole.cells, is_before);
    whole.alone = nullptr;
  }
  groups = std::move(merged);
  return true;
}

std::optional<settled_world> object_finder::look_at(const any_world& w, std::int64_t horizon,
                                                    const settled_world* later) {
  const std::function<bool()> is_stopped = [this] { return limits_.stop.stop_requested(); };
  try {
    const interruptible scope(&is_stopped);
    std::optional<settled_world> found = split_up(w, horizon);
    return found && stays_settled(*found, later) ? std::move(found) : std::nullopt;
  } catch (const interrupted&) {
    return std::nullopt;
  }
}

/// Nothing unless each group of cells repeats by itself.
std::optional<settled_world> object_finder::split_up(const any_world& w, std::int64_t horizon) {
  const cell_list all = live_list(w);
  std::vector<group> groups;
  for (const std::vector<std::size_t>& members : home_->join_near(pointers_to(all)).sets()) {
    cell_list& own = groups.emplace_back().cells;
    own.reserve(members.size());
    for (const std::size_t number : members) own.push_back(all[number]);
  }
  do {
    for (group& one : groups) {
      if (limits_.stop.stop_requested()) return std::nullopt;
      if (!one.alone) learn_fate(one, w.generation(), horizon);
    }
  } while (merge_groups(groups));

  settled_world found{w, {}, horizon};
  for (const group& one : groups) {
    if (one.alone->objects.empty()) return std::nullopt;
    for (const auto& kind : one.alone->objects) found.objects.push_back({kind, one.offset});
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
