#include "command/output/film.hpp"

#include "rule_palette.hpp"

namespace command {

using topolife::pictures::image_format;

std::optional<image_format> image_format_of(const request& wanted) {
  return wanted.image || wanted.format ? wanted.image : topolife::pictures::image_format_for(wanted.output);
}

topolife::pictures::recording start_film(const request& wanted, const topolife::document& start) {
  namespace pictures = topolife::pictures;
  pictures::style look = wanted.look;
  look.window = wanted.window;
  look.palette = palette_of(start.rule);
  if (wanted.by_state) look.counted_states = start.rule.states();
  if (wanted.delay) look.delay = std::chrono::milliseconds(*wanted.delay);
  if (wanted.window || look.as_surface) {
    pictures::style thumbnail = look;
    thumbnail.size = 16;
    pictures::recording trial(image_format::svg, thumbnail);
    trial.add(topolife::any_world(start.world.topology()));
    trial.bytes();
  }
  return pictures::recording(image_format_of(wanted).value_or(image_format::svg), look);
}

std::int64_t frames_wanted(const request& wanted, const topolife::any_world& start) {
  const std::optional<image_format> format = image_format_of(wanted);
  if (format == image_format::csv) return 10'000;
  if (format == image_format::gif) return 300;
  const topolife::any_space topology = start.topology();
  return format && topology.lattice() && topology.lattice()->dimensions() == 1 ? 4096 : 0;
}

}  // namespace command
