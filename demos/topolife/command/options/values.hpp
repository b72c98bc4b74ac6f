#pragma once

#include "command/options/request.hpp"

#include <string_view>

// The values that options take. Each throws `usage_error`, naming the option and the text.
namespace command {

/// "1000", "2^30" or "1e9", exactly, and below 2^62.
std::int64_t parse_count(std::string_view option, std::string_view text);

std::uint64_t parse_seed(std::string_view option, std::string_view text);

/// "1..1000".
seed_range parse_seeds(std::string_view text);

/// "512M", "2GiB", or a number of bytes.
std::size_t parse_bytes(std::string_view text);

/// "0..29,0..19": the range along each axis.
topolife::any_region parse_window(std::string_view text);

}  // namespace command
