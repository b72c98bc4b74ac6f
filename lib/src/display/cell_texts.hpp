#pragma once

#include <topolife/display.hpp>

namespace topolife::detail {

/// The text of each cell of a window, all of one width.
class cell_texts {
 public:
  /// Each choice is a place in the palette.
  cell_texts(std::vector<std::string> palette, std::vector<std::uint32_t> choices);

  std::size_t width() const { return width_; }
  const std::string& operator[](std::size_t index) const { return palette_[choices_[index]]; }

 private:
  std::vector<std::string> palette_;
  std::vector<std::uint32_t> choices_;
  std::size_t width_ = 0;
};

/// A glyph for each state from 0 to 255, and the ramp for other numbers.
cell_texts glyphs_within(const number_world& world, const any_region& window, const glyphs& style);

cell_texts painted_within(const world_data& world, const state_type& type, const any_region& window,
                          const painter& paint);

}  // namespace topolife::detail
