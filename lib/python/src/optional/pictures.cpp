#include <topolife/pictures.hpp>

#include "module.hpp"
#include "worlds.hpp"

#include <nanobind/stl/array.h>

namespace topolife::python {
namespace {

std::vector<pictures::colour> to_colours(nb::handle given) {
  std::vector<pictures::colour> colours;
  for (const auto& [red, green, blue] : nb::cast<std::vector<std::array<std::uint8_t, 3>>>(given))
    colours.push_back({red, green, blue});
  return colours;
}

/// From a `_Style` of `pictures.py`.
pictures::style to_style(nb::handle given) {
  const auto [low, high] = nb::cast<std::array<std::optional<double>, 2>>(given.attr("range"));
  return {.size = nb::cast<int>(given.attr("size")),
          .window = to_region(nb::cast<maybe_object>(given.attr("window"))),
          .palette = to_colours(given.attr("palette")),
          .as_surface = nb::cast<bool>(given.attr("as_surface")),
          .turn = nb::cast<double>(given.attr("turn")),
          .tilt = nb::cast<double>(given.attr("tilt")),
          .delay = std::chrono::milliseconds(nb::cast<int>(given.attr("delay"))),
          .counted_states = nb::cast<int>(given.attr("counted_states")),
          .range = {low, high},
          .colour_map = to_colours(given.attr("colour_map"))};
}

/// A recording, with the functions that it may call as it draws.
struct recorded_run {
  pictures::recording record;
  nb::list owned;

  recorded_run(nb::handle worlds, int format, nb::handle style)
      : record(static_cast<pictures::image_format>(format), to_style(style)) {
    for (const nb::handle one : worlds) {
      owned.append(nb::make_tuple(one.attr("_space"), one.attr("_owned")));
      nb::cast<native_world>(one.attr("_native")).ask([this](const auto& w) { record.add(w); });
    }
  }
};

nb::bytes picture_bytes(nb::handle worlds, int format, nb::handle style) {
  const recorded_run run(worlds, format, style);
  const std::string bytes = without_python([&] { return run.record.bytes(); });
  return nb::bytes(bytes.data(), bytes.size());
}

void save_to_file(const std::filesystem::path& file, nb::handle worlds, int format, nb::handle style) {
  const recorded_run run(worlds, format, style);
  without_python([&] { run.record.save(file); });
}

}  // namespace

void bind_pictures(nb::module_& module) {
  module.def("picture_bytes", picture_bytes);
  module.def("save_picture", save_to_file);
}

}  // namespace topolife::python
