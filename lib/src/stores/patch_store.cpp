#include "stores/patch_store.hpp"

#include "base/threads/interruption.hpp"
#include "stores/tiled_store.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace topolife::detail {
namespace {

/// Bit `plane` of each of up to 64 states, exclusive-ored with the background's.
word bits_of_plane(std::span<const any_state> states, any_state background, std::size_t plane) {
  word bits = 0;
  for (std::size_t x = 0; x < states.size(); ++x) bits |= (static_cast<word>(states[x] ^ background) >> plane & 1) << x;
  return bits;
}

}  // namespace

patch_store::patch_store(topology_ptr topology, patch_set cells, int states)
    : byte_store(std::move(topology), states, typeid(tiled_store)),
      cells_(std::move(cells)),
      cells_held_(cells_.cells_held()) {}

bool patch_store::equals(const store& other) const {
  const auto* const twin = other.held_as<patch_store>();
  if (twin == nullptr || other.topology() != topology()) return byte_store::equals(other);
  return cells_.has_same_cells(twin->cells_);
}

store_ptr patch_store::with(std::span<const placed_state> changes) const {
  patch_editor editor(cells_);
  int most_states = states();
  for (const auto& [cell, state] : changes) {
    most_states = std::max(most_states, state + 1);
    *editor[patch_grid::to_triple(cell.coordinates())] = state;
  }
  return std::make_shared<const patch_store>(topology(), std::move(editor).finish(), most_states);
}

void patch_store::for_each_stretch(const stretch_visitor& visit) const {
  for (const auto& [key, patch] : cells_.patches.entries()) visit({patch.states.get(), patch.box.size()});
}

store_ptr patch_store::make_bits() const {
  const any_state usual = background();
  tile_builder builder(topology(), usual);
  for (const auto& entry : cells_.patches.entries()) {
    const state_patch& patch = entry.value;
    patch.live.for_each_row([&](triple first) {
      for (; first[0] <= patch.live.max[0]; first[0] += coordinate{word_bits}) {
        const auto left = static_cast<std::size_t>(patch.live.max[0] - first[0] + 1);
        const std::span cells(patch.at(first), std::min(left, word_bits));
        for (std::size_t plane = 0; (highest_of(cells) | usual) >> plane != 0; ++plane)
          builder.add_bits(cells_.grid.to_point(first), plane, bits_of_plane(cells, usual, plane));
      }
    });
  }
  return builder.finish();
}

std::shared_ptr<const patch_store> as_patches(const store_ptr& cells) {
  if (const auto* patches = cells->held_as<patch_store>()) return {cells, patches};
  require_memory(static_cast<double>(cells->population()), "laying out the world's cells");
  const patch_set none{patch_grid(*cells->topology()->lattice), any_value::of(cells->background())};
  patch_editor editor(none);
  cells->for_each_bit_row([&](const any_point& start, std::size_t plane, word bits) {
    heed_interruption();
    for (; bits != 0; bits &= bits - 1) {
      triple cell = patch_grid::to_triple(start);
      cell[0] += std::countr_zero(bits);
      *editor[cell] ^= static_cast<any_state>(1U << plane);
    }
  });
  return std::make_shared<const patch_store>(cells->topology(), std::move(editor).finish(), max_states);
}

}  // namespace topolife::detail
