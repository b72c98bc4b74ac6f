#pragma once

#include "base/text/text.hpp"

#include <filesystem>
#include <iosfwd>
#include <string>

namespace topolife::detail {

/// The bytes themselves, unless they are gzipped.
std::string unzipped(std::string bytes);

/// All that there is to read, unzipped.
std::string read_bytes(std::istream& in);
std::string read_bytes(const std::filesystem::path& file);

inline std::string read_text(std::istream& in) { return decode_text(read_bytes(in)); }
inline std::string read_text(const std::filesystem::path& file) { return decode_text(read_bytes(file)); }

/// With its dot, in lower case, and less any ".gz".
std::string extension_of(const std::filesystem::path& file);

}  // namespace topolife::detail
