#include "server/downloads.hpp"

#include <topolife/core.hpp>
#include <topolife/pictures.hpp>

#include "rule_palette.hpp"
#include "topology/geometry.hpp"

#include <sstream>

namespace server {

using namespace topolife;

std::vector<std::string> formats_for(const any_world& w, int states) {
  constexpr std::int64_t most_listed = 2'000'000;
  constexpr std::int64_t most_in_runs = 20'000'000;
  const any_space topology = w.topology();
  const std::size_t dimensions = topology.lattice() ? topology.lattice()->dimensions() : 0;
  const bool is_flat = dimensions == 1 || dimensions == 2;
  const std::int64_t live = population(w);

  std::vector<std::string> formats;
  if (is_flat && live <= most_listed) formats.emplace_back("rle");
  if (is_flat) formats.emplace_back("mc");
  if (is_flat && live > most_listed && live <= most_in_runs) formats.emplace_back("rle");
  if (live <= most_listed) formats.emplace_back("coords");
  if (dimensions == 3 && states == 2 && live <= most_in_runs) formats.emplace_back("rle3");
  if (is_flat && states == 2 && detail::volume(pictures::window_for(w)) <= most_listed) formats.emplace_back("cells");
  formats.insert(formats.end(), {"png", "svg"});
  return formats;
}

answer download(const board& table, const question& asked) {
  const document& contents = table.contents;
  const std::string format = asked.fields.at("format");
  if (std::ranges::count(formats_for(contents.world, contents.rule.states()), format) == 0)
    throw error("that format cannot hold this world");

  if (const std::optional<pictures::image_format> image = pictures::image_format_for("world." + format)) {
    pictures::style look{.palette = palette_of(contents.rule)};
    look.as_surface = asked.fields.value("surface", false) && pictures::has_surface(table.topology());
    look.turn = asked.fields.value("turn", look.turn);
    look.tilt = asked.fields.value("tilt", look.tilt);
    pictures::recording picture(*image, look);
    picture.add(contents.world);
    return {.bytes = picture.bytes()};
  }
  std::ostringstream out;
  write_document(out, contents, format_for("world." + format));
  return {.bytes = std::move(out).str()};
}

}  // namespace server
