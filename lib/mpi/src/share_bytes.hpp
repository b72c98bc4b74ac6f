#pragma once

#include "hdf5_file.hpp"
#include "spreading.hpp"

// A checkpoint's array has an axis for the planes, and then those of the lattice from the last to x. Along x, eight
// cells share a byte, from its lowest bit.
namespace topolife::detail {

hdf5_part part_of_array(const any_region& whole, const any_region& share, std::size_t plane_count);

/// One share's part of that array.
class share_bytes {
 public:
  share_bytes(topology_ptr slab, std::size_t plane_count);

  std::span<std::byte> bytes();

  /// Any further planes of the cells must be empty.
  void pack(const packed_store& cells);
  slab_cells unpack() const;

 private:
  /// Gives each row's first bit here, and its first slot in the slab.
  void for_each_row_of(std::size_t plane, const std::function<void(std::size_t bit, std::size_t slot)>& visit) const;

  topology_ptr slab_;
  std::size_t plane_count_;
  std::size_t width_;
  std::size_t rows_;
  budgeted_vector<word> words_;
};

}  // namespace topolife::detail
