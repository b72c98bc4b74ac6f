#pragma once

#include "command/census/census.hpp"
#include "command/census/tally.hpp"

#include <optional>

namespace command {

/// A census of an earlier version, with today's codes. Nothing if two kinds that need new ones cannot be told apart.
std::optional<tally> migrated(tally earlier, const topolife::search::soup_options& options,
                              const topolife::setting& where);

}  // namespace command
