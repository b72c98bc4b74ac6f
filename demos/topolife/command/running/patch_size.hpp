#pragma once

#include <topolife/space.hpp>

namespace command {

/// Throws at once if a soup of this radius around the origin is hopeless, as it soon is on the hyperbolic plane. One
/// that is only very large is refused too, unless the radius `was_given`.
void require_modest_patch(const topolife::any_space& topology, std::int64_t radius, bool was_given);

}  // namespace command
