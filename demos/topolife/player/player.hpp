#pragma once

#include "command/running/outcome.hpp"

#include <functional>

// A world on the whole terminal, run and edited from the keyboard.
namespace player {

/// Of a soup, where --soup does not say.
inline constexpr double usual_density = 0.35;

using step_listener = std::function<void(const command::outcome&)>;

/// It pauses after -g generations, or at the end of the start's cycle if that has one. Returns when the user quits, or
/// a signal asks the program to end.
command::outcome play(const command::request& wanted, command::outcome start, const step_listener& before_step);

}  // namespace player
