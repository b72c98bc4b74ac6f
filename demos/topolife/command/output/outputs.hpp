#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace command {

void warn(const std::vector<std::string>& warnings);

/// Throws if a write to the stream has failed, as one to a closed pipe or a full disk does.
void require_written(const std::ostream& out);

/// The file is replaced whole or not at all. It warns of what its user should hear.
void save_bytes(const std::string& name, const std::string& bytes);

}  // namespace command
