// Plain values on their way between the two languages. All of this needs the GIL.
#pragma once

#include <topolife/point.hpp>

#include "interpreter.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace topolife::python {

/// Bytes that are not UTF-8 go there and back unharmed, as they do in the names of files.
nb::str to_text(std::string_view bytes);
std::string from_text(nb::handle text);

nb::tuple to_tuple(std::span<const coordinate> coordinates);

/// From any sequence of integers.
any_point to_point(nb::handle coordinates);

/// From None, or two corners.
std::optional<any_region> to_region(const maybe_object& corners);

/// A list of what `convert` gives for each of some items.
template <std::ranges::input_range Items, std::invocable<std::ranges::range_reference_t<const Items>> Convert>
nb::list to_list(const Items& items, const Convert& convert) {
  nb::list list;
  for (const auto& item : items) list.append(convert(item));
  return list;
}

/// One of the package's own functions or classes.
nb::object from_package(const char* module, const char* name);

}  // namespace topolife::python
