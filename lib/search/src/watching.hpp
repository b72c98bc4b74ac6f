#pragma once

#include "habitat.hpp"

#include <span>

namespace topolife::detail {

/// Whether the objects of a world each go their own way for so many generations. False too if the run is stopped, or if
/// the ships would go too far to be followed.
bool keep_apart(habitat& home, const any_world& w, std::span<const sighted_object> objects, std::int64_t steps,
                const search::settling_limits& limits);

}  // namespace topolife::detail
