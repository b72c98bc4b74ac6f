#pragma once

#include <topolife/pictures/style.hpp>
#include <topolife/world.hpp>

#include <memory>
#include <string>
#include <variant>

namespace topolife::detail {

/// What a picture can show of a large world on a lattice: a byte for each block of a window.
struct thumbnail {
  any_region window;
  /// Where this is 1 the bytes are states. Otherwise they are densities, finer toward zero.
  coordinate side;
  bool is_full_beyond;
  budgeted_vector<std::uint8_t> shades;
};

/// One frame of a GIF, as the world itself or as a thumbnail, whichever is the smaller.
struct film_frame {
  any_space topology;
  std::variant<any_world, thumbnail> kept;
};

film_frame frame_of(const any_world& w, const pictures::style& look);

std::string gif_of(std::span<const std::shared_ptr<const film_frame>> frames, const pictures::style& look);

}  // namespace topolife::detail
