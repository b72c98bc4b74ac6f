#include "support/checks.hpp"

#include <topolife/readers.hpp>

#include <png.h>

#include <sstream>

namespace {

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

}  // namespace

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
