#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace topolife {

/// The formats that can be written. More can be read.
enum class file_format : std::uint8_t { text, coords, rle, rle3, cells, macrocell, npy };

std::string_view to_string(file_format format);

/// The format of that name. Throws an error that lists the names.
file_format parse_format(std::string_view name);

/// The format that a file's extension stands for, a final ".gz" aside. Throws an error that lists the extensions.
file_format format_for(const std::filesystem::path& file);

/// What a pattern file says for people to read.
struct description {
  std::string name{};
  std::string author{};
  std::vector<std::string> comments{};

  friend bool operator==(const description&, const description&) = default;
};

}  // namespace topolife
