#pragma once

#include <topolife/pictures/scene.hpp>

#include "sampling.hpp"

#include <span>

namespace topolife::detail {

/// A picture with its geometry settled and its colours still open, so that the frames of a film share the work.
struct sheet {
  /// Which of a frame's colours fills a mark, and how brightly.
  struct filling {
    std::size_t ink;
    double light = 1;

    colour from(std::span<const colour> colours) const {
      return light == 1 ? colours[ink] : mixed({}, colours[ink], light);
    }
  };

  /// A polygon in pixels.
  struct mark {
    polygon shape;
    filling fill;
  };

  int width = 1;
  int height = 1;
  /// From back to front.
  std::vector<mark> marks{};
  /// Every edge lies between pixels, so none needs smoothing.
  bool is_crisp = false;
  sampling places{};
};

/// Whether a topology that has more cells than there is room for is cut into blocks.
bool is_drawn_in_blocks(const any_space& topology, const pictures::style& look);

/// The smallest blocks that have room, which may be single cells.
block_grid blocks_for(const lattice& grid, const any_region& window, const pictures::style& look);

/// For any world of a run.
sheet sheet_for(std::span<const any_world> run, const pictures::style& look);

/// For some whole worlds, and others of which only a window is known.
sheet sheet_for_film(const any_space& topology, std::vector<any_world> whole, std::optional<any_region> window,
                     const pictures::style& look);

/// A run on a line, with time running downward. The page's places are those of one row.
struct diagram {
  sheet page;
  /// How many worlds share a row.
  std::size_t depth;
};

diagram diagram_for(std::span<const any_world> run, const pictures::style& look);

/// Fits a scene to the page. Cell k takes colour k, and lines the one after the last.
sheet sheet_of_scene(const pictures::scene& tiles, const pictures::style& look);

/// The margin around a picture of this size.
constexpr int margin_for(int size) { return size / 64; }

}  // namespace topolife::detail
