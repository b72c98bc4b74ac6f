#pragma once

#include <topolife/cycle.hpp>
#include <topolife/rules/files.hpp>

#include "command/request.hpp"

#include <functional>
#include <optional>
#include <string>

namespace command {

/// Where a run has got to.
struct outcome {
  topolife::document state;
  topolife::engine engine;
  std::optional<std::uint64_t> seed{};
  double seconds = 0;
  /// With --until-cycle, the cycle; nothing at the limit.
  std::optional<topolife::cycle> cycle{};
  /// Why it stopped short, if it did.
  std::string trouble{};
};

topolife::document soup_start(const request& wanted, const topolife::setting& where, std::uint64_t seed);

/// Runs as far as `wanted` says, calling `on_the_way` at every --every generations but the last.
outcome advance(const request& wanted, outcome start, const topolife::evolve_options& options,
                const std::function<void(const outcome&)>& on_the_way = {});

}  // namespace command
