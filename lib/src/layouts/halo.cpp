// The seams of a folded grid. A kernel finds a cell's neighbours at fixed distances in memory and knows nothing of
// edges, so before each step the *halo* around each panel is filled with copies of the cells that lie beyond it.
//
// Take a ring of six cells, a to f, cut into two panels. Each panel has a bit lane, and each column here is a word:
//
//               halo   cells   halo
//     lane 0     f     a b c    d
//     lane 1     c     d e f    a
//
// The left halo word is the last word of cells with its lanes rotated by one: lane 1 gets c from the panel before it,
// and lane 0 gets f across the seam. So one *copy* fills a halo word for many panels at once. If the row had open ends
// instead, the copies would clear the two lanes where f and a stand in the halo, and nothing else would change.
//
// With more axes, each copy is repeated along the other axes, and takes in the halos of the axes before it. That is how
// the corners come right. A seam that flips, shifts or folds has no such pattern. The places outside the grid are then
// followed through the gluing a line at a time, which gives the *twists*, and the copies only pass cells between
// panels.
#include "layouts/halo.hpp"

#include "base/threads/interruption.hpp"
#include "bits/kernels.hpp"
#include "topology/geometry.hpp"
#include "topology/gluing.hpp"

#include <map>
#include <tuple>

namespace topolife::detail {
namespace {

/// Visits lines that cover each place within a halo of the grid but outside it, once: the start, axis and length.
template <std::invocable<const any_point&, std::size_t, coordinate> Visitor>
void for_each_line_outside(std::span<const folded_axis> axes, const Visitor& visit) {
  any_region box = box_of_size(any_point::filled(axes.size()));
  for (std::size_t axis = 0; axis < axes.size(); ++axis) box.max[axis] = axes[axis].length - 1;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const folded_axis& along = axes[axis];
    for (const coordinate first : {-along.halo, along.length}) {
      box.min[axis] = first;
      box.max[axis] = first + along.halo - 1;
      const any_point spans = box.max - box.min;
      const auto longest = static_cast<std::size_t>(std::ranges::max_element(spans) - spans.begin());
      any_region starts = box;
      starts.max[longest] = starts.min[longest];
      for_each_point(starts, [&](const any_point& start) { visit(start, longest, length_along(box, longest)); });
    }
    box.min[axis] = -along.halo;
  }
}

/// How many places, from this one on in a direction, have the same home.
coordinate places_in_panel(const folded_axis& along, coordinate place, coordinate direction) {
  const coordinate home = along.home(place);
  if (direction < 0) return place - (home * along.panel) + 1;
  return home + 1 < along.panels ? ((home + 1) * along.panel) - place : coordinate_limit;
}

word reversed(word lanes) {
  for (const int side : {1, 2, 4}) {
    const word lower_halves = ~word{0} / ((word{1} << side) + 1);
    lanes = (lanes & lower_halves) << side | (lanes >> side & lower_halves);
  }
  return __builtin_bswap64(lanes);
}

/// The places that panel `number` must be given: those in its halos, and those past the end of the grid.
std::vector<coordinate> borrowed_places(const folded_axis& along, coordinate number) {
  const coordinate first = number * along.panel;
  const coordinate end = along.end_of(number);
  std::vector<coordinate> places;
  for (coordinate depth = 0; depth < along.halo; ++depth) places.insert(places.end(), {first - 1 - depth, end + depth});
  return places;
}

}  // namespace

word lanes_of_panel(std::span<const folded_axis> axes, std::size_t axis, coordinate number) {
  word lanes = 0;
  for (coordinate lane = 0; lane < axes.back().spacing * axes.back().panels; ++lane) {
    if (lane / axes[axis].spacing % axes[axis].panels == number) lanes |= word{1} << lane;
  }
  return lanes;
}

std::size_t home_bit(std::span<const folded_axis> axes, std::span<const coordinate> place) {
  coordinate bit = 0;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const folded_axis& along = axes[axis];
    const coordinate number = along.home(place[axis]);
    bit += (along.word_of(place[axis], number) * along.stride * coordinate{word_bits}) + (number * along.spacing);
  }
  return static_cast<std::size_t>(bit);
}

halo::halo(const lattice& grid, std::span<const folded_axis> axes)
    : words_(static_cast<std::size_t>(axes.back().stride * axes.back().pitch)) {
  if (!is_plain(grid)) add_twists(grid, axes);
  for (std::size_t axis = 0; axis < axes.size(); ++axis) seams_.push_back(seam_along(grid, axes, axis));
}

void halo::add_twists(const lattice& grid, std::span<const folded_axis> axes) {
  const any_point origin = grid.extent().value_or(any_region{}).min;
  for_each_line_outside(axes, [&](any_point place, std::size_t axis, coordinate length) {
    for (const coordinate end = place[axis] + length; place[axis] < end;) {
      const coordinate most = std::min(end - place[axis], places_in_panel(axes[axis], place[axis], 1));
      const glued_run source = glue_run(grid, place + origin, axis, most);
      const std::size_t to = home_bit(axes, place);
      const word lane = word{1} << to % word_bits;
      twist one{{to / word_bits, to / word_bits, 0, lane, 0}, source.length, axes[axis].stride, 0};
      if (source.first) {
        const any_point cell = *source.first - origin;
        const std::size_t from = home_bit(axes, cell);
        one.first.from = from / word_bits;
        one.first.rotation = static_cast<int>((to - (source.direction < 0 ? ~from : from)) % word_bits);
        one.first.kept = lane;
        one.count = std::min(one.count, places_in_panel(axes[source.axis], cell[source.axis], source.direction));
        one.from_stride = source.direction * axes[source.axis].stride;
      }
      twists_.push_back(one);
      place[axis] += one.count;
      heed_interruption();
    }
  });
  merge_twists();
}

/// Those that differ only in their lanes become one.
void halo::merge_twists() {
  const auto route = [](const twist& one) {
    return std::tuple(one.first.to, one.first.from, one.first.rotation, one.count, one.to_stride, one.from_stride);
  };
  std::ranges::sort(twists_, {}, route);
  budgeted_vector<twist> merged("the halo");
  for (const twist& one : twists_) {
    if (merged.empty() || route(merged.back()) != route(one)) merged.push_back(one);
    merged.back().first.written |= one.first.written;
    merged.back().first.kept |= one.first.kept;
  }
  twists_ = std::move(merged);
}

void halo::twist::apply(word* bits) const {
  const twist own = *this;  // The compiler can tell that writing to the plane does not change this.
  word* const to = bits + first.to;
  const word* const from = bits + first.from;
  for (coordinate k = 0; k < own.count; ++k) {
    const word lanes = from[k * own.from_stride];
    to[k * own.to_stride] = own.first.merged(to[k * own.to_stride], own.from_stride < 0 ? reversed(lanes) : lanes);
  }
}

halo::seam halo::seam_along(const lattice& grid, std::span<const folded_axis> axes, std::size_t axis) {
  const folded_axis& along = axes[axis];
  const bool handles_edges = is_plain(grid);
  const bool wraps = grid.axes()[axis].ends == gluing::wrapped;

  std::map<std::tuple<coordinate, coordinate, coordinate>, std::pair<word, word>> routes;
  for (coordinate number = 0; number < along.panels; ++number) {
    const word lanes = lanes_of_panel(axes, axis, number);
    for (const coordinate place : borrowed_places(along, number)) {
      const bool is_outside = place < 0 || place >= along.length;
      const coordinate source = handles_edges && wraps ? floor_mod(place, along.length) : place;
      const coordinate to = along.word_of(place, number);
      if (handles_edges && is_outside && !wraps) {
        routes[{to, to, 0}].first |= lanes;
      } else if (const coordinate home = along.home(source); source != place || home != number) {
        const coordinate rotation = floor_mod((number - home) * along.spacing, word_bits);
        auto& [written, kept] = routes[{to, along.word_of(source, home), rotation}];
        written |= lanes;
        kept |= lanes;
      }
    }
  }

  const auto stride = static_cast<std::size_t>(along.stride);
  seam result{stride, stride * static_cast<std::size_t>(along.pitch), {}};
  for (const auto& [route, lanes] : routes) {
    const auto [to, from, rotation] = route;
    result.copies.push_back({static_cast<std::size_t>(to) * stride, static_cast<std::size_t>(from) * stride,
                             static_cast<int>(rotation), lanes.first, lanes.second});
  }
  return result;
}

void halo::seam::fill(word* bits, std::size_t first, std::size_t end) const {
  // Each copy goes over a batch of lines that is small enough to stay in the cache for the next.
  const std::size_t batch = period * std::max<std::size_t>(1, 64 / stride);
  for (; first < end; first += batch) {
    const std::size_t batch_end = std::min(first + batch, end);
    for (const copy one : copies) {
      if (stride == 1) {
        for (std::size_t line = first, by = period; line < batch_end; line += by) one.apply(bits + line);
        continue;
      }
      for (std::size_t line = first; line < batch_end; line += period) {
        merge_lanes({bits + line + one.to, stride}, bits + line + one.from, one.rotation, one.written, one.kept);
      }
    }
  }
}

void halo::fill_slabs(word* bits, std::size_t first, std::size_t end) const {
  for (const seam& along : std::span(seams_).first(seams_.size() - 1)) along.fill(bits, first, end);
}

void halo::fill(word* bits) const {
  for (const twist& one : twists_) one.apply(bits);
  fill_slabs(bits, 0, words_);
  fill_last_axis(bits);
}

}  // namespace topolife::detail
