#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

// What a container or a batch system lets the process have. Linux says so through control groups, which nest: the
// tightest limit on the process's own group or any above it is the one that binds.
namespace topolife::detail {

/// `root` is where /proc and /sys are found.
std::optional<double> memory_limit_of_group(const std::filesystem::path& root = "/");

/// How many processors' worth of time the process may use, which need not be a whole number.
std::optional<double> processor_quota_of_group(const std::filesystem::path& root = "/");

/// The least of the machine's memory, the process's own limits and its group's.
std::size_t usable_memory();

}  // namespace topolife::detail
