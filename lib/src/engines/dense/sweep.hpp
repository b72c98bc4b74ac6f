#pragma once

#include "engines/stepper.hpp"
#include "layouts/folded_layout.hpp"

#include <functional>

namespace topolife::detail {

/// Steps the words from `first` to just before `end`, and writes no others. In two dimensions they are whole
/// rows.
using slab_stepper = std::function<void(const planes& from, planes& to, std::size_t first, std::size_t end)>;

/// Whether a layout can be stepped and sealed a few slabs at a time. A slab is one place along the last axis.
bool can_sweep(const folded_layout& places);

/// Does the work of `stepper::advance` in one pass over the planes. A word takes `cost` times as long as under Life.
std::int64_t sweep(const folded_layout& places, const slab_stepper& step, std::size_t cost, const leap& task);

}  // namespace topolife::detail
