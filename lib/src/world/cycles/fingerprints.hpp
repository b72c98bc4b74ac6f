#pragma once

#include <topolife/cycle.hpp>

#include <variant>

namespace topolife::detail {

/// The search for a cycle must be made some other way.
struct no_fingerprints {};

using fingerprint_result = std::variant<std::optional<cycle>, no_fingerprints>;

/// As `find_cycle`, in about as many steps as there are to the first repeat. It needs an engine that can hash its
/// world, and memory for a hash of each generation.
fingerprint_result find_cycle_by_fingerprints(const world_data& start, const evolution& step, std::int64_t limit,
                                              const world_visitor& on_the_way);

}  // namespace topolife::detail
