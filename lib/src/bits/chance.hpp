#pragma once

#include "base/draws.hpp"
#include "bits/plane.hpp"

namespace topolife::detail {

/// For each threshold, a plane of two words a group, which is set at each cell whose draw is below it. The number of
/// groups is a multiple of `vector_words`.
void draw_below(const draw_stream& stream, std::span<const std::uint64_t> groups,
                std::span<const std::uint64_t> thresholds, std::span<word* const> below);

}  // namespace topolife::detail
