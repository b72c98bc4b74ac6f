#pragma once

#include <topolife/io/files.hpp>

#include "command/options/request.hpp"

#include <optional>
#include <string>

// What can be seen to be wrong with the output before a run starts, so that no run and no input is lost to it. Each of
// these throws.

namespace command {

bool saves_to_file(const request& wanted);

/// The format to print, if one was asked for.
std::optional<topolife::file_format> printed_format(const request& wanted);

void check_writable(const std::string& name);

/// The output must be writable, and none of the files that the topology and the rule come from.
void check_output_file(const std::string& output, const topolife::any_space& topology, const topolife::any_rule& rule);

/// The output may be the pattern's own file only if it will still be that pattern, whole.
void protect_pattern(const request& wanted, const topolife::detail::opened_document& opened);

/// `saves_together` is as in `crew`.
void check_output(const request& wanted, const topolife::document& start, bool saves_together);

}  // namespace command
