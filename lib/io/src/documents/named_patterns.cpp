#include <topolife/io/files.hpp>

#include "base/text/text.hpp"

#include <array>

namespace topolife {
namespace {

struct named_pattern {
  std::string_view name;
  std::string_view file;
  std::string_view summary;
};

constexpr std::array<named_pattern, 10> patterns{{
    {"blinker", "x = 3, y = 1, rule = B3/S23\n3o!", "the smallest oscillator"},
    {"glider", "#O Richard K. Guy\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
     "moves one cell diagonally in 4 generations"},
    {"spaceship", "#O John Conway\nx = 5, y = 4, rule = B3/S23\no2bo$4bo$o3bo$b4o!", "the lightweight spaceship"},
    {"r-pentomino", "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!", "five cells that settle at generation 1103"},
    {"acorn", "#O Charles Corderman\nx = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!",
     "seven cells that settle at generation 5206"},
    {"diehard", "x = 8, y = 3, rule = B3/S23\n6bo$2o$bo3b3o!", "vanishes at generation 130"},
    {"gun",
     "#O Bill Gosper\nx = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
     "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
     "Gosper's gun, which makes a glider every 30 generations"},
    {"hex-ship", "x = 6, y = 7, rule = B2/S34H\n3b3o$bo3bo$3b2o2$b2obo$o$2bo!", "a ship of period 14 on hexagons"},
    {"triangle-ship", "#O Carter Bays\nx = 9, y = 3, rule = B45/S34L\nb3o3b2o$b3o2b3o$6bobo!",
     "a ship of period 7 on triangles"},
    {"3d-ship", "3D version=1\n#topolife 2\n#O Carter Bays\nx=4 y=3 z=2 rule=3D4,5/5\nb2o$o2bo/b2o$o2bo$b2o!",
     "a ship of period 4 in space"},
}};

}  // namespace

document open_named(std::string_view name, const notation& overrides, const reading_options& options) {
  const auto* const found = std::ranges::find(patterns, name, &named_pattern::name);
  if (found == patterns.end())
    detail::fail("there is no pattern named ", detail::quote(name), "; the names are ",
                 detail::joined(patterns, ", ", &named_pattern::name));
  document opened = parse_document(found->file, overrides, options);
  opened.about.name = name;
  return opened;
}

std::vector<catalogue_entry> named_patterns() {
  std::vector<catalogue_entry> entries;
  for (const auto& [name, file, summary] : patterns) {
    const std::string_view rule = detail::trimmed(file.substr(file.rfind('=') + 1));
    entries.push_back({name, rule.substr(0, rule.find('\n')), summary});
  }
  return entries;
}

}  // namespace topolife
