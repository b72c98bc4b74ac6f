#pragma once

#include <topolife/detail/number_world.hpp>

#include "palette.hpp"

#include <span>

namespace topolife::detail {

/// A style's colour for every number.
class number_inks {
 public:
  /// `found` has the numbers of the whole picture.
  number_inks(const pictures::style& look, const number_span& found);

  colour of_number(double number) const;

  /// One for each number, and then that of the lines, as a sheet takes them.
  std::vector<colour> of_numbers(std::span<const double> numbers) const;

 private:
  number_span scale_;
  std::array<colour, 255> shades_;  // Odd, so that one is in the middle.
  colour lines_;
};

}  // namespace topolife::detail
