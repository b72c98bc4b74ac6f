// Bert Chan's Lenia on a torus or a Klein bottle: an animal from his catalogue, or a soup from which some condense.
#include <topolife/core.hpp>
#include <topolife/pictures.hpp>
#include <topolife/rules.hpp>
#include <topolife/topologies.hpp>

#include "lenia/catalogue.hpp"
#include "lenia/shadow.hpp"
#include "terminal/demo_options.hpp"

#include <iomanip>
#include <sstream>

using namespace topolife;

namespace {

using pond = world<any_point, double>;

/// A torus, unless going round its first axis is to mirror the second.
space<any_point> glued(const std::vector<coordinate>& sides, bool is_klein, const rules::lenia<>& rule) {
  if (sides.size() < 2) throw error("--size needs two sides or more, such as 192x96");
  std::vector<axis> axes;
  axes.reserve(sides.size());
  for (const coordinate side : sides) axes.push_back(axis::wrapped(side));
  if (is_klein) axes[0] = axes[0].flipping(1);
  return topologies::grid(axes, rule.neighbours(sides.size()));
}

/// Single cells would be too fine for the kernel to notice, so the soup is of blocks.
pond coarse_soup(const space<any_point>& where, std::uint64_t seed) {
  const std::size_t dimensions = where.lattice()->dimensions();
  const soup is_full(0.15, seed);
  return {where, [=](any_point cell) {
            for (std::size_t axis = 0; axis < dimensions; ++axis) cell[axis] /= 4;
            return is_full(cell) ? 1.0 : 0.0;
          }};
}

std::vector<coordinate> room_for(const catalogue::animal& animal) {
  std::vector<coordinate> sides;
  for (const coordinate length : animal.extent)
    sides.push_back(std::max(coordinate{512} >> animal.extent.size(), length + (length / 2)));
  return sides;
}

pond in_the_middle(const space<any_point>& where, const catalogue::animal& animal) {
  const std::vector<axis>& axes = where.lattice()->axes();
  any_point corner = animal.extent;
  if (!std::ranges::equal(axes, animal.extent, std::greater_equal{}, &axis::length))
    throw error("--size must have room for the animal, whose sides are " + to_string(animal.extent));
  for (std::size_t k = 0; k < axes.size(); ++k) corner[k] = (axes[k].length - animal.extent[k]) / 2;
  std::map<any_point, double> cells;
  for (const auto& [cell, state] : animal.cells) cells[corner + cell] = state;
  return {where, cells};
}

void watch(const pond& start, const rules::lenia<>& rule, std::int64_t steps, const std::string& picture,
           bool as_surface) {
  std::optional<pictures::recording> record;
  if (!picture.empty()) {
    const std::optional<pictures::image_format> format = pictures::image_format_for(picture);
    if (!format) throw error("a picture's name must end in .png, .gif or .svg");
    record.emplace(*format, pictures::style{.size = 480, .as_surface = as_surface, .range = {0, 1}});
  }
  const std::int64_t steps_a_frame = 1 + (steps / 60);
  terminal::animation screen(std::chrono::milliseconds(20));
  for (const pond& now : start | generations(rule)) {
    std::ostringstream caption;
    caption << "step " << now.generation() << ", mass " << std::fixed << std::setprecision(10) << total(now);
    screen.show(caption.str(), display(shadow(now, terminal::screen()), {.range = {0, 1}}));
    if (record && (steps - now.generation()) % steps_a_frame == 0) record->add(now);
    if (now.generation() == steps) break;
  }
  if (record) record->save(picture);
}

}  // namespace

int main(int argc, char** argv) {
  std::string file;
  std::string code = "O2u";
  std::string picture;
  bool is_klein = false;
  bool as_surface = false;
  terminal::demo demo{.title = "Lenia",
                      .size = {},
                      .generations = 500,
                      .own_options = {{"catalogue", &file, "animals.json, or its like for 3 or 4 dimensions"},
                                      {"code", &code, "which animal; CODE:2 is the second with a code"},
                                      {"--klein", &is_klein, "on a Klein bottle, and not a torus"},
                                      {"-o,--output", &picture, "save a picture or a GIF"},
                                      {"--surface", &as_surface, "draw it as the surface that it is"}}};
  return demo.run(argc, argv, [&] {
    if (file.empty()) {
      const rules::lenia rule({.radius = 12, .steps = 5, .rings = {1, 0.5, 0.5}, .centre = 0.254, .width = 0.023});
      const auto where = glued(demo.size.empty() ? std::vector<coordinate>{192, 96} : demo.size, is_klein, rule);
      watch(coarse_soup(where, demo.seed.value_or(1)), rule, demo.generations, picture, as_surface);
    } else {
      const catalogue::animal animal = catalogue::read_animal(file, code);
      const rules::lenia rule(animal.parameters);
      const auto where = glued(demo.size.empty() ? room_for(animal) : demo.size, is_klein, rule);
      watch(in_the_middle(where, animal), rule, demo.generations, picture, as_surface);
    }
  });
}
