#pragma once

#include <string>
#include <vector>

namespace command {

void warn(const std::vector<std::string>& warnings);

/// The file is replaced whole or not at all. It warns of what its user should hear.
void save_bytes(const std::string& name, const std::string& bytes);

}  // namespace command
