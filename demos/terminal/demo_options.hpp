#pragma once

#include "terminal/animation.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace terminal {

/// An option of one demo. It is a flag if its value is a bool, and positional if its name has no dashes.
struct option {
  std::string name;
  std::variant<std::string*, bool*> value;
  std::string help;
};

/// The options that the demos share. Give the defaults, then call `run`.
struct demo {
  std::string title;
  std::vector<std::int64_t> size;
  /// This and `dimensions` are options only if they have defaults.
  std::string rule{};
  std::int64_t generations;
  std::size_t dimensions = 0;
  std::optional<std::uint64_t> seed{};
  std::vector<option> own_options{};

  /// Parses the command line and calls `body`. Gives the program's exit status.
  int run(int argc, char** argv, const std::function<void()>& body);
};

}  // namespace terminal
