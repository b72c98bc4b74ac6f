#pragma once

#include "base/text/text.hpp"

#include <cstdint>

// A PLY file's header lists its elements, such as vertices and faces, and the properties that each record of one has.
namespace topolife::detail {

enum class ply_encoding : std::uint8_t { text, little_endian, big_endian };

struct ply_type {
  enum class family : std::uint8_t { natural, integer, real };
  family kind;
  std::size_t bytes;
};

struct ply_property {
  std::string_view name;
  ply_type type;
  /// For a list, the type of the length that comes before its items.
  std::optional<ply_type> length{};
};

struct ply_element {
  std::string_view name;
  std::size_t count;
  std::vector<ply_property> properties{};
};

struct ply_header {
  ply_encoding encoding;
  std::vector<ply_element> elements;
};

/// Leaves `lines` at "end_header".
ply_header read_ply_header(line_reader& lines);

}  // namespace topolife::detail
