// A GIF's frame and its colours are not known until its last world has come. A large world is not kept that long, but
// is reduced at once to what a picture of it alone would show. If the frame has grown by the end, it is reduced again.
#include <topolife/arrays.hpp>
#include <topolife/evolve.hpp>
#include <topolife/questions.hpp>

#include "encoders.hpp"
#include "scene.hpp"
#include "topology/geometry.hpp"

#include <cmath>
#include <variant>

namespace topolife::detail {

// NOLINTBEGIN(misc-use-internal-linkage): it is part of a frame, which is named elsewhere.
/// What a picture can show of a large world on a lattice: a byte for each block of a window.
struct thumbnail {
  /// For single cells the bytes are states. Otherwise they are densities, finer toward zero.
  block_grid grid;
  bool is_full_beyond;
  budgeted_vector<std::uint8_t> shades;
};
// NOLINTEND(misc-use-internal-linkage)

/// One frame of a GIF, as the world itself or as a thumbnail, whichever is the smaller.
struct film_frame {
  any_space topology;
  std::variant<any_world, thumbnail> kept;
};

namespace {

constexpr double darkest = 255;

std::uint8_t shade_of(double share) {
  // Rounded up, so that a lone cell shows.
  return static_cast<std::uint8_t>(255 - static_cast<int>(darkest * (1 - std::sqrt(std::min(share, 1.0)))));
}
double share_of(std::uint8_t shade) { return shade * shade / (darkest * darkest); }

/// About how many bytes a world takes. A tree shares its parts, and an endless world is only a function.
double bytes_of(const any_world& w) {
  constexpr double bytes_a_live_cell = 4;
  if (!has_population(w) || last_engine(w) == engine::hashlife) return 0;
  const double listed = bytes_a_live_cell * static_cast<double>(population(w));
  return w.topology().is_finite() ? static_cast<double>(w.topology().cells().size()) / 8 : listed;
}

std::optional<thumbnail> thumbnail_of(const any_world& w, const pictures::style& look) {
  if (!is_drawn_in_blocks(w.topology(), look) || bytes_of(w) == 0) return std::nullopt;
  const block_grid grid = blocks_for(*w.topology().lattice(), window_around({&w, 1}, look), look);
  const auto& [window, side] = grid;
  const double blocks = volume(grid.blocks());
  if (blocks >= bytes_of(w) || (side == 1 && !look.window)) return std::nullopt;

  thumbnail small{grid, background(w) != 0, budgeted_vector<std::uint8_t>("the film's frames", grid.size())};
  if (side == 1) {
    copy_states(w, small.shades, window);
  } else {
    std::ranges::transform(densities_in(access::data(w), window, any_point::filled(window.min.size(), side)),
                           small.shades.begin(), shade_of);
  }
  return small;
}

std::vector<std::uint8_t> shades_in(const thumbnail& small, const block_grid& grid) {
  if (small.grid == grid) return {small.shades.begin(), small.shades.end()};
  std::vector<double> shares(small.shades.size());
  std::ranges::transform(small.shades, shares.begin(), share_of);
  std::vector<std::uint8_t> shades(grid.size());
  std::ranges::transform(regrouped(shares, small.grid, grid, small.is_full_beyond ? 1 : 0), shades.begin(), shade_of);
  return shades;
}

}  // namespace

std::shared_ptr<const film_frame> frame_of(const any_world& w, const pictures::style& look) {
  if (std::optional<thumbnail> small = thumbnail_of(w, look))
    return std::make_shared<const film_frame>(film_frame{w.topology(), *std::move(small)});
  return std::make_shared<const film_frame>(film_frame{w.topology(), w});
}

std::string gif_of(std::span<const std::shared_ptr<const film_frame>> frames, const pictures::style& look) {
  std::vector<any_world> whole;
  std::optional<any_region> window;
  for (const auto& frame : frames) {
    const auto* const small = std::get_if<thumbnail>(&frame->kept);
    small != nullptr ? include(window, small->grid.window) : whole.push_back(std::get<any_world>(frame->kept));
  }
  sheet page = sheet_for_film(frames.front()->topology, std::move(whole), window, look);
  const raster points(page);
  page.marks = std::vector<sheet::mark>();

  const inks ink(look);
  std::vector<colour> of_shade;
  while (std::cmp_less_equal(of_shade.size(), 255))
    of_shade.push_back(ink.of_density(share_of(static_cast<std::uint8_t>(of_shade.size()))));
  const auto colours_of = [&](std::size_t index) {
    const auto& [topology, kept] = *frames[index];
    const auto* const small = std::get_if<thumbnail>(&kept);
    if (small == nullptr) return colours_at(std::get<any_world>(kept), page.places, ink);
    if (small->grid.side == 1)
      return colours_at(from_states(topology, small->shades, small->grid.window), page.places, ink);
    const std::vector<std::uint8_t> shades = shades_in(*small, std::get<block_grid>(page.places));
    std::vector colours(shades.size() + 1, ink.of_lines());
    std::ranges::transform(shades, colours.begin(), [&](std::uint8_t shade) { return of_shade[shade]; });
    return colours;
  };
  return encode_gif(points, frames.size(), colours_of, look.delay);
}

}  // namespace topolife::detail
