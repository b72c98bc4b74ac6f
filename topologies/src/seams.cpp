// Whether a tiling survives a gluing. The test knows no tiling: it looks for a link across a seam that is not mutual.
#include <topolife/topologies/grids.hpp>

#include "base/arithmetic.hpp"
#include "base/text/message.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

namespace topolife::detail {
namespace {

/// Seams repeat with the stencil's period, so the cells near the ends and the middle of each axis speak for all.
std::vector<any_point> cells_by_seams(const lattice& grid) {
  std::vector<any_point> cells{any_point::filled(grid.dimensions())};
  for (std::size_t number = 0; number < grid.dimensions(); ++number) {
    const axis& along = grid.axes()[number];
    const coordinate period = std::max<coordinate>(grid.stencil().period(number), 2);
    const coordinate near = (2 * grid.stencil().reach(number)) + period;
    const coordinate length = along.ends == gluing::unbounded ? period : along.length;
    std::vector<any_point> further;
    for (coordinate place = 0; place < length; place = place + 1 == near ? std::max(near, length - near) : place + 1) {
      for (any_point cell : cells) {
        cell[number] = along.origin + place;
        further.push_back(cell);
      }
    }
    cells = std::move(further);
  }
  return cells;
}

/// The links of the cells that are asked about. A wide stencil has hundreds, so each cell's are found only once.
class links_so_far {
 public:
  explicit links_so_far(const lattice& grid) : neighbours_of_(grid) {}

  std::size_t number_of(const any_point& cell) {
    const auto [entry, is_new] = numbers_.try_emplace(cell, cells_.size());
    if (is_new) cells_.push_back(cell);
    return entry->second;
  }

  /// In ascending order.
  const std::vector<std::size_t>& neighbours(std::size_t cell) {
    const auto [entry, is_new] = lists_.try_emplace(cell);
    if (is_new) {
      for (const any_point& other : neighbours_of_(cells_[cell])) entry->second.push_back(number_of(other));
      std::ranges::sort(entry->second);
    }
    return entry->second;
  }

  std::size_t count(std::size_t from, std::size_t to) { return std::ranges::equal_range(neighbours(from), to).size(); }

 private:
  space<any_point> neighbours_of_;
  std::vector<any_point> cells_;
  std::map<any_point, std::size_t> numbers_;
  std::map<std::size_t, std::vector<std::size_t>> lists_;
};

bool has_mutual_links(const lattice& grid) {
  links_so_far links(grid);
  return std::ranges::all_of(cells_by_seams(grid), [&](const any_point& place) {
    const std::size_t cell = links.number_of(place);
    return std::ranges::all_of(links.neighbours(cell),
                               [&](std::size_t other) { return links.count(other, cell) == links.count(cell, other); });
  });
}

/// A user's own offsets may run one way on purpose, and those of `by_parity` may be glued anyhow.
bool must_match(const stencil& neighbours) {
  return neighbours.is_tiling() || (neighbours.classes() > 1 && !neighbours.has_parity());
}

/// Where a seam only moves cells, it must bring each to one of its own class.
bool keeps_classes(const std::vector<axis>& axes, const stencil& neighbours) {
  for (std::size_t number = 0; number < axes.size(); ++number) {
    if (axes[number].ends != gluing::wrapped || axes[number].flips != 0) continue;
    any_point lap(std::span(axes[number].shift).first(axes.size()));
    lap[number] = -axes[number].length;
    if (!neighbours.repeats_after(lap)) return false;
  }
  return true;
}

bool keeps_tiling(std::vector<axis> axes, const stencil& neighbours) {
  if (!keeps_classes(axes, neighbours)) return false;
  const auto is_twisted = [](const axis& along) { return along.flips != 0 || along.ends == gluing::folded; };
  if (std::ranges::none_of(axes, is_twisted)) return true;
  if (!has_mutual_links(lattice(std::vector(axes.size(), axis::unbounded()), neighbours))) return true;

  // A mutual link is not enough: on a ring one row high, say, a row can be its own neighbour either way up.
  coordinate periods = 2;
  for (std::size_t number = 0; number < axes.size(); ++number) periods = std::lcm(periods, neighbours.period(number));
  const auto roomy = round_up<coordinate>(8, periods);
  for (axis& along : axes) along.length += along.ends == gluing::unbounded ? 0 : roomy;
  return has_mutual_links(lattice(std::move(axes), neighbours));
}

std::string size_of(const std::vector<axis>& axes) {
  return joined(axes, "x",
                [](const axis& along) { return along.ends == gluing::unbounded ? "inf" : concat(along.length); });
}

/// The small amounts by which a grid might be made larger, least first.
std::vector<any_point> growths(const std::vector<axis>& axes, const stencil& neighbours) {
  constexpr coordinate most = 24;
  any_region small = box_of_size(any_point::filled(axes.size(), 1));
  any_point to_whole_periods = small.min;
  for (std::size_t number = 0; number < axes.size(); ++number) {
    if (axes[number].ends == gluing::unbounded) continue;
    if (number < 2) small.max[number] = std::clamp<coordinate>(neighbours.period(number) - 1, 1, most);
    to_whole_periods[number] = floor_mod(-axes[number].length, neighbours.period(number));
  }
  std::vector<any_point> all;
  for_each_point(small, [&all](const any_point& growth) { all.push_back(growth); });
  all.push_back(to_whole_periods);
  std::ranges::stable_sort(all, {}, [](const any_point& growth) { return std::reduce(growth.begin(), growth.end()); });
  return all;
}

}  // namespace

std::optional<std::string> nearest_size(const std::vector<axis>& axes, const stencil& neighbours) {
  if (!must_match(neighbours)) return size_of(axes);
  for (const any_point& growth : growths(axes, neighbours)) {
    std::vector<axis> grown = axes;
    for (std::size_t number = 0; number < axes.size(); ++number) grown[number].length += growth[number];
    const bool stays_square = axes[0].ends != gluing::folded || growth[0] == growth[1];
    if (stays_square && keeps_tiling(grown, neighbours)) return size_of(grown);
  }
  return std::nullopt;
}

lattice tiled(std::vector<axis> axes, const stencil& neighbours) {
  lattice grid(std::move(axes), neighbours);
  if (!must_match(neighbours) || keeps_tiling(grid.axes(), neighbours)) return grid;
  if (const std::optional<std::string> size = nearest_size(grid.axes(), neighbours)) {
    fail("at the size ", size_of(grid.axes()),
         " the tiles do not match across the seam; the nearest size that works is ", *size);
  }
  fail("these tiles do not match across this gluing at any size, so some links would run one way",
       neighbours == topologies::hexagonal ? "; hexagonal_rows (hex-rows) can go on a Moebius strip" : "");
}

}  // namespace topolife::detail
