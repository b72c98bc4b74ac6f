#pragma once

#include "terminal/animation.hpp"

#include <CLI/CLI.hpp>

#include <concepts>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

namespace terminal {

/// The options that every demo takes. Give the defaults, add any others to `app`, then call `run`.
struct demo {
  CLI::App app;
  std::vector<std::int64_t> size;
  std::string rule;
  std::int64_t generations;
  std::uint64_t seed = 0;

  bool has_seed() const { return app.count("--seed") > 0; }

  /// Parses the command line and calls `body`. Gives the program's exit status.
  template <std::invocable Body>
  int run(int argc, char** argv, const Body& body) {
    app.add_option("--size", size, "the length of each axis, such as 30x20")->delimiter('x')->capture_default_str();
    app.add_option("--seed", seed, "which soup");
    app.add_option("--rule", rule, "a rule string or a name")->capture_default_str();
    app.add_option("--generations", generations, "the most to show")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    try {
      app.parse(argc, argv);
      body();
      return 0;
    } catch (const CLI::ParseError& problem) {
      return app.exit(problem) == 0 ? 0 : 2;
    } catch (const std::exception& problem) {
      std::cerr << harmless(problem.what()) << '\n';
      return 1;
    }
  }
};

}  // namespace terminal
