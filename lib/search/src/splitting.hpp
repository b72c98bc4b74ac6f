#pragma once

#include "habitat.hpp"

namespace topolife::detail {

/// The least parts of a repeating pattern that, run apart, add up to it in every generation.
std::vector<orbit> least_parts(habitat& home, const orbit& whole);

}  // namespace topolife::detail
