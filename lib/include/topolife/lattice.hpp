#pragma once

#include <topolife/point.hpp>
#include <topolife/stencil.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace topolife {

/// What lies past the ends of an axis.
enum class gluing : std::uint8_t {
  unbounded,  ///< It has no ends.
  open,       ///< Nothing.
  wrapped,    ///< The other end.
  folded      ///< The same end of the other axis of a square, which makes a sphere.
};

/// One axis of a lattice: `axis::wrapped(8).flipping(1).from(-4)`.
struct axis {
  gluing ends = gluing::unbounded;
  coordinate length = 0;
  coordinate origin = 0;
  /// A cell that goes past the far end is mirrored along each axis whose bit is set here...
  std::uint16_t flips = 0;
  /// ...and then moved by this much along each axis.
  std::array<coordinate, max_dimensions> shift{};

  static axis unbounded() { return {}; }
  static axis open(coordinate length) { return {.ends = gluing::open, .length = length}; }
  static axis wrapped(coordinate length) { return {.ends = gluing::wrapped, .length = length}; }
  static axis folded(coordinate length) { return {.ends = gluing::folded, .length = length}; }

  /// The same axis, with its cells numbered from `first`.
  [[nodiscard]] axis from(coordinate first) const;
  [[nodiscard]] axis flipping(std::size_t other_axis) const;
  [[nodiscard]] axis shifting(std::size_t other_axis, coordinate distance) const;

  friend bool operator==(const axis&, const axis&) = default;
};

/// A grid as data. Its neighbours-of function is derived from it, and the fast engines read it.
class lattice {
 public:
  /// Throws if the axes and the stencil do not fit together.
  lattice(std::vector<axis> axes, topolife::stencil neighbours);

  std::size_t dimensions() const { return axes_.size(); }
  const std::vector<axis>& axes() const { return axes_; }
  const topolife::stencil& stencil() const { return stencil_; }

  /// All the cells, if no axis is unbounded.
  std::optional<any_region> extent() const;

  bool contains(std::span<const coordinate> cell) const;

  /// The cell that a point past the edges is glued to; nothing past an open edge.
  std::optional<any_point> resolve(any_point p) const;

  friend bool operator==(const lattice&, const lattice&) = default;

 private:
  std::vector<axis> axes_;
  topolife::stencil stencil_;
};

}  // namespace topolife
