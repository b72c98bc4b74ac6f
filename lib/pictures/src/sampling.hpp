#pragma once

#include <topolife/detail/number_world.hpp>

#include "palette.hpp"

#include <span>
#include <variant>

// What a picture reads from a world.
namespace topolife::detail {

/// A window, cut into blocks so many cells across. They are in reading order.
struct block_grid {
  any_region window;
  coordinate side = 1;

  /// A box with a point for each block.
  any_region blocks() const;
  std::size_t size() const;

  friend bool operator==(const block_grid&, const block_grid&) = default;
};

/// The places whose colours a sheet takes.
using sampling = std::variant<std::vector<any_cell>, block_grid>;

/// One for each place, and then that of the lines. A block of several cells is shaded by its density.
std::vector<colour> colours_at(const any_world& w, const sampling& places, const inks& ink);

/// The mean in each place. `found` is widened to hold the cells themselves, so that a picture's size does not change
/// what its colours mean.
std::vector<double> numbers_at(const number_world& w, const sampling& places, number_span& found);

/// Each of the larger blocks has the mean of those whose middles are in it, or `beyond` if there are none.
std::vector<double> regrouped(std::span<const double> numbers, const block_grid& small, const block_grid& large,
                              double beyond);

}  // namespace topolife::detail
