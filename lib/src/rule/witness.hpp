#pragma once

#include "rule/representatives.hpp"

#include <topolife/neighbourhood.hpp>

#include <bitset>

namespace topolife::detail {

/// States for the neighbours of `example` that give these answers, taken from those that `can_be_seen`. Nothing if the
/// answers contradict each other, or do not suit that cell.
std::optional<std::vector<any_state>> neighbours_that_give(std::span<const std::pair<question, std::size_t>> answers,
                                                           const representative& example,
                                                           std::bitset<max_states> can_be_seen);

/// The first generation that has the phases among these answers; nothing if none has.
std::optional<std::int64_t> generation_that_gives(std::span<const std::pair<question, std::size_t>> answers);

}  // namespace topolife::detail
