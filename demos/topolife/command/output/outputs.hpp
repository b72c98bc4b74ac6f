#pragma once

#include <string>
#include <vector>

namespace command {

void warn(const std::vector<std::string>& warnings);

/// The file is replaced whole or not at all. Gives what its user should hear.
std::vector<std::string> save_bytes(const std::string& name, const std::string& bytes);

}  // namespace command
