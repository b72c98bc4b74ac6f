#include "engines/sparse/explored_blocks.hpp"

#include "base/threads/interruption.hpp"
#include "engines/sparse/terrain.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

void require_suitable(bool is_suitable) {
  if (!is_suitable) throw terrain::unsuitable{};
}

}  // namespace

explored_blocks::explored_blocks(std::size_t dimensions)
    : dimensions_(dimensions), bits_an_axis_(static_cast<std::size_t>(std::countr_zero(word_bits)) / dimensions) {
  std::size_t offsets = 1;
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    sides_ *= 3;
    offsets *= static_cast<std::size_t>((2 * width()) + 1);
  }
  direction_of_offset_.assign(offsets, no_direction);
  read_from_[sides_ / 2] = ~word{0};  // A cell reads its own state.
}

coordinate explored_blocks::within_block(int bit, std::size_t axis) const {
  return (bit >> (axis * bits_an_axis_)) & (width() - 1);
}

explored_blocks::position explored_blocks::beside(position place, std::size_t side) const {
  for (std::size_t axis = 0; axis < dimensions_; ++axis, side /= 3)
    place[axis] += static_cast<coordinate>(side % 3) - 1;
  return place;
}

std::optional<explored_blocks::number> explored_blocks::find_block(const position& place) const {
  const auto record = by_place_.find(hash_index::shorten(cell_hash(place)),
                                     [&](number known) { return blocks_[known + 1].place == place; });
  return record ? std::optional(*record + 1) : std::nullopt;
}

explored_blocks::number explored_blocks::block_at(const position& place) {
  if (const std::optional<number> found = find_block(place)) return *found;
  const auto append = [&] {
    links_.emplace_back();
    blocks_.push_back({.place = place});
  };
  const auto is_new = [](number /*known*/) { return false; };
  const number added = by_place_.find_or_add(hash_index::shorten(cell_hash(place)), is_new, append) + 1;
  for (std::size_t side = 0; side < sides_; ++side) {
    if (const std::optional<number> other = find_block(beside(place, side))) {
      blocks_[added].around[side] = *other;
      blocks_[*other].around[sides_ - 1 - side] = added;
    }
  }
  return added;
}

std::pair<explored_blocks::number, word> explored_blocks::locate(const any_cell& cell) {
  const std::span<const coordinate> p = cell.coordinates();
  require_suitable(std::ranges::all_of(p, is_in_range));
  position place{};
  coordinate bit = 0;
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    place[axis] = p[axis] >> bits_an_axis_;
    bit |= (p[axis] & (width() - 1)) << (axis * bits_an_axis_);
  }
  return {block_at(place), word{1} << bit};
}

any_point explored_blocks::cell_at(number which, int bit) const {
  any_point cell = any_point::filled(dimensions_);
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    cell[axis] = (blocks_[which].place[axis] * width()) + within_block(bit, axis);
  }
  return cell;
}

std::size_t explored_blocks::entry_for(const position& offset) const {
  coordinate entry = 0;
  for (std::size_t axis = 0; axis < dimensions_; ++axis) entry = (entry * ((2 * width()) + 1)) + offset[axis] + width();
  return static_cast<std::size_t>(entry);
}

std::size_t explored_blocks::direction_between(const any_point& cell, const any_cell& neighbour) {
  const std::span<const coordinate> other = neighbour.coordinates();
  position offset{};
  for (std::size_t axis = 0; axis < dimensions_; ++axis) {
    require_suitable(is_in_range(other[axis]) && std::abs(other[axis] - cell[axis]) <= width());
    offset[axis] = other[axis] - cell[axis];
  }
  const std::size_t entry = entry_for(offset);
  if (direction_of_offset_[entry] == no_direction) {
    require_suitable(offset != position{} && directions_.size() < most_directions);
    add_direction(offset);
    std::ranges::transform(offset, offset.begin(), std::negate{});
    add_direction(offset);
  }
  return static_cast<std::uint8_t>(direction_of_offset_[entry]);
}

void explored_blocks::add_direction(const position& offset) {
  std::vector<piece> pieces(sides_);
  for (int bit = 0; std::cmp_less(bit, word_bits); ++bit) {
    std::size_t side = 0;
    int their_bit = 0;
    for (std::size_t axis = dimensions_; axis-- > 0;) {
      const coordinate reached = within_block(bit, axis) + offset[axis];
      side = (3 * side) + static_cast<std::size_t>((reached >> bits_an_axis_) + 1);
      their_bit = (their_bit << bits_an_axis_) | static_cast<int>(reached & (width() - 1));
    }
    pieces[side] = {pieces[side].cells | word{1} << bit, side, std::max(bit - their_bit, 0),
                    std::max(their_bit - bit, 0)};
    read_from_[sides_ - 1 - side] |= word{1} << their_bit;
  }
  std::erase_if(pieces, [](const piece& one) { return one.cells == 0; });
  direction_of_offset_[entry_for(offset)] = static_cast<std::int8_t>(directions_.size());
  directions_.push_back(std::move(pieces));
}

void explored_blocks::ask(const topology_data& topology, number which, word cells) {
  cells &= ~blocks_[which].asked;
  if (cells == 0) return;
  heed_interruption(word_bits);
  for (word left = cells; left != 0; left &= left - 1) {
    const int bit = std::countr_zero(left);
    const any_point cell = cell_at(which, bit);
    topology.links_of(cell, related_, weights_);
    require_suitable(std::ranges::all_of(weights_, [](double weight) { return weight == 1; }));
    for (const any_cell& neighbour : related_) {
      word& linked = links_[which][direction_between(cell, neighbour)];
      require_suitable((linked >> bit & 1) == 0);
      linked |= word{1} << bit;
    }
    highest_degree_ = std::max(highest_degree_, related_.size());
  }
  blocks_[which].asked |= cells;

  // Every reader of a surrounded cell was thought to be known, so none of these may be one.
  for (std::size_t direction = 0; direction < directions_.size(); ++direction) {
    word by_surrounded = 0;
    for (const piece& part : directions_[direction]) {
      by_surrounded |= part.from_neighbours(blocks_[blocks_[which].around[part.side]].surrounded);
    }
    require_suitable((by_surrounded & cells & links_[which][direction]) == 0);
  }
}

void explored_blocks::check_readers(const topology_data& topology, number which, word cells) {
  for (; cells != 0; cells &= cells - 1) {
    const int bit = std::countr_zero(cells);
    const any_point cell = cell_at(which, bit);
    topology.readers(cell, related_);
    for (const any_cell& reader : related_) {
      require_suitable((links_[which][direction_between(cell, reader)] >> bit & 1) != 0);
    }
  }
}

void explored_blocks::surround(const topology_data& topology, number which, word cells) {
  ask(topology, which, cells);
  if (topology.readers) check_readers(topology, which, cells);

  std::array<word, most_sides> reached{};
  for (std::size_t direction = 0; direction < directions_.size(); ++direction) {
    for (const piece& part : directions_[direction]) {
      reached[part.side] |= part.to_neighbours(cells & links_[which][direction]);
    }
  }
  for (std::size_t side = 0; side < sides_; ++side) {
    if (reached[side] == 0) continue;
    const number other = blocks_[which].around[side];
    ask(topology, other != nowhere ? other : block_at(beside(blocks_[which].place, side)), reached[side]);
  }

  for (std::size_t direction = 0; direction < directions_.size(); ++direction) {
    word linked_back = 0;
    for (const piece& part : directions_[direction]) {
      linked_back |= part.from_neighbours(links_[blocks_[which].around[part.side]][direction ^ 1U]);
    }
    require_suitable(((linked_back ^ links_[which][direction]) & cells) == 0);
  }
  blocks_[which].surrounded |= cells;
}

}  // namespace topolife::detail
