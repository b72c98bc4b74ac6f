// Zoom 0 gives a cell two columns, zoom 1 half a character, and zoom 2 a braille dot. Each after that doubles the side
// of the block that a dot stands for.
#include <topolife/look_around.hpp>
#include <topolife/pictures/scene.hpp>
#include <topolife/questions.hpp>

#include "player/view.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace player {
namespace {

using namespace topolife;

class lattice_view final : public view {
 public:
  lattice_view(lattice grid, const command::request& wanted)
      : grid_(std::move(grid)),
        wanted_(wanted),
        cursor_(any_point::filled(std::max<std::size_t>(grid_.dimensions(), 2))) {}

  spot draw(const any_world& w, canvas& page) override {
    screen_ = page.size();
    for (std::size_t axis = 0; axis < 2; ++axis) {
      corner_[axis] = std::clamp(corner_[axis], cursor_[axis] - span(axis) + 1, cursor_[axis]);
    }
    any_region shown{cursor_, cursor_};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      shown.min[axis] = nearest(axis, corner_[axis]);
      shown.max[axis] = nearest(axis, corner_[axis] + span(axis) - 1);
    }
    const std::vector<any_state> states = states_shown(w, shown);
    const spot first = dot_of(shown.min);
    const coordinate width = ((shown.max[0] - shown.min[0]) / block()) + 1;
    for (coordinate index = 0; index < std::ssize(states); ++index) {
      const spot dot{first.x + static_cast<int>(index % width), first.y + static_cast<int>(index / width)};
      draw_dot(page, dot, states[static_cast<std::size_t>(index)]);
    }
    return character_of(dot_of(cursor_));
  }

  void move(spot by) override {
    cursor_[0] = nearest(0, cursor_[0] + (by.x * block()));
    cursor_[1] = nearest(1, cursor_[1] + (by.y * block()));
  }

  void pan(spot by) override {
    const any_point before = cursor_;
    move({by.x * ((dots().x + 3) / 4), by.y * ((dots().y + 3) / 4)});
    for (std::size_t axis = 0; axis < 2; ++axis) corner_[axis] += cursor_[axis] - before[axis];
  }

  void zoom(int by) override {
    zoom_ = std::clamp(zoom_ + by, 0, furthest_zoom);
    centre();
  }

  void fit(const any_world& w, spot screen) override {
    screen_ = screen;
    const bool is_first = !std::exchange(has_fitted_, true);
    const any_region whole = is_first && wanted_.window ? *wanted_.window : pictures::window_for(w);
    if (whole.min.size() != grid_.dimensions()) throw error("--window needs a range for each of the world's axes");
    const auto length = [&whole](std::size_t axis) {
      return axis < whole.min.size() ? whole.max[axis] - whole.min[axis] + 1 : 1;
    };
    for (std::size_t axis = 0; axis < grid_.dimensions(); ++axis) {
      if (axis < 2 || is_first) cursor_[axis] = nearest(axis, whole.min[axis] + (length(axis) / 2));
    }
    zoom_ = 0;
    while (zoom_ < furthest_zoom && (length(0) + (is_skewed() ? length(1) / 2 : 0) > span(0) || length(1) > span(1)))
      ++zoom_;
    centre();
  }

  void slice(int by) override {
    if (axis_ < grid_.dimensions()) cursor_[axis_] = nearest(axis_, cursor_[axis_] + by);
  }
  void next_axis() override { axis_ = axis_ + 1 < grid_.dimensions() ? axis_ + 1 : 2; }

  std::optional<any_cell> cell_at_cursor() const override { return cell(cursor_); }

  std::string whereabouts() const override {
    std::string text;
    for (std::size_t axis = 0; axis < grid_.dimensions(); ++axis) {
      text += fmt::format(fmt::runtime(axis == axis_ ? "{}[{}]" : "{}{}"), axis == 0 ? "" : ",", cursor_[axis]);
    }
    return block() > 1 ? fmt::format("{} at 1:{}", text, block()) : text;
  }

 private:
  /// So that a screen's span stays far within the range of coordinates.
  static constexpr int furthest_zoom = 48;

  coordinate block() const { return coordinate{1} << std::max(zoom_ - 2, 0); }
  bool is_skewed() const { return zoom_ == 0 && grid_.stencil().is_tiling() && grid_.stencil().classes() == 1; }

  /// The cells of a tiling of many classes are shown as squares, since no characters would suit them.
  bool shows_shapes() const { return grid_.stencil().classes() == 1 || grid_.stencil().has_parity(); }
  any_point cell(const any_point& place) const { return any_point(std::span(place).first(grid_.dimensions())); }

  spot dots() const {
    if (zoom_ == 0) return {std::max(screen_.x / 2, 1), screen_.y};
    return zoom_ == 1 ? spot{screen_.x, 2 * screen_.y} : spot{2 * screen_.x, 4 * screen_.y};
  }
  coordinate span(std::size_t axis) const { return block() * (axis == 0 ? dots().x : dots().y); }

  /// A line is a plane of one row.
  coordinate nearest(std::size_t number, coordinate place) const {
    if (number >= grid_.dimensions()) return 0;
    const axis& along = grid_.axes()[number];
    if (along.ends == gluing::unbounded) return std::clamp(place, 1 - coordinate_limit, coordinate_limit - 1);
    return std::clamp(place, along.origin, along.origin + along.length - 1);
  }

  void centre() {
    for (std::size_t axis = 0; axis < 2; ++axis) corner_[axis] = cursor_[axis] - (span(axis) / 2);
  }

  spot dot_of(const any_point& place) const {
    return {static_cast<int>((place[0] - corner_[0]) / block()), static_cast<int>((place[1] - corner_[1]) / block())};
  }

  /// The outline of a dot's cell, as if the cursor's row were near the origin.
  polygon tile_of(spot dot) const {
    return grid_.stencil().outline({(corner_[0] & 1) + dot.x, (corner_[1] & 1) + dot.y});
  }

  spot character_of(spot dot) const {
    if (zoom_ > 0) return zoom_ == 1 ? spot{dot.x, dot.y / 2} : spot{dot.x / 2, dot.y / 4};
    // Rows of hexagons are set half a cell apart, so that neighbours touch. The cursor's row stays where it is.
    const bool is_hexagonal = shows_shapes() && tile_of({}).size() == 6;
    const double indent = is_hexagonal ? tile_of({0, dot.y})[0].x - tile_of({0, dot_of(cursor_).y & ~1})[0].x : 0;
    return {(2 * dot.x) + static_cast<int>(2 * indent), dot.y};
  }

  std::vector<any_state> states_shown(const any_world& w, const any_region& shown) const {
    if (block() > 1) {
      any_point sides = any_point::filled(cursor_.size(), 1);
      sides[0] = sides[1] = block();
      std::vector<any_state> states;
      for (const double share : pictures::densities(w, {cell(shown.min), cell(shown.max)}, cell(sides))) {
        states.push_back(share > 0 ? 1 : 0);
      }
      return states;
    }
    std::vector<any_cell> cells;
    for (any_point place = shown.min; place[1] <= shown.max[1]; ++place[1]) {
      for (place[0] = shown.min[0]; place[0] <= shown.max[0]; ++place[0]) cells.emplace_back(cell(place));
    }
    return states_of(w, cells);
  }

  void draw_dot(canvas& page, spot dot, any_state state) const {
    if (zoom_ > 0) {
      if (state != 0) zoom_ == 1 ? page.set_half(dot, state) : page.set_dot(dot, state);
      return;
    }
    const spot place = character_of(dot);
    const polygon tile = tile_of(dot);
    const std::optional<std::string>& given = state == 0 ? wanted_.dead : wanted_.alive;
    if (given || state == 0) return page.write(place, given.value_or(page.has_unicode() ? "·" : "."), state);
    if (shows_shapes() && tile.size() == 3) {
      const bool points_down = tile[0].y == tile[1].y;
      const std::array<std::string, 4> triangles{"A", "V", "▲", "▼"};
      return page.write(place, triangles.at((page.has_unicode() ? 2U : 0U) + (points_down ? 1U : 0U)), state);
    }
    for (const int column : {0, 1}) page.write({place.x + column, place.y}, page.has_unicode() ? "█" : "#", state);
  }

  lattice grid_;
  const command::request& wanted_;
  any_point cursor_;
  point<2> corner_;
  spot screen_;
  int zoom_ = 0;
  std::size_t axis_ = 2;
  bool has_fitted_ = false;
};

}  // namespace

std::unique_ptr<view> make_lattice_view(const lattice& grid, const command::request& wanted) {
  return std::make_unique<lattice_view>(grid, wanted);
}

}  // namespace player
