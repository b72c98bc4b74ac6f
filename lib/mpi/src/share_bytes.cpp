#include "share_bytes.hpp"

#include "layouts/bit_runs.hpp"
#include "topology/geometry.hpp"

#include <climits>

namespace topolife::detail {

static_assert(std::endian::native == std::endian::little, "a word's lowest bits must be in its first byte");

constexpr std::size_t cells_a_byte = CHAR_BIT;

hdf5_part part_of_array(const any_region& whole, const any_region& share, std::size_t plane_count) {
  hdf5_part part{{0}, {plane_count}};
  for (std::size_t axis = whole.min.size(); axis-- > 0;) {
    const std::size_t cells_an_item = axis == 0 ? cells_a_byte : 1;
    part.start.push_back(static_cast<std::size_t>(share.min[axis] - whole.min[axis]) / cells_an_item);
    part.shape.push_back(ceil_div(static_cast<std::size_t>(length_along(share, axis)), cells_an_item));
  }
  return part;
}

share_bytes::share_bytes(topology_ptr slab, std::size_t plane_count)
    : slab_(std::move(slab)),
      plane_count_(plane_count),
      width_(static_cast<std::size_t>(length_along(*slab_->share, 0))),
      rows_((index_in(*slab_->share, slab_->share->max) + 1) / width_),
      words_("the checkpoint", (plane_count * rows_ * round_up(width_, cells_a_byte) / word_bits) + 2) {}

std::span<std::byte> share_bytes::bytes() {
  return std::as_writable_bytes(std::span(words_)).first(plane_count_ * rows_ * ceil_div(width_, cells_a_byte));
}

void share_bytes::for_each_row_of(std::size_t plane, const std::function<void(std::size_t, std::size_t)>& visit) const {
  const any_region extent = *slab_->lattice->extent();
  std::size_t row = plane * rows_;
  for_each_row(*slab_->share,
               [&](const any_point& start) { visit(row++ * round_up(width_, cells_a_byte), index_in(extent, start)); });
}

void share_bytes::pack(const packed_store& cells) {
  for (std::size_t k = 0; k < std::min(plane_count_, cells.bits().size()); ++k) {
    const plane in_order = in_slot_order(*slab_, cells.bits()[k]);
    for_each_row_of(
        k, [&](std::size_t bit, std::size_t slot) { copy_bits(in_order.data(), slot, words_.data(), bit, width_); });
  }
}

slab_cells share_bytes::unpack() const {
  planes bits;
  for (std::size_t k = 0; k < plane_count_; ++k) {
    plane in_order = plane_of_slots(slab_->numbering->slots());
    for_each_row_of(
        k, [&](std::size_t bit, std::size_t slot) { copy_bits(words_.data(), bit, in_order.data(), slot, width_); });
    bits.push_back(from_slot_order(*slab_, in_order));
  }
  return packed_store::sealing(slab_, std::move(bits), 1 << plane_count_);
}

}  // namespace topolife::detail
