#pragma once

#include <topolife/detail/plane_symmetries.hpp>

#include "habitat.hpp"

namespace topolife::detail {

/// Names objects on an unbounded lattice, by the shortest and then first spelling of any phase in any orientation.
class lattice_namer {
 public:
  /// Shapes that are a whole `period` apart behave alike.
  lattice_namer(const habitat& home, const any_point& period) : home_(home), period_(period) {}

  std::string code_of(const orbit& path);

  /// Two if the ship is back half way, by a slide of the tiling that is no shift of its cells' numbers; otherwise one.
  std::int64_t slides_in(const orbit& ship);

 private:
  void for_each_orientation(const cell_list& cells, const std::function<void(const point_map&)>& visit);
  bool behaves_alike(const orbit& path, const point_map& map) const;
  std::string spelling_of(const cell_list& cells) const;

  const habitat& home_;
  any_point period_;
  std::vector<point_map> in_plane_;  // Found when they are first needed.
};

}  // namespace topolife::detail
