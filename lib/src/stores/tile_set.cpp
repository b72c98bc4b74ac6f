#include "stores/tile_set.hpp"

#include <topolife/detail/cell_hash.hpp>

#include "base/threads/interruption.hpp"
#include "bits/kernels.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace topolife::detail {

any_point tile_sides(std::size_t dimensions) {
  constexpr std::array<coordinate, 5> side_in{0, 0, 48, 12, 8};
  any_point sides = any_point::filled(dimensions, dimensions < side_in.size() ? side_in[dimensions] : 1);
  for (std::size_t axis = 1; dimensions >= side_in.size() && axis < side_in.size(); ++axis) sides[axis] = 2;
  sides[0] = tile_width;
  return sides;
}

tile_set::tile_set(std::size_t dimensions, std::size_t depth) : sides_(tile_sides(dimensions)), depth_(depth) {
  for (std::size_t axis = 1; axis < dimensions; ++axis) rows_ *= static_cast<std::size_t>(sides_[axis]);
  tile_words_ = rows_ * depth_;
  words_.resize(tile_words_);
}

any_point tile_set::corner(std::size_t tile) const {
  any_point p(key(tile));
  for (std::size_t axis = 0; axis < p.size(); ++axis) p[axis] *= sides_[axis];
  return p;
}

bool tile_set::is_blank(std::size_t tile) const {
  return std::reduce(words(tile).begin(), words(tile).end(), word{0}, std::bit_or{}) == 0;
}

word tile_set::occupied(std::size_t tile, std::size_t row) const {
  word cells = 0;
  for (std::size_t k = 0; k < depth_; ++k) cells |= words(tile)[(k * rows_) + row];
  return cells;
}

any_state tile_set::state(std::size_t tile, std::size_t row, coordinate x) const {
  word value = 0;
  for (std::size_t k = 0; k < depth_; ++k) value |= (words(tile)[(k * rows_) + row] >> x & 1) << k;
  return static_cast<any_state>(value);
}

std::optional<any_region> tile_set::bounds(std::size_t tile) const {
  if (is_blank(tile)) return std::nullopt;
  any_region box;
  find_bounds(tile, box);
  return box;
}

void tile_set::find_bounds(std::size_t tile, any_region& box) const {
  const std::size_t last = sides_.size() - 1;
  if (box.min.size() != sides_.size()) box = {sides_, sides_};
  const auto set = [&](std::size_t axis, coordinate least, coordinate greatest) {
    box.min[axis] = (key(tile)[axis] * sides_[axis]) + least;
    box.max[axis] = (key(tile)[axis] * sides_[axis]) + greatest;
  };
  const word columns = std::reduce(words(tile).begin(), words(tile).end(), word{0}, std::bit_or{});
  set(0, std::countr_zero(columns), static_cast<coordinate>(std::bit_width(columns)) - 1);

  std::size_t first_row = 0;
  std::size_t last_row = rows_ - 1;
  while (occupied(tile, first_row) == 0) ++first_row;
  while (occupied(tile, last_row) == 0) --last_row;
  if (last == 1) return set(1, static_cast<coordinate>(first_row), static_cast<coordinate>(last_row));

  coordinate rows_apart = 1;
  for (std::size_t axis = 1; axis <= last; rows_apart *= sides_[axis++]) {
    coordinate least = sides_[axis];
    coordinate greatest = 0;
    for (std::size_t row = first_row; row <= last_row; ++row) {
      if (occupied(tile, row) == 0) continue;
      const coordinate place = static_cast<coordinate>(row) / rows_apart % sides_[axis];
      least = std::min(least, place);
      greatest = std::max(greatest, place);
    }
    set(axis, least, greatest);
  }
}

tile_set::address tile_set::address_of(std::span<const coordinate> cell) const {
  address found{sides_, 0, floor_mod(cell[0], tile_width)};
  found.key[0] = floor_div(cell[0], tile_width);
  for (std::size_t axis = cell.size(); axis-- > 1;) {
    found.key[axis] = floor_div(cell[axis], sides_[axis]);
    found.row = (found.row * static_cast<std::size_t>(sides_[axis])) +
                static_cast<std::size_t>(cell[axis] - (found.key[axis] * sides_[axis]));
  }
  return found;
}

std::int64_t tile_set::population() const {
  if (depth_ == 1) return count_occupied(std::array{words_.data()}, {0, words_.size(), tile_row_cells});
  std::int64_t count = 0;
  for (std::size_t tile = 0; tile < size(); ++tile) count += population(tile);
  return count;
}

std::int64_t tile_set::population(std::size_t tile) const {
  std::array<const word*, 8> starts{};
  for (std::size_t plane = 0; plane < depth_; ++plane) starts[plane] = &words(tile)[plane * rows_];
  return count_occupied(std::span(starts).first(depth_), {0, rows_, tile_row_cells});
}

std::optional<std::size_t> tile_set::find(key_view wanted) const {
  return index_.find(hash_of(wanted), [&](std::size_t tile) { return std::ranges::equal(key(tile), wanted); });
}

std::size_t tile_set::find_or_add(key_view wanted) {
  heed_interruption();
  const auto is_wanted = [&](std::size_t tile) { return std::ranges::equal(key(tile), wanted); };
  return index_.find_or_add(hash_of(wanted), is_wanted, [&] {
    words_.resize((size_ + 2) * tile_words_);
    keys_.insert(keys_.end(), wanted.begin(), wanted.end());
    ++size_;
  });
}

tile_set tile_set::with_depth(std::size_t depth) const {
  tile_set copy(sides_.size(), depth);
  for (std::size_t tile = 0; tile < size(); ++tile) {
    std::ranges::copy(words(tile).first(rows_ * std::min(depth, depth_)),
                      copy.words(copy.find_or_add(key(tile))).begin());
  }
  return copy;
}

void tile_set::prune() {
  for (std::size_t tile = size(); tile-- > 0;) {
    if (!is_blank(tile)) continue;
    const std::size_t last = size() - 1;
    index_.remove(hash_of(key(tile)), static_cast<hash_index::number>(tile), hash_of(key(last)));
    if (tile != last) {
      std::ranges::copy(words(last), words(tile).begin());
      std::ranges::copy(key(last), keys_.data() + (tile * sides_.size()));
    }
    keys_.resize(last * sides_.size());
    words_.resize((last + 1) * tile_words_);
    size_ = last;
  }
}

}  // namespace topolife::detail
