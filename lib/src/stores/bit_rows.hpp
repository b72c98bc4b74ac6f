#pragma once

#include "stores/listed_store.hpp"
#include "stores/tiled_store.hpp"

#include <bit>

// A lattice world as rows of bits, a plane at a time, whatever form it is held in.
namespace topolife::detail {

/// `count` bits from bit `first` of some words. The word after the last may be read.
struct bit_span {
  const word* words;
  std::size_t first;
  std::size_t count;

  bit_span part(std::size_t skipped, std::size_t length) const { return {words, first + skipped, length}; }

  /// The place of the first bit from `place` on that is set, or else `count`.
  std::size_t next_set(std::size_t place) const {
    for (; place < count; place += word_bits) {
      if (const word bits = bits_from(words, first + place); bits != 0)
        return std::min(count, place + static_cast<std::size_t>(std::countr_zero(bits)));
    }
    return count;
  }
};

/// Like `store::for_each_bit_row`, but a packed world gives whole rows at once.
void read_rows(const store& cells,
               const std::function<void(const any_point& start, std::size_t plane, bit_span bits)>& visit);

/// Fills the store of a lattice world, in whichever form suits it. Cells may come in any order, and must all be on the
/// lattice.
class row_writer {
 public:
  /// Up to about so many cells will differ from the background.
  row_writer(topology_ptr topology, any_state background, double population);

  /// On an empty background. Throws at once if so many cells cannot fit the memory budget.
  row_writer(topology_ptr topology, double population);

  /// Ors the bits into the cells `start`, `start + step`, and so on.
  void add(const any_point& start, const any_point& step, std::size_t plane, bit_span bits);

  /// The same for up to 64 cells from `start` rightward.
  void add_bits(const any_point& start, std::size_t plane, word cells);

  /// The states of the cells from `start` rightward, which must be empty so far, as must the background.
  void add_row(any_point start, std::span<const any_state> states);

  /// Puts so many cells in one state, from `start` rightward, whatever they had before.
  void add_run(const any_point& start, coordinate length, any_state state);

  store_ptr finish() &&;

 private:
  void add_to_planes(const any_point& start, const any_point& step, std::size_t plane, bit_span bits);
  void extend_planes(std::size_t count);

  topology_ptr topology_;
  // One of these three is used.
  std::optional<any_region> packed_extent_;
  planes in_order_;
  std::optional<tile_builder> tiles_;
  cell_listing listing_;
};

}  // namespace topolife::detail
