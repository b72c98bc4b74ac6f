// Most of the steps of a soup would go on ships that are leaving it. So a known ship that is far from all else is taken
// out of the world, and becomes a *flight*: where it is at any time is then a matter of arithmetic.
//
// Nothing is assumed about what the rest will do. No influence goes faster than the stencil's reach, so a flight that
// is more than a stride of that from every live cell is safe for the stride. One that is not is put back. Flights are
// counted in the population and listed among the cells, so nobody can tell which ships were known, and a census does
// not depend on which thread met what.
#include "flights.hpp"

#include "base/arithmetic.hpp"
#include "courses.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

void fleet::add(const orbit& path) {
  constexpr std::size_t most_remembered = 1 << 16;
  const std::span<const cell_list> phases = std::span(path.phases).first(static_cast<std::size_t>(path.period));
  const std::size_t most_cells = std::ranges::max(phases, {}, &cell_list::size).size();
  if (recognise(phases.front(), path.generation) || cells_remembered_ + (phases.size() * most_cells) > most_remembered)
    return;
  cells_remembered_ += phases.size() * most_cells;
  largest_ = std::max(largest_, static_cast<std::int64_t>(most_cells));
  const auto kind =
      std::make_shared<const ship>(ship{{phases.begin(), phases.end()}, path.shift, box_of_list(footprint_of(phases))});
  for (std::int64_t phase = 0; const cell_list& cells : phases) {
    const any_point offset = home_.offset_of(cells);
    known_.add({cells, offset, floor_mod(path.generation + phase, home_.rule_period())}, {kind, phase, -offset});
    ++phase;
  }
}

std::optional<fleet::sighting> fleet::recognise(const cell_list& cells, std::int64_t generation) const {
  const any_point offset = home_.offset_of(cells);
  const sighting* const known = known_.find({cells, offset, floor_mod(generation, home_.rule_period())});
  if (known == nullptr) return std::nullopt;
  return sighting{known->kind, known->phase, known->offset + offset};
}

namespace {

/// Its places are those of the tiles, which have `middle` added.
struct flight {
  std::shared_ptr<const fleet::ship> kind;
  /// At the generation `start`, it is the first phase with `offset` added.
  any_point offset;
  std::int64_t start;
  /// Nothing can reach it before this generation.
  std::int64_t safe_until = 0;

  std::int64_t period() const { return std::ssize(kind->phases); }
  const cell_list& phase_at(std::int64_t generation) const {
    return kind->phases[static_cast<std::size_t>((generation - start) % period())];
  }
  any_point offset_at(std::int64_t generation) const {
    return offset + (kind->shift * ((generation - start) / period()));
  }
};

class run_with_flights final : public stride_run {
 public:
  run_with_flights(const habitat& home, const fleet& ships, std::unique_ptr<tiled_run> tiles, const any_point& middle)
      : home_(home), ships_(ships), tiles_(std::move(tiles)), middle_(middle), reach_(middle), margin_(middle) {
    const lattice& grid = *home.topology().lattice();
    for (std::size_t axis = 0; axis < reach_.size(); ++axis) {
      // Across a tube, nothing counts as out of reach.
      reach_[axis] = std::max(grid.stencil().reach(axis), grid.axes()[axis].length);
      margin_[axis] = (longest_stride + 2) * reach_[axis];
    }
  }

  void restart(const cell_list& cells, std::int64_t generation) override {
    tiles_->restart(generation);
    tiles_->add(cells, middle_);
    flights_.clear();
    generation_ = generation;
    next_search_ = generation + (6 * longest_stride);
    parcels_ = tiles_->parcels();
  }

  std::int64_t advance(std::int64_t steps, const search::settling_limits& limits) override {
    const std::int64_t first = generation_;
    while (generation_ < first + steps && !limits.stop.stop_requested()) {
      put_back_flights_in_danger();
      generation_ += tiles_->advance(std::min(first + steps - generation_, longest_stride));
      parcels_ = tiles_->parcels();
      if (generation_ >= next_search_) take_out_ships();
      if (generation_ < first + steps && population() > limits.population) break;
    }
    return generation_ - first;
  }

  std::int64_t population() const override {
    std::int64_t count = 0;
    for (const parcel& one : parcels_) count += one.population;
    for (const flight& one : flights_) count += std::ssize(one.phase_at(generation_));
    return count;
  }

  cell_list cells() const override {
    cell_list all;
    all.reserve(static_cast<std::size_t>(population()));
    for (std::size_t tile = 0; tile < parcels_.size(); ++tile) {
      if (parcels_[tile].population != 0) tiles_->read(tile, middle_, all);
    }
    for (const flight& one : flights_)
      std::ranges::copy(shifted_list(one.phase_at(generation_), one.offset_at(generation_) - middle_),
                        std::back_inserter(all));
    sort_list(all);
    return all;
  }

  bool has_cheap_strides() const override { return true; }

 private:
  static constexpr std::int64_t longest_stride = 24;

  /// For how long a flight is sure to have no neighbour in common with whatever grows from a box.
  std::int64_t time_apart(const flight& one, const any_point& offset, const any_region& box) const {
    std::int64_t longest = 0;
    for (std::size_t axis = 0; axis < reach_.size(); ++axis) {
      const auto time_across = [&](coordinate gap, coordinate shift_away) {
        gap -= (2 * reach_[axis]) + std::abs(shift_away) + 1;
        if (gap < 0) return coordinate{0};
        const coordinate closed_a_period = (reach_[axis] * one.period()) - shift_away;
        return closed_a_period <= 0 ? coordinate_limit : gap * one.period() / closed_a_period;
      };
      longest = std::max(
          {longest, time_across(offset[axis] + one.kind->range.min[axis] - box.max[axis], one.kind->shift[axis]),
           time_across(box.min[axis] - offset[axis] - one.kind->range.max[axis], -one.kind->shift[axis])});
    }
    return longest;
  }

  /// Whether it is safe for the next stride, from all that is in the tiles.
  bool renew_safety(flight& one) const {
    if (one.safe_until >= generation_ + longest_stride) return true;
    const any_point offset = one.offset_at(generation_);
    std::int64_t time = coordinate_limit;
    for (std::size_t tile = 0; tile < parcels_.size(); ++tile) {
      if (parcels_[tile].population != 0) time = std::min(time, time_apart(one, offset, tiles_->box_of(tile)));
    }
    one.safe_until = generation_ + time;
    return time >= longest_stride;
  }

  /// One that is put back may come to touch the others, so they are all looked at again.
  void put_back_flights_in_danger() {
    for (auto one = flights_.begin(); one != flights_.end();) {
      if (renew_safety(*one)) {
        ++one;
        continue;
      }
      tiles_->add(one->phase_at(generation_), one->offset_at(generation_));
      parcels_ = tiles_->parcels();
      flights_.erase(one);
      for (flight& other : flights_) other.safe_until = 0;
      one = flights_.begin();
    }
  }

  /// Looking for ships costs more than stepping one does, so it is done only every few strides.
  void take_out_ships() {
    next_search_ = generation_ + (4 * longest_stride);
    for (std::size_t tile = 0; tile < parcels_.size(); ++tile) {
      const parcel& one = parcels_[tile];
      if (one.has_changed && one.population != 0 && gather_convoy(tile)) take_out_convoy();
    }
  }

  bool are_near(const any_region& one, const any_region& other) const {
    for (std::size_t axis = 0; axis < margin_.size(); ++axis) {
      if (one.min[axis] - other.max[axis] > margin_[axis] || other.min[axis] - one.max[axis] > margin_[axis])
        return false;
    }
    return true;
  }

  /// Lists the tiles that are near this one, and near those. False unless it is the first of them, and they might be
  /// just a few ships.
  bool gather_convoy(std::size_t first) {
    constexpr std::int64_t most_ships = 4;
    std::int64_t room = (most_ships * ships_.largest()) - parcels_[first].population;
    convoy_.assign(1, first);
    for (std::size_t done = 0; room >= 0 && done < convoy_.size(); ++done) {
      for (std::size_t tile = 0; tile < parcels_.size(); ++tile) {
        const parcel& other = parcels_[tile];
        if (other.population == 0 || !are_near(tiles_->box_of(convoy_[done]), tiles_->box_of(tile)) ||
            std::ranges::count(convoy_, tile) > 0)
          continue;
        room -= other.population;
        if (room < 0 || tile < first || !other.has_changed) return false;
        convoy_.push_back(tile);
      }
    }
    return room >= 0;
  }

  /// Flights are not looked at in pairs again, so each must be clear of the others for ever. One that is headed for
  /// what is in the tiles would only have to be put back.
  bool is_escaping(const flight& one, std::span<const flight> others) const {
    const any_point offset = one.offset_at(generation_);
    const course own{one.kind->range, offset, one.kind->shift, one.period()};
    const any_point none = any_point::filled(offset.size());
    for (std::size_t tile = 0; tile < parcels_.size(); ++tile) {
      if (parcels_[tile].population != 0 && std::ranges::count(convoy_, tile) == 0 &&
          meeting_of(own, {tiles_->box_of(tile), none, none, 1}, margin_))
        return false;
    }
    return std::ranges::none_of(others, [&](const flight& other) {
      // Each may be up to a period on from the start of its lap.
      any_point apart = reach_ * 2;
      for (std::size_t axis = 0; axis < apart.size(); ++axis)
        apart[axis] += std::abs(one.kind->shift[axis]) + std::abs(other.kind->shift[axis]) + 1;
      return meeting_of(own, {other.kind->range, other.offset_at(generation_), other.kind->shift, other.period()},
                        apart)
          .has_value();
    });
  }

  /// All of it, or none.
  void take_out_convoy() {
    cell_list cells;
    for (const std::size_t tile : convoy_) tiles_->read(tile, any_point::filled(middle_.size()), cells);
    sort_list(cells);
    const std::size_t flying = flights_.size();
    for (const cell_list& group : home_.groups_of(cells)) {
      const std::optional<fleet::sighting> seen = ships_.recognise(group, generation_);
      const std::optional<flight> one =
          seen ? std::optional(flight{seen->kind, seen->offset, generation_ - seen->phase}) : std::nullopt;
      if (!one || !is_escaping(*one, flights_)) {
        flights_.erase(flights_.begin() + static_cast<std::ptrdiff_t>(flying), flights_.end());
        return;
      }
      flights_.push_back(*one);
    }
    tiles_->erase(convoy_);
  }

  const habitat& home_;
  const fleet& ships_;
  std::unique_ptr<tiled_run> tiles_;
  any_point middle_;
  any_point reach_;
  any_point margin_;  // Cells that are further apart than this along any axis cannot meet within a stride.
  std::int64_t generation_ = 0;
  std::int64_t next_search_ = 0;
  std::span<const parcel> parcels_;
  std::vector<flight> flights_;
  std::vector<std::size_t> convoy_;
};

}  // namespace

std::unique_ptr<stride_run> make_run_with_flights(const habitat& home, const fleet& ships,
                                                  std::unique_ptr<tiled_run> tiles, const any_point& middle) {
  return std::make_unique<run_with_flights>(home, ships, std::move(tiles), middle);
}

}  // namespace topolife::detail
