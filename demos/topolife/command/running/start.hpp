#pragma once

#include <topolife/io/files.hpp>

#include "command/options/request.hpp"

// What a run starts from.
namespace command {

/// A file that exists wins over a pattern of the same name.
topolife::document open_pattern(const request& wanted);

topolife::document soup_start(const request& wanted, const topolife::setting& where, std::uint64_t seed);

/// The rule with the synchrony and then the noise that were asked for.
topolife::any_rule with_chance(const request& wanted, topolife::any_rule rule, std::uint64_t seed);

/// The same for a file's rule. Throws if that has them already.
topolife::document with_chance(const request& wanted, topolife::document opened);

}  // namespace command
