#include "support/checks.hpp"

#include <topolife/readers.hpp>

#include <png.h>

#include <bit>
#include <sstream>

namespace {

space<int> mesh_of(const std::string& bytes) {
  use_optional_readers();
  std::istringstream in(bytes);
  return read_mesh(in);
}

space<std::string> graph_of(const std::string& text, edges_are direction = edges_are::undirected) {
  use_optional_readers();
  std::istringstream in(text);
  return read_graph(in, direction);
}

document picture_of(const std::vector<std::uint8_t>& grey_and_alpha, const std::string& as = "") {
  use_optional_readers();
  png_image header{
      nullptr, PNG_IMAGE_VERSION, 2, static_cast<png_uint_32>(grey_and_alpha.size() / 4), PNG_FORMAT_GA, 0, 0, 0, {}};
  std::string bytes(1000, '\0');
  png_alloc_size_t size = bytes.size();
  REQUIRE(png_image_write_to_memory(&header, bytes.data(), &size, 0, grey_and_alpha.data(), 0, nullptr) != 0);
  bytes.resize(size);
  CHECK_REFUSED("PNG", parse_document(bytes.substr(0, size - 20)));
  return parse_document(bytes, {}, {.as = as});
}

template <class Number>
std::string bytes_of(Number value, bool is_big_endian = false) {
  auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
  if (is_big_endian) std::ranges::reverse(bytes);
  return {bytes.begin(), bytes.end()};
}

const std::vector<std::array<float, 3>> corners{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {2, 0, 1}};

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
  for (const auto& corner : corners) {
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
      for (const float value : corners[corner]) {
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
  CHECK_THROWS_AS(mesh_of(binary.substr(0, 150)), error);
}

TEST_CASE("GraphML keeps its lone nodes and its directions") {
  const std::string text =
      "<?xml version='1.0'?>\n<graphml><key id='k'/><graph edgedefault='directed'>\n<node id='a &amp; b'/><node "
      "id='c'/><node id='d'/><node id='e'/>\n"
      "<edge source='a &amp; b' target='c'/><edge source='c' target='d' directed='false'/></graph></graphml>";
  CHECK(graph_of(text).cells().size() == 4);
  CHECK(graph_of(text)("c") == std::vector<std::string>{"a & b", "d"});
  CHECK(graph_of(text, edges_are::directed)("c") == std::vector<std::string>{"d"});
  CHECK(graph_of(text, edges_are::directed)("d") == std::vector<std::string>{"c"});
  CHECK_REFUSED("line 4", graph_of(text.substr(0, text.size() - 30)));
  CHECK_REFUSED("line 2: this edge has no target", graph_of("<graphml><graph>\n<edge source='a'/></graph></graphml>"));
  CHECK_REFUSED("hyperedge", graph_of("<graphml><graph><hyperedge/></graph></graphml>"));
}

TEST_CASE("GraphML's weights are those of the key that is so named, or its default") {
  use_optional_readers();
  std::istringstream in(
      "<graphml><key id='d0' for='edge' attr.name='weight'><default>3</default></key><graph>"
      "<edge source='a' target='b'><data key='d0'>0.5</data></edge><edge source='b' target='c'/></graph></graphml>");
  CHECK(read_graph(in, edges_are::undirected, weights_are::read).weights("b") == std::vector{0.5, 3.0});
}

TEST_CASE("a PNG's dark pixels are alive, and its clear ones are not") {
  const document plain = picture_of({0, 255, 255, 255, 0, 0, 0, 255});
  CHECK(display(plain.world, {.dead = "."}) == "*.\n.*");
  CHECK(plain.warnings.empty());
  const std::vector<std::uint8_t> mostly_dark{0, 255, 0, 255, 0, 255, 255, 255};
  CHECK(picture_of(mostly_dark).warnings.size() == 1);
  CHECK(population(picture_of(mostly_dark, "negative").world) == 1);
  CHECK(picture_of({0, 255, 200, 255, 255, 255, 255, 255}).warnings.size() == 1);
}

TEST_CASE("a PNG in one light colour on nothing has that colour alive") {
  for (const char* as : {"", "negative"}) {
    const document opened = picture_of({255, 255, 0, 0, 255, 255, 255, 255}, as);
    CHECK(display(opened.world, {.dead = "."}) == "*.\n**");
    CHECK(opened.warnings.empty());
  }
}

TEST_CASE("a PNG of 16 bits tells 0 from 1") {
  use_optional_readers();
  const std::array<png_uint_16, 4> samples{1, 0, 0, 1};
  png_image header{nullptr, PNG_IMAGE_VERSION, 2, 2, PNG_FORMAT_LINEAR_Y, 0, 0, 0, {}};
  std::string bytes(1000, '\0');
  png_alloc_size_t size = bytes.size();
  REQUIRE(png_image_write_to_memory(&header, bytes.data(), &size, 0, samples.data(), 0, nullptr) != 0);
  bytes.resize(size);
  CHECK(display(parse_document(bytes, {}, {.as = "negative"}).world, {.dead = "."}) == "*.\n.*");
}
