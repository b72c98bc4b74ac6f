#pragma once

#include <topolife/world.hpp>

#include "command/options/request.hpp"
#include "player/canvas.hpp"

#include <memory>

namespace player {

/// Which part of a world is on the screen, how large, and where the cursor is in it.
class view {
 public:
  virtual ~view() = default;

  /// Gives the cursor's place on the canvas.
  virtual spot draw(const topolife::any_world& w, canvas& page) = 0;

  /// Moves the cursor by so many dots, and the view only if it would leave it.
  virtual void move(spot by) = 0;

  /// Moves both, by so many quarters of the screen.
  virtual void pan(spot by) = 0;

  /// Outward for a positive number.
  virtual void zoom(int by) = 0;
  virtual void fit(const topolife::any_world& w, spot screen) = 0;

  /// For more than two dimensions: goes to another slice, or chooses along which axis that goes.
  virtual void slice(int /*by*/) {}
  virtual void next_axis() {}

  virtual std::optional<topolife::any_cell> cell_at_cursor() const = 0;

  /// For the status line.
  virtual std::string whereabouts() const = 0;
};

/// It shows --window at first, and heeds --alive and --dead at the nearest zoom.
std::unique_ptr<view> make_lattice_view(const topolife::lattice& grid, const command::request& wanted);

/// For any other topology: each cell is a dot where a picture would have it.
std::unique_ptr<view> make_scatter_view();

}  // namespace player
