#include "stores/block_counts.hpp"

#include <topolife/memory.hpp>

#include "base/text/message.hpp"
#include "bits/kernels.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {

block_counts::block_counts(const any_region& window, const any_point& block)
    : window_(window), block_(block), places_{any_point::filled(block.size()), window.max - window.min} {
  if (block.size() != window.min.size() || *std::ranges::min_element(block) < 1) {
    fail("a block needs a side of at least 1 along each of the window's axes, not ", block);
  }
  for (std::size_t axis = 0; axis < block.size(); ++axis) places_.max[axis] = floor_div(places_.max[axis], block[axis]);
  require_memory(volume(places_) * sizeof(double), "the picture's blocks");
  counts_.resize(static_cast<std::size_t>(volume(places_)));
}

bool block_counts::find_row(std::span<const coordinate> cell, std::size_t& index) const {
  index = 0;
  for (std::size_t axis = cell.size(); axis-- > 1;) {
    if (cell[axis] < window_.min[axis] || cell[axis] > window_.max[axis]) return false;
    index += static_cast<std::size_t>((cell[axis] - window_.min[axis]) / block_[axis]);
    index *= static_cast<std::size_t>(length_along(places_, axis - 1));
  }
  return true;
}

void block_counts::add_bits(const any_point& start, std::uint64_t cells) {
  const std::array<word, 2> padded{cells, 0};
  if (cells != 0) add_bit_row(start, padded.data(), 0, word_bits);
}

void block_counts::add_bit_row(const any_point& start, const std::uint64_t* bits, std::size_t first,
                               coordinate length) {
  std::size_t row = 0;
  if (!find_row(start, row)) return;
  const coordinate skipped = std::max<coordinate>(window_.min[0] - start[0], 0);
  const coordinate end = std::min(window_.max[0] - start[0] + 1, length);
  if (skipped >= end) return;
  const auto side = static_cast<std::size_t>(block_[0]);
  const auto place = static_cast<std::size_t>(start[0] + skipped - window_.min[0]);
  count_by_pieces(bits, first + static_cast<std::size_t>(skipped), first + static_cast<std::size_t>(end),
                  {side - (place % side), side}, &counts_[row + (place / side)]);
}

void block_counts::add_row(const any_point& start, std::span<const std::uint8_t> states) {
  std::size_t row = 0;
  if (!find_row(start, row)) return;
  for (coordinate along = start[0] - window_.min[0]; !states.empty();) {
    const auto here = states.first(std::min(states.size(), static_cast<std::size_t>(block_[0] - (along % block_[0]))));
    counts_[row + static_cast<std::size_t>(along / block_[0])] +=
        static_cast<double>(std::ssize(here) - std::ranges::count(here, 0));
    states = states.subspan(here.size());
    along += std::ssize(here);
  }
}

any_region block_counts::cells_of(const any_point& place) const {
  any_region cells = window_;
  for (std::size_t axis = 0; axis < place.size(); ++axis) {
    cells.min[axis] += place[axis] * block_[axis];
    cells.max[axis] = cells.min[axis] + std::min(block_[axis] - 1, window_.max[axis] - cells.min[axis]);
  }
  return cells;
}

void block_counts::spread(const any_region& box, double count) {
  any_region met = overlap(box, window_);
  if (volume(met) == 0) return;
  for (std::size_t axis = 0; axis < block_.size(); ++axis) {
    met.min[axis] = floor_div(met.min[axis] - window_.min[axis], block_[axis]);
    met.max[axis] = floor_div(met.max[axis] - window_.min[axis], block_[axis]);
  }
  for_each_point(met, [&](const any_point& place) {
    counts_[index_in(places_, place)] += count * volume(overlap(box, cells_of(place))) / volume(box);
  });
}

std::vector<double> block_counts::shares() && {
  auto count = counts_.begin();
  for_each_row(places_, [&](any_point place) {
    // Only the last block of a row may be narrower than the first.
    const double whole = volume(cells_of(place));
    for (; place[0] < places_.max[0]; ++place[0]) *count++ /= whole;
    *count++ /= volume(cells_of(place));
  });
  return std::move(counts_);
}

}  // namespace topolife::detail
