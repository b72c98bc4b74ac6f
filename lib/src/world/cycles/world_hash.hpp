#pragma once

#include "stores/store.hpp"

namespace topolife::detail {

/// The hash that the world would have if `origin` were moved to zero. It must be listable.
std::uint64_t hash_from(const store& source, const any_point& origin);

}  // namespace topolife::detail
