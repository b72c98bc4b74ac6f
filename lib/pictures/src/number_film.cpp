// Every frame of a GIF of numbers has one range, which is not known until its last world has come. So a frame that is
// reduced keeps a byte for each block within a range of its own. That lies inside the film's, and so is no coarser.
#include <topolife/evolve.hpp>
#include <topolife/questions.hpp>

#include "colour_map.hpp"
#include "encoders.hpp"
#include "scene.hpp"
#include "topology/geometry.hpp"

#include <cmath>

namespace topolife::detail {

// NOLINTBEGIN(misc-use-internal-linkage): it is part of a frame, which is named elsewhere.
class number_thumbnail {
 public:
  number_thumbnail(const number_world& w, const block_grid& grid, const number_range& asked)
      : grid_(grid), beyond_(real_background(w)) {
    const std::vector<double> means = numbers_at(w, grid, found_);
    scale_ = {std::max(found_.low, asked.low.value_or(found_.low)),
              std::min(found_.high, asked.high.value_or(found_.high))};
    // If all that was found lies beyond what is asked for, any number on that side will do.
    if (scale_.low > scale_.high) scale_ = found_;
    levels_.resize(means.size());
    std::ranges::transform(means, levels_.begin(), [this](double mean) { return level_of(mean); });
  }

  const any_region& window() const { return grid_.window; }
  const number_span& found() const { return found_; }

  std::vector<double> numbers_in(const block_grid& grid) const {
    std::vector<double> numbers(levels_.size());
    std::ranges::transform(levels_, numbers.begin(), [this](std::uint8_t level) { return number_of(level); });
    return grid == grid_ ? numbers : regrouped(numbers, grid_, grid, beyond_);
  }

 private:
  static constexpr std::uint8_t highest = 252;
  static constexpr std::uint8_t below_all = 253;
  static constexpr std::uint8_t above_all = 254;
  static constexpr std::uint8_t not_a_number = 255;

  std::uint8_t level_of(double number) const {
    if (std::isnan(number)) return not_a_number;
    if (std::isinf(number)) return number > 0 ? above_all : below_all;
    return static_cast<std::uint8_t>(std::lround(highest * scale_.share_of(number)));
  }

  double number_of(std::uint8_t level) const {
    using limits = std::numeric_limits<double>;
    if (level <= highest) return std::lerp(scale_.low, scale_.high, static_cast<double>(level) / highest);
    if (level == not_a_number) return limits::quiet_NaN();
    return level == above_all ? limits::infinity() : -limits::infinity();
  }

  block_grid grid_;
  double beyond_;
  number_span found_;
  number_span scale_;
  budgeted_vector<std::uint8_t> levels_{"the film's frames"};
};
// NOLINTEND(misc-use-internal-linkage)

/// One frame of a GIF, as the world itself or as a thumbnail, whichever is the smaller.
struct number_frame {
  any_space topology;
  std::variant<number_world, number_thumbnail> kept;
};

std::shared_ptr<const number_frame> frame_of_numbers(const number_world& w, const pictures::style& look) {
  const any_world shape = footprint_of(w.data);
  const any_space topology = shape.topology();
  // A tree shares its parts, and an endless world is only a function.
  if (is_drawn_in_blocks(topology, look) && has_population(shape) && last_engine(shape) != engine::hashlife) {
    const block_grid grid = blocks_for(*topology.lattice(), window_around({&shape, 1}, look), look);
    const double live_bytes = static_cast<double>(population(shape)) * static_cast<double>(w.type->state.size);
    if (topology.is_finite() || static_cast<double>(grid.size()) < live_bytes)
      return std::make_shared<const number_frame>(number_frame{topology, number_thumbnail(w, grid, look.range)});
  }
  return std::make_shared<const number_frame>(number_frame{topology, w});
}

std::string gif_of(std::span<const std::shared_ptr<const number_frame>> frames, const pictures::style& look) {
  std::vector<any_world> whole;
  std::optional<any_region> window;
  for (const auto& frame : frames) {
    const auto* const small = std::get_if<number_thumbnail>(&frame->kept);
    small != nullptr ? include(window, small->window())
                     : whole.push_back(footprint_of(std::get<number_world>(frame->kept).data));
  }
  sheet page = sheet_for_film(frames.front()->topology, std::move(whole), window, look);
  const raster points(page);
  page.marks = std::vector<sheet::mark>();

  number_span found;
  for (const auto& frame : frames) {
    if (const auto* const small = std::get_if<number_thumbnail>(&frame->kept)) {
      found.include(small->found().low);
      found.include(small->found().high);
    } else if (!look.range.low || !look.range.high) {
      numbers_at(std::get<number_world>(frame->kept), page.places, found);
    }
  }
  const number_inks ink(look, found);
  const auto colours_of = [&](std::size_t index) {
    const auto& kept = frames[index]->kept;
    const auto* const small = std::get_if<number_thumbnail>(&kept);
    return ink.of_numbers(small != nullptr ? small->numbers_in(std::get<block_grid>(page.places))
                                           : numbers_at(std::get<number_world>(kept), page.places, found));
  };
  return encode_gif(points, frames.size(), colours_of, look.delay);
}

}  // namespace topolife::detail
