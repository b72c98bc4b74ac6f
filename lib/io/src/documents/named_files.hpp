#pragma once

#include "notation/topology_string.hpp"
#include "patterns/pattern.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// A pattern may name a graph or a mesh. A stranger's could name any file, and have its words copied into the result.

namespace topolife::detail {

/// Of a finite topology's cells and links, in whatever order. It is saved in files, so it must never change.
std::string digest_of(const any_space& topology);

/// The topology that `request` asks for, which is in a file that a pattern names. It must have the pattern's digest or,
/// if there is none, lie in or below the folder of `pattern_file`.
any_space open_named_topology(const topology_request& request, const pattern_header& header,
                              const std::optional<std::filesystem::path>& pattern_file,
                              std::vector<std::string>& warnings);

}  // namespace topolife::detail
