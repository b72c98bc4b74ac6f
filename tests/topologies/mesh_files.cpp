#include "support/checks.hpp"

#include <bit>
#include <sstream>

namespace {

space<int> mesh_of(const std::string& bytes) {
  std::istringstream in(bytes);
  return read_mesh(in);
}

template <class Number>
std::string bytes_of(Number value, bool is_big_endian = false) {
  auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
  if (is_big_endian) std::ranges::reverse(bytes);
  return {bytes.begin(), bytes.end()};
}

const std::vector<std::array<float, 3>> sample_corners{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {2, 0, 1}};

/// A square and a triangle.
std::string ply_in(const std::string& format) {
  std::string bytes =
      "ply\nformat " + format +
      " 1.0\ncomment two faces\nelement vertex 5\nproperty float x\nproperty float y\nproperty float z\n" +
      "element face 2\nproperty list uchar int vertex_indices\nend_header\n";
  const auto add = [&](auto number) {
    bytes += format == "ascii" ? std::to_string(number) + " " : bytes_of(number, format == "binary_big_endian");
  };
  const auto end_line = [&] { bytes += format == "ascii" ? "\r\n" : ""; };
  for (const auto& corner : sample_corners) {
    std::ranges::for_each(corner, add);
    end_line();
  }
  for (const std::vector<int>& face : {std::vector{0, 1, 2, 3}, {1, 4, 2}}) {
    add(static_cast<std::uint8_t>(face.size()));
    std::ranges::for_each(face, add);
    end_line();
  }
  return bytes;
}

}  // namespace

TEST_CASE("PLY keeps its polygons whole, in text and in either byte order") {
  for (const std::string format : {"ascii", "binary_little_endian", "binary_big_endian"}) {
    INFO(format);
    const std::string bytes = ply_in(format);
    CHECK(mesh_of(bytes).outline(0) == polygon{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    CHECK(mesh_of(bytes)(1) == std::vector{0});
    for (std::size_t length = 3; length + 4 < bytes.size(); ++length)
      CHECK_THROWS_AS(mesh_of(bytes.substr(0, length)), error);
  }
}

TEST_CASE("STL's triangles are joined where their corners meet") {
  std::string text = "solid pair\n";
  std::string binary = "solid" + std::string(75, '\0') + bytes_of(std::uint32_t{2});
  for (const std::array<std::size_t, 3>& face : {std::array<std::size_t, 3>{0, 1, 2}, {1, 4, 2}}) {
    text += "facet normal 0 0 0\n outer loop\n";
    binary += std::string(12, '\0');
    for (const std::size_t corner : face) {
      text += "  vertex";
      for (const float value : sample_corners[corner]) {
        text += " " + std::to_string(value);
        binary += bytes_of(value);
      }
      text += "\n";
    }
    text += " endloop\nendfacet\n";
    binary += std::string(2, '\0');
  }
  CHECK(mesh_of(text + "endsolid pair\n")(0) == std::vector{1});
  CHECK(mesh_of(binary)(0) == std::vector{1});
  CHECK_REFUSED("cut short", mesh_of(text));
  CHECK_REFUSED("2 triangles, but it has 1 and 16 bytes more", mesh_of(binary.substr(0, 150)));
  CHECK_REFUSED("2 triangles, but it has 3", mesh_of(binary + binary.substr(134)));
  CHECK_REFUSED("within its header", mesh_of(binary.substr(0, 50)));
}

TEST_CASE("PLY keeps its doubles, and passes over what it does not know") {
  const std::string header =
      "element camera 1\nproperty list uchar short lens\nelement face 1\nproperty uchar red\n"
      "property list uchar int vertex_index\nelement vertex 3\nproperty double y\nproperty float nx\n"
      "property short x\nend_header\n";
  const std::string text =
      "ply\nformat ascii 1.0\n" + header + "1 7\n9 3 0 1 2\n5400000.25 nan -1\n\n5400000.5 0 -1\n5400000.25 0 1\n";
  // Its first byte is a line feed.
  std::string binary = "ply\nformat binary_big_endian 1.0\n" + header + "\n" + std::string(20, 'x') + "\x09\x03";
  for (const int corner : {0, 1, 2}) binary += bytes_of(corner, true);
  const polygon wanted{{-1, 5400000.25, 0}, {-1, 5400000.5, 0}, {1, 5400000.25, 0}};
  for (const vertex& place : wanted)
    binary += bytes_of(place.y, true) + bytes_of(0.0F) + bytes_of(static_cast<std::int16_t>(place.x), true);
  std::string with_returns = binary;
  std::replace(with_returns.begin(), with_returns.begin() + static_cast<std::ptrdiff_t>(binary.find("\n\n") + 1), '\n',
               '\r');
  for (const std::string& bytes : {text, binary, with_returns}) {
    CHECK(mesh_of(bytes).outline(0) == wanted);
    CHECK_REFUSED("more than its header says", mesh_of(bytes + "1 2 3\n"));
  }
  CHECK_REFUSED("face 1 has the vertex 3", mesh_of(std::string(text).replace(text.find("0 1 2"), 1, "3")));
  CHECK_REFUSED("cut short", mesh_of(std::string(binary).replace(binary.find("camera 1"), 8, "camera 4000000000")));
}

TEST_CASE("a mesh's stray lines are refused") {
  CHECK_REFUSED("line 2: \"face\" stands where", mesh_of("solid\nface\nendsolid\n"));
  CHECK_REFUSED("line 7: there are more", mesh_of("OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 2 1 0\n"));
  CHECK_REFUSED("line 2: \"1 0 0\" is not", mesh_of("v 0 0 0\n1 0 0\n"));
}
