#pragma once

#include <topolife/rule.hpp>
#include <topolife/world.hpp>

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

// What a world comes to. The rule must not draw at random, nor bring empty space to life.
namespace topolife::search {

/// A least set of live cells that repeats by itself, in place or elsewhere, and that the rest never touches.
struct object {
  /// The same wherever and however it is placed. On the square plane it is the apgcode.
  std::string code;
  std::int64_t period = 1;
  bool moves = false;
  /// How far it goes in a period, on a lattice; rounded, if that is no whole number of a tiling's blocks. Elsewhere
  /// this has no coordinates.
  any_point shift{};
  /// It alone, where it was found.
  any_world world;
};

/// When to give up on a world.
struct settling_limits {
  std::int64_t generations = 100'000;
  std::int64_t population = 50'000;
  std::stop_token stop{};
};

struct settlement {
  /// The first from which the world is only objects.
  std::int64_t generation = 0;
  std::vector<object> objects;
};

/// The objects of a world that has settled. Throws if it has not. The limits say how far ships must be followed.
std::vector<object> objects(const any_world& w, const any_rule& rule, const settling_limits& limits = {});

/// Runs a world until it is only objects. Nothing if it passes a limit first, or is stopped.
std::optional<settlement> settle(const any_world& w, const any_rule& rule, const settling_limits& limits = {});

}  // namespace topolife::search
