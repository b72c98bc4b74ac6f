#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace topolife::detail {

using text_sink = std::function<void(std::string_view)>;

bool is_named_gz(const std::filesystem::path& file);

/// Waits until a file or a folder is on the disk. Not every folder can be opened, nor can every file system say.
void wait_for_disk(const std::filesystem::path& name);

/// Gives `write` a sink, and puts what it writes in place whole or not at all. A pipe or a device is written directly.
/// It is gzipped if its name says so. Gives a warning if the file could only be overwritten, and else nothing.
std::optional<std::string> write_file(const std::filesystem::path& file,
                                      const std::function<void(const text_sink&)>& write);

}  // namespace topolife::detail
