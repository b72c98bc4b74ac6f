#pragma once

#include <topolife/cycle.hpp>
#include <topolife/io/files.hpp>

#include "command/options/request.hpp"
#include "command/running/watcher.hpp"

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
  /// With --objects, what it settled into; nothing at a limit.
  std::optional<topolife::search::settlement> ash{};
};

/// Who is shown the worlds before the last: at every --every generations, or else at most `most` of them.
struct onlooker {
  std::function<void(const outcome&)> see{};
  std::int64_t most = 0;
  /// If there is a watcher, it may stop the run, or pause it so that `save` can be called.
  watcher* watch = nullptr;
  std::function<void(const outcome&)> save{};
};

/// Runs as far as `wanted` says.
outcome advance(const request& wanted, outcome start, const topolife::evolve_options& options,
                const onlooker& on_the_way = {});

}  // namespace command
