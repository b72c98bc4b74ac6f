#pragma once

#include <topolife/polygon.hpp>
#include <topolife/space.hpp>

#include "cells.hpp"

namespace topolife::python {

/// From a sequence of (x, y) or (x, y, z).
polygon to_polygon(nb::handle corners);

/// Python's functions, for the library to call on any thread.
std::function<bool(const any_cell&)> as_cell_test(const nb::object& function, const cell_form& form);
std::function<any_cell(const any_cell&)> as_cell_map(const nb::object& function, const cell_form& form);

/// The topologies that are made from Python's own functions and lists.
void bind_own_spaces(nb::module_& module);

}  // namespace topolife::python
