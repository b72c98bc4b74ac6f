#include <topolife/look_around.hpp>
#include <topolife/pictures/scene.hpp>

#include "player/view.hpp"

#include <algorithm>
#include <cmath>

namespace player {
namespace {

using namespace topolife;

/// Places are in the scene's units, in which a character is twice as tall as it is wide.
class scatter_view final : public view {
 public:
  spot draw(const any_world& w, canvas& page) override {
    screen_ = page.size();
    const double half_width = (screen_.x - 1) * dot_size_;
    const double half_height = 2 * (screen_.y - 1) * dot_size_;
    middle_.x = std::clamp(middle_.x, cursor_.x - half_width, cursor_.x + half_width);
    middle_.y = std::clamp(middle_.y, cursor_.y - half_height, cursor_.y + half_height);

    // Where each cell has a character to itself, the empty ones show too.
    const bool is_roomy = spacing_ > 4 * dot_size_;
    const std::vector<any_state> states = states_of(w, cells_);
    for (const bool draws_live : {false, true}) {
      for (std::size_t index = 0; index < cells_.size(); ++index) {
        const any_state state = states[index];
        if ((state != 0) != draws_live || is_behind(places_[index])) continue;
        const spot dot = dot_of(places_[index]);
        const std::array<std::string, 4> glyphs{".", "O", "·", "●"};
        if (is_roomy)
          page.write({dot.x >> 1, dot.y >> 2}, glyphs.at((page.has_unicode() ? 2U : 0U) + (draws_live ? 1U : 0U)),
                     state);
        if (!is_roomy && draws_live) page.set_dot(dot, state);
      }
    }
    return {dot_of(cursor_).x >> 1, dot_of(cursor_).y >> 2};
  }

  void move(spot by) override {
    cursor_.x += 2 * by.x * dot_size_;
    cursor_.y += 4 * by.y * dot_size_;
  }

  void pan(spot by) override {
    const vertex before = cursor_;
    move({by.x * screen_.x / 4, by.y * screen_.y / 4});
    middle_ = {middle_.x + cursor_.x - before.x, middle_.y + cursor_.y - before.y};
  }

  void zoom(int by) override {
    dot_size_ = std::clamp(dot_size_ * std::pow(1.5, by), spacing_ / 1000, spacing_ * 1000);
    middle_ = cursor_;
  }

  void fit(const any_world& w, spot screen) override {
    screen_ = screen;
    if (cells_.empty() || !w.topology().is_finite()) lay_out(w);
    if (cells_.empty()) return;
    const auto [left, right] = std::ranges::minmax(places_, {}, &vertex::x);
    const auto [top, bottom] = std::ranges::minmax(places_, {}, &vertex::y);
    const double width = std::max(right.x - left.x, 1e-9);
    const double height = std::max(bottom.y - top.y, width / 1e6);
    cursor_ = middle_ = {(left.x + right.x) / 2, (top.y + bottom.y) / 2};
    dot_size_ = 1.02 * std::max(width / (2 * screen.x), height / (4 * screen.y));
    spacing_ = std::max(width, height) / std::sqrt(static_cast<double>(cells_.size()) / (is_solid_ ? 2 : 1));
  }

  /// A solid is turned instead.
  void slice(int by) override {
    const double angle = by * 0.2;
    for (vertex& v : places_) {
      if (is_solid_)
        v = {(v.x * std::cos(angle)) + (v.z * std::sin(angle)), v.y, (v.z * std::cos(angle)) - (v.x * std::sin(angle))};
    }
  }

  std::optional<any_cell> cell_at_cursor() const override {
    if (cells_.empty()) return std::nullopt;
    const auto distance = [this](const vertex& v) {
      return std::pair(is_behind(v), std::hypot(v.x - cursor_.x, v.y - cursor_.y));
    };
    return cells_[static_cast<std::size_t>(std::ranges::min_element(places_, {}, distance) - places_.begin())];
  }

  std::string whereabouts() const override { return cells_.empty() ? "" : "cell " + to_string(*cell_at_cursor()); }

 private:
  static vertex mean_of(const polygon& points) {
    vertex mean;
    const auto count = static_cast<double>(points.size());
    for (const vertex& v : points) mean = {mean.x + (v.x / count), mean.y + (v.y / count), mean.z + (v.z / count)};
    return mean;
  }

  void lay_out(const any_world& w) {
    pictures::scene tiles = pictures::scene_of(w, {.size = 300});
    cells_ = std::move(tiles.cells);
    is_solid_ = tiles.is_solid;
    places_.clear();
    std::ranges::transform(tiles.outlines, std::back_inserter(places_), mean_of);
    const vertex mean = mean_of(places_);
    for (vertex& v : places_) v = {v.x - mean.x, is_solid_ ? mean.y - v.y : v.y - mean.y, v.z - mean.z};
  }

  bool is_behind(const vertex& v) const { return is_solid_ && v.z < -spacing_ / 100; }

  spot dot_of(const vertex& v) const {
    const auto dots = [this](double length) {
      return static_cast<int>(std::clamp(std::floor(length / dot_size_), -1e6, 1e6));
    };
    return {screen_.x + dots(v.x - middle_.x), (2 * screen_.y) + dots(v.y - middle_.y)};
  }

  std::vector<any_cell> cells_;
  polygon places_;
  bool is_solid_ = false;
  double spacing_ = 1;
  double dot_size_ = 1;
  vertex middle_;
  vertex cursor_;
  spot screen_;
};

}  // namespace

std::unique_ptr<view> make_scatter_view() { return std::make_unique<scatter_view>(); }

}  // namespace player
