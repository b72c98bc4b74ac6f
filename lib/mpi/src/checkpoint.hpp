#pragma once

#include <topolife/io/files.hpp>

#include "team.hpp"

// Spread worlds in files. All of these confer.
namespace topolife::detail {

void write_checkpoint(const std::filesystem::path& file, const document& contents);

/// A checkpoint; or else what `read_pattern` gives, which only the leader calls.
document open_spread(const team_ptr& ranks, const std::filesystem::path& file, const notation& overrides,
                     const reading_options& options, const std::function<document()>& read_pattern);

/// A checkpoint's cells or a pattern's, on this topology.
world_data open_spread_on(const team_ptr& ranks, const std::filesystem::path& file, const any_space& topology);

/// As the leader sees it.
bool is_checkpoint(const team& ranks, const std::filesystem::path& file);

}  // namespace topolife::detail
