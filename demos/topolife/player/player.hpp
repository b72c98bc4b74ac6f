#pragma once

#include <topolife/evolve.hpp>

#include <chrono>
#include <functional>
#include <optional>
#include <string>

// A world on the whole terminal, run and edited from the keyboard.
namespace player {

struct settings {
  topolife::evolve_options running{};
  std::int64_t stride = 1;
  std::chrono::milliseconds delay{};
  std::optional<std::int64_t> pause_at{};
  /// What to show at first, and the glyphs of the nearest zoom.
  std::optional<topolife::any_region> window{};
  std::optional<std::string> alive{};
  std::optional<std::string> dead{};
  /// For reseeding.
  double density = 0;
  std::int64_t radius = 0;
  std::uint64_t seed = 0;
  std::function<void(const topolife::any_world&)> before_step{};
};

struct ending {
  topolife::any_world world;
  std::uint64_t seed;
  /// The time spent evolving.
  double seconds = 0;
};

/// Returns when the user quits, or a signal asks the program to end.
ending play(const topolife::any_world& start, const topolife::any_rule& rule, const settings& choices);

}  // namespace player
