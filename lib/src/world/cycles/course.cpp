// One lap is run, and the cells that could change in it are its *track*. For as long as the track has the same links
// after each further shift, each further lap must go the same way, and need not be run. Most of a shifted track was
// covered by the one before, so only its front is looked at. Where the links differ, laps are run again.

#include "world/cycles/course.hpp"

#include <topolife/detail/cell_index.hpp>
#include <topolife/moves.hpp>

#include "engines/readers.hpp"
#include "world/cycles/repeats.hpp"

#include <algorithm>
#include <vector>

namespace topolife::detail {
namespace {

class track {
 public:
  track(std::span<const world_data> worlds, const any_point& shift)
      : topology_(*worlds.front().topology), shift_(shift) {
    cell_index cells("the track of a ship");
    for (const world_data& world : worlds) {
      for_each_live(world, [&](const any_cell& cell, any_state /*state*/) {
        cells.insert(cell);
        readers_of(topology_, cell, found_);
        for (const any_cell& reader : found_) cells.insert(reader);
      });
    }
    for (const any_cell& cell : cells.cells()) {
      linked_cell one{cell};
      topology_.links_of(cell, one.neighbours, one.weights);
      if (topology_.readers) topology_.readers(cell, one.readers);
      (cells.find(cell.get<any_point>() + shift) ? rear_ : front_).push_back(std::move(one));
    }
  }

  /// Whether its links are the same after so many shifts, given that they are after fewer.
  bool is_same_after(std::int64_t shifts) {
    const auto is_same = [this, by = shift_ * shifts](const linked_cell& one) { return has_same_links(one, by); };
    return std::ranges::all_of(front_, is_same) && (shifts > 1 || std::ranges::all_of(rear_, is_same));
  }

 private:
  struct linked_cell {
    any_cell cell;
    std::vector<any_cell> neighbours{};
    std::vector<double> weights{};
    std::vector<any_cell> readers{};
  };

  bool has_same_links(const linked_cell& one, const any_point& by) {
    const any_cell there = one.cell.get<any_point>() + by;
    const auto is_shifted = [&by](const any_cell& before, const any_cell& after) {
      for (std::size_t axis = 0; axis < by.size(); ++axis) {
        if (before.coordinates()[axis] + by[axis] != after.coordinates()[axis]) return false;
      }
      return true;
    };
    if (!topology_.contains(there)) return false;
    topology_.links_of(there, found_, weights_);
    if (!std::ranges::equal(one.neighbours, found_, is_shifted) || weights_ != one.weights) return false;
    if (!topology_.readers) return true;
    topology_.readers(there, found_);
    return std::ranges::equal(one.readers, found_, is_shifted);
  }

  const topology_data& topology_;
  any_point shift_;
  std::vector<linked_cell> front_;
  std::vector<linked_cell> rear_;
  std::vector<any_cell> found_;
  std::vector<double> weights_;
};

/// The world and those after it, up to the one a period later.
std::vector<world_data> lap_from(const world_data& first, std::int64_t period, const evolution& step,
                                 const state_type& type) {
  std::vector<world_data> lap{first};
  while (std::ssize(lap) <= period) lap.push_back(step.run(lap.back(), type));
  return lap;
}

}  // namespace

bool has_same_links_ahead(const world_data& world, const any_point& shift) {
  return track({&world, 1}, shift).is_same_after(1);
}

std::optional<std::int64_t> generation_off_course(const world_data& start, const cycle& ship, const evolution& step,
                                                  const state_type& type, std::int64_t limit) {
  const auto is_stopped = [&step](std::int64_t generation) {
    if (step.options.progress) step.options.progress(generation);
    return step.options.stop.stop_requested();
  };
  const std::vector<world_data> first_lap = lap_from(start, ship.period, step, type);
  for (std::int64_t laps = 0; laps * ship.period < limit;) {
    const std::int64_t generation = start.generation + (laps * ship.period);
    const world_data first = with_generation(move_world(start, ship.shift * laps), generation);
    const std::vector<world_data> lap = lap_from(first, ship.period, step, type);
    if (is_stopped(generation)) return std::nullopt;
    for (std::size_t phase = 0; phase < lap.size(); ++phase) {
      if (!is_moved(first_lap[phase], lap[phase], ship.shift * laps)) return lap[phase].generation;
    }

    track ahead(lap, ship.shift);
    for (std::int64_t shifts = 1; ++laps * ship.period < limit && ahead.is_same_after(shifts); ++shifts) {
      constexpr std::int64_t laps_between_looks = 1024;
      if (laps % laps_between_looks == 0 && is_stopped(start.generation + (laps * ship.period))) return std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace topolife::detail
