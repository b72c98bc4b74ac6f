#include "topology/gluing.hpp"

#include "topology/geometry.hpp"

#include <algorithm>
#include <utility>

namespace topolife::detail {
namespace {

/// Many laps of a long shift pass 64 bits.
__extension__ using wide = __int128;

/// How many times a place has gone round an axis.
wide laps_to(wide place, coordinate length) {
  if (place >= -length && place < 2 * wide{length}) return place < 0 ? -1 : static_cast<int>(place >= length);
  return (place / length) - (place % length < 0 ? 1 : 0);  // Dividing is slow.
}

/// A point on its way across the seams, counted from the origin, and the run of points that keep up with it.
class crossing {
 public:
  crossing(const lattice& grid, const any_point& start, std::size_t number, coordinate length)
      : axes_(grid.axes()), run_{start, length, number, 1} {
    for (std::size_t k = 0; k < axes_.size(); ++k) place_[k] = wide{start[k]} - axes_[k].origin;
  }

  glued_run finish() && {
    // One gluing may move a point off the end of another axis, so go round until it rests.
    while (cross_each_seam()) continue;
    any_point& cell = *run_.first;
    for (std::size_t number = 0; number < axes_.size(); ++number) {
      if (axes_[number].ends == gluing::open && is_past(number)) {
        run_.first.reset();
        return run_;
      }
      cell[number] = static_cast<coordinate>(
          std::clamp<wide>(place_[number] + axes_[number].origin, -coordinate_limit, coordinate_limit));
    }
    require_in_range(cell);
    return run_;
  }

 private:
  /// Cuts the run short where a point would have gone round another number of times.
  bool is_past(std::size_t number) {
    const coordinate length = axes_[number].length;
    if (number == run_.axis && run_.length > 1) {
      const auto within = static_cast<coordinate>(place_[number] - (laps_to(place_[number], length) * length));
      run_.length = std::min(run_.length, run_.direction > 0 ? length - within : within + 1);
    }
    return place_[number] < 0 || place_[number] >= length;
  }

  /// False if there was none to cross.
  bool cross_each_seam() {
    bool has_moved = false;
    for (std::size_t number = 0; number < axes_.size(); ++number) {
      const gluing ends = axes_[number].ends;
      if (ends == gluing::unbounded || ends == gluing::open || !is_past(number)) continue;
      ends == gluing::folded ? fold(number) : wrap(number);
      has_moved = true;
    }
    return has_moved;
  }

  /// Goes round a wrapped axis as many times as it takes.
  void wrap(std::size_t number) {
    const axis& along = axes_[number];
    const wide laps = laps_to(place_[number], along.length);
    place_[number] -= laps * along.length;
    for (std::size_t other = 0; other < axes_.size(); ++other) {
      if ((along.flips >> other & 1) == 0) {
        place_[other] += laps * along.shift[other];
      } else if (laps % 2 != 0) {
        mirror(other, wide{axes_[other].length} - 1 + along.shift[other]);
      }
    }
  }

  /// Goes over the folded edge that it has passed, and in by the same end of the other axis.
  void fold(std::size_t number) {
    const wide length = axes_[number].length;
    place_[number] %= 2 * length;  // The folds repeat after two lengths.
    if (place_[number] >= 0 && place_[number] < length) return;
    mirror(number, place_[number] < 0 ? -1 : (2 * length) - 1);
    std::swap(place_[0], place_[1]);
    run_.axis = 1 - run_.axis;
  }

  /// A place and its image add up to `sum`.
  void mirror(std::size_t number, wide sum) {
    place_[number] = sum - place_[number];
    if (number == run_.axis) run_.direction = -run_.direction;
  }

  const std::vector<axis>& axes_;
  std::array<wide, max_dimensions> place_;
  glued_run run_;
};

}  // namespace

glued_run glue_run(const lattice& grid, const any_point& start, std::size_t axis, coordinate at_most) {
  return crossing(grid, start, axis, at_most).finish();
}

bool has_mutual_seams(const lattice& grid) {
  const auto flips = [](const axis& along) { return along.flips != 0; };
  const auto shifts = [](const axis& along) { return along.shift != decltype(along.shift){}; };
  return std::ranges::none_of(grid.axes(), flips) || std::ranges::none_of(grid.axes(), shifts) ||
         std::ranges::count_if(grid.axes(), [&](const axis& along) { return flips(along) || shifts(along); }) == 1;
}

}  // namespace topolife::detail
