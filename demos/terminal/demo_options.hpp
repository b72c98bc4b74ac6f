#pragma once

#include "terminal/animation.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace terminal {

/// The options that every demo takes. Give the defaults, then call `run`.
struct demo {
  std::string title;
  std::vector<std::int64_t> size;
  std::string rule;
  std::int64_t generations;
  /// An option only if it has a default.
  std::size_t dimensions = 0;
  std::optional<std::uint64_t> seed{};

  /// Parses the command line and calls `body`. Gives the program's exit status.
  int run(int argc, char** argv, const std::function<void()>& body);
};

}  // namespace terminal
