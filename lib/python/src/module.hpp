// The parts of `topolife._native`. They take their arguments by place and as they are, since the package has checked
// them.
#pragma once

#include "interpreter.hpp"

namespace topolife::python {

void bind_stencils(nb::module_& module);
void bind_spaces(nb::module_& module);
void bind_shapes(nb::module_& module);
void bind_views(nb::module_& module);
void bind_rules(nb::module_& module);
void bind_worlds(nb::module_& module);
void bind_files(nb::module_& module);
void bind_laws(nb::module_& module);

// These are there if their components are.
void bind_pictures(nb::module_& module);
void bind_search(nb::module_& module);

}  // namespace topolife::python
