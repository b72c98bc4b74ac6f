#include "command/census/sheet.hpp"

#include <topolife/core.hpp>

#include "command/census/lettering.hpp"
#include "topology/geometry.hpp"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace command {
namespace {

using namespace topolife;

constexpr std::size_t thumbnail_side = 128;
constexpr std::size_t pitch = 152;
constexpr std::size_t most_columns = 8;

/// Some cells of a topology, with their outlines.
struct excerpt {
  any_space whole;
  std::vector<any_cell> kept;
  bool has_outlines;

  auto operator()(const any_cell& cell) const { return whole(cell); }
  const std::vector<any_cell>& cells() const { return kept; }
  polygon outline(const any_cell& cell) const { return has_outlines ? whole.outline(cell) : polygon{}; }
};

/// Toward the rim of the hyperbolic plane, tiles are too small to draw. They are then shown as a graph.
bool is_visible(const polygon& tile) {
  if (tile.size() < 3) return false;
  const auto length = [](const vertex& v) { return std::hypot(v.x, v.y, v.z); };
  const vertex& a = tile.front();
  const vertex& b = tile[tile.size() / 2];
  return length({a.x - b.x, a.y - b.y, a.z - b.z}) > 1e-4 * length(a);
}

/// Turns a solid so that this tile is seen square on.
void face(const polygon& tile, pictures::style& look) {
  vertex normal;
  for (std::size_t k = 0; k < tile.size(); ++k) {
    const vertex& a = tile[k];
    const vertex& b = tile[(k + 1) % tile.size()];
    normal = {normal.x + ((a.y - b.y) * (a.z + b.z)), normal.y + ((a.z - b.z) * (a.x + b.x)),
              normal.z + ((a.x - b.x) * (a.y + b.y))};
  }
  constexpr double degrees = 180 / std::numbers::pi;
  look.turn = degrees * std::atan2(-normal.x, normal.z);
  look.tilt = degrees * std::atan2(normal.y, std::hypot(normal.x, normal.z));
}

/// Turns a tube so that its seams lie in the widest gaps between the live cells.
any_world clear_of_seams(const any_world& w, const lattice& grid) {
  any_point turn = any_point::filled(grid.dimensions());
  for (std::size_t number = 0; number < turn.size() && detail::is_plain(grid); ++number) {
    const axis& along = grid.axes()[number];
    if (along.ends != gluing::wrapped) continue;
    std::set<coordinate> places;
    for (const any_cell& cell : live_cells(w)) places.insert(cell.coordinates()[number] - along.origin);
    for (coordinate widest = 0, before = *places.rbegin() - along.length; const coordinate place : places) {
      if (const coordinate gap = place - std::exchange(before, place); gap > widest) {
        widest = gap;
        turn[number] = ((gap - 1) / 2) - place;
      }
    }
    turn[number] -= turn[number] % grid.stencil().period(number);
  }
  return w | moved(turn);
}

std::string thumbnail_of(const search::object& one, int states, pictures::image_format format) {
  pictures::style look{.size = thumbnail_side, .palette = pictures::palette_for(states)};
  any_world shown = one.world;
  const any_space topology = shown.topology();
  if (const std::optional<lattice>& grid = topology.lattice(); grid && !topology.is_finite()) {
    shown = clear_of_seams(shown, *grid);
    any_region box = bounds(shown).value();
    for (std::size_t axis = 0; axis < std::min<std::size_t>(grid->dimensions(), 2); ++axis) {
      box.min[axis] -= grid->stencil().reach(axis);
      box.max[axis] += grid->stencil().reach(axis);
    }
    look.window = box;
  } else if (!grid) {
    const auto live = live_cells(shown);
    const polygon tile = topology.outline(live[0]);
    face(tile, look);
    const std::vector<any_cell> near = cells_near(topology, live, is_visible(tile) ? 2 : 1);
    shown = any_world(any_space(excerpt{topology, near, is_visible(tile)}),
                      [&one](const any_cell& cell) { return one.world(cell); });
  }
  pictures::recording picture(format, look);
  picture.add(shown);
  return picture.bytes();
}

std::string label_of(const std::string& code) {
  constexpr std::size_t longest = 24;
  return code.size() <= longest ? code : code.substr(0, longest - 3) + "...";
}

std::size_t left_of(std::size_t number) { return (number % most_columns * pitch) + ((pitch - thumbnail_side) / 2); }
std::size_t top_of(std::size_t number) { return (number / most_columns * (pitch + 16)) + 8; }

std::string svg_sheet(std::span<const search::kind> kinds, int states, std::size_t width, std::size_t height) {
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" font-family="sans-serif" font-size="10" text-anchor="middle">)"
      R"(<rect width="100%" height="100%" fill="#fff"/>)"
      "\n",
      width, height);
  for (std::size_t number = 0; number < kinds.size(); ++number) {
    const auto& [count, example, seed] = kinds[number];
    const std::string picture = thumbnail_of(example, states, pictures::image_format::svg);
    text += fmt::format(
        R"svg(<g transform="translate({} {})"><title>{}</title>{}<text x="64" y="140">{}</text><text x="64" y="152">{}</text></g>)svg"
        "\n",
        left_of(number), top_of(number), example.code, picture.substr(picture.find("<svg")), label_of(example.code),
        count);
  }
  return text + "</svg>\n";
}

std::string png_sheet(std::span<const search::kind> kinds, int states, std::size_t width, std::size_t height) {
  constexpr std::size_t channels = 3;
  const auto check = [](int has_worked) {
    if (has_worked == 0) throw error("there is no memory to make the sheet");
  };
  std::vector<std::uint8_t> pixels(width * height * channels, 255);
  png_image image{};
  for (std::size_t number = 0; number < kinds.size(); ++number) {
    const std::string picture = thumbnail_of(kinds[number].example, states, pictures::image_format::png);
    image = {nullptr, PNG_IMAGE_VERSION, 0, 0, 0, 0, 0, 0, {}};
    check(png_image_begin_read_from_memory(&image, picture.data(), picture.size()));
    image.format = PNG_FORMAT_RGB;
    const std::size_t x = left_of(number) + ((thumbnail_side - image.width) / 2);
    const std::size_t y = top_of(number) + ((thumbnail_side - image.height) / 2);
    check(png_image_finish_read(&image, nullptr, &pixels[((y * width) + x) * channels],
                                static_cast<png_int_32>(width * channels), nullptr));
    std::size_t top = top_of(number) + thumbnail_side + 4;
    for (const std::string& label : {label_of(kinds[number].example.code), std::to_string(kinds[number].count)}) {
      const std::size_t left = left_of(number) + (thumbnail_side / 2) - (label.size() * letter_width / 2);
      for (const auto [right, down] : dots_of(label))
        std::fill_n(&pixels[(((top + down) * width) + left + right) * channels], channels, 0);
      top += 12;
    }
  }
  image = {nullptr,
           PNG_IMAGE_VERSION,
           static_cast<png_uint_32>(width),
           static_cast<png_uint_32>(height),
           PNG_FORMAT_RGB,
           0,
           0,
           0,
           {}};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  check(png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr));
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::vector<tally::kind> kinds_for_sheet(const tally& counted) {
  constexpr std::size_t commonest = 32;
  constexpr std::size_t most = 64;
  std::vector<tally::kind> shown;
  for (const tally::kind& one : counted.commonest_first()) {
    if (shown.size() < (one.moves || one.grows() ? most : commonest)) shown.push_back(one);
  }
  return shown;
}

std::string sheet_of(std::span<const search::kind> shown, const any_rule& rule, pictures::image_format format) {
  const std::size_t width = std::clamp<std::size_t>(shown.size(), 1, most_columns) * pitch;
  const std::size_t height = top_of(std::max<std::size_t>(shown.size(), 1) + most_columns - 1);
  return (format == pictures::image_format::svg ? svg_sheet : png_sheet)(shown, rule.states(), width, height);
}

}  // namespace command
