#include "engines/activity_sampler.hpp"

#include "stores/tile_set.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

constexpr std::size_t patch_count = 64;

/// A box of the size of a tile, at a place that follows from its number.
any_region patch_at(const any_region& extent, std::size_t number) {
  const auto cells = static_cast<std::size_t>(volume(extent));
  return overlap(extent, box_at(point_at(extent, mix(number + 1) % cells), tile_sides(extent.min.size())));
}

/// Zero if it is empty.
std::uint64_t hash_of_patch(const any_region& extent, const any_region& patch,
                            const activity_sampler::slot_reader& read) {
  std::uint64_t hash = 0;
  std::array<word, tile_width / sizeof(word)> row{};
  for_each_row(patch, [&](const any_point& start) {
    read(index_in(extent, start),
         {reinterpret_cast<any_state*>(row.data()), static_cast<std::size_t>(length_along(patch, 0))});
    for (const word states : row) hash = (hash + states) * golden_ratio;
  });
  return hash;
}

}  // namespace

std::optional<activity> activity_sampler::look(const topology_data& topology, std::int64_t generation,
                                               double seconds_a_cell, const slot_reader& read) {
  constexpr double seconds_between = 0.03;
  const auto cells = static_cast<double>(topology.numbering->slots());
  if (!topology.lattice ||
      (last_look_ && static_cast<double>(generation - *last_look_) * cells * seconds_a_cell < seconds_between))
    return std::nullopt;
  last_look_ = generation;

  const any_region extent = *topology.lattice->extent();
  std::vector<std::uint64_t>& hashes = hashes_.at(static_cast<std::size_t>(generation & 1));
  hashes.resize(patch_count);
  double changed = 0.5;  // There may be some between the patches.
  double occupied = changed;
  for (std::size_t number = 0; number < patch_count; ++number) {
    const std::uint64_t hash = hash_of_patch(extent, patch_at(extent, number), read);
    if (std::exchange(hashes[number], hash) != hash) ++changed;
    if (hash != 0) ++occupied;
  }
  // An engine that goes cell by cell would have to take in even those that are still.
  constexpr double area_a_live_cell = 32;
  // A tile that changes also wakes some of those beside it.
  constexpr double woken_by_each = 2;
  return activity{.cells = cells * occupied / patch_count / area_a_live_cell,
                  .area = cells * std::min(woken_by_each * changed / patch_count, 1.0)};
}

}  // namespace topolife::detail
