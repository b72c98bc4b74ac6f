#pragma once

#include "command/running/crew.hpp"

#include <optional>
#include <string>

namespace command {

struct ending {
  int status = 0;
  std::optional<std::string> complaint{};
};

/// Does what the arguments say. It throws nothing, and leaves the complaint to be printed.
ending obey(int argc, char** argv, const crew& processes);

/// Prints any complaint, and gives the exit status.
int announce(const ending& end);

}  // namespace command
