#pragma once

#include <topolife/io/files.hpp>

#include "team.hpp"

// Spread worlds in files. All of these confer.
namespace topolife::detail {

void write_checkpoint(const std::filesystem::path& file, const document& contents);

/// A checkpoint; or else what `read_pattern` gives, which only the leader calls.
document open_spread(const team_ptr& ranks, const std::filesystem::path& file, const notation& overrides,
                     const reading_options& options, const std::function<document()>& read_pattern);

/// As the leader sees it.
bool is_checkpoint(const team& ranks, const std::filesystem::path& file);

}  // namespace topolife::detail
