#pragma once

#include <topolife/detail/link_table.hpp>

#include <bitset>
#include <optional>
#include <vector>

namespace topolife::detail {

/// A difference between slot numbers that many cells have to a neighbour. Sliding a plane by it serves them all.
struct tap {
  link_table::step step;
  /// Too many cells lack it to patch, so a mask says which have it.
  bool is_masked;
};

/// So many cells of one kind in a row are patched faster together than one by one.
inline constexpr std::size_t shortest_run_by_words = 4;

inline constexpr std::size_t most_taps = 256;
using tap_set = std::bitset<most_taps>;

/// The lattice that hides in a finite topology. It is exact, since every cell was looked at.
struct regularity {
  static constexpr const char* purpose = "looking for regularity in the topology's links";

  /// The commonest first.
  std::vector<tap> taps;
  /// For each kind of cell, a bit for each tap that it has; nothing if the taps do not describe it.
  budgeted_vector<std::optional<tap_set>> taps_of_kind{purpose};
};

/// Nothing if so many cells would need patching that gathering neighbours is faster.
std::optional<regularity> find_regularity(const link_table& links);

}  // namespace topolife::detail
