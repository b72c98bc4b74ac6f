#pragma once

#include "habitat.hpp"

namespace topolife::detail {

/// The first phases of two or more parts that each go on alone as they do in a pattern that repeats, and that may split
/// further. None if it is one object.
std::vector<cell_list> parts_of(const habitat& home, const orbit& whole);

}  // namespace topolife::detail
