// Walks through a PLY file by its header, without keeping anything.
#include "bytes/fields.hpp"
#include "meshes/mesh_draft.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace topolife::detail {
namespace {

struct ply_property {
  /// The bytes of a list's length; 0 if it is no list.
  std::size_t length_bytes = 0;
  std::size_t bytes = 0;
};

struct ply_element {
  std::string_view name;
  std::size_t count;
  std::vector<ply_property> properties{};
};

std::size_t bytes_of_type(const line_reader& lines, std::string_view type) {
  static const std::map<std::string_view, std::size_t> sizes{
      {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
      {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
      {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
  if (!sizes.contains(type)) lines.refuse(quote(type), " is not one of PLY's types");
  return sizes.at(type);
}

struct ply_header {
  std::string_view format;
  std::vector<ply_element> elements;
};

ply_header read_ply_header(line_reader& lines) {
  std::string_view format;
  std::vector<ply_element> elements;
  while (lines.next()) {
    const std::vector<std::string_view> words = words_of(lines.line(), " \t\r");
    const std::string_view key = words.empty() ? "comment" : words[0];
    const bool is_list = words.size() > 1 && words[1] == "list";
    if (key == "end_header") return {format, std::move(elements)};
    if (key == "format" && words.size() == 3) {
      format = words[1];
    } else if (key == "element" && words.size() == 3 && parse_integer<std::uint32_t>(words[2])) {
      elements.push_back({words[1], *parse_integer<std::uint32_t>(words[2])});
    } else if (key == "property" && !elements.empty() && words.size() == (is_list ? 5 : 3)) {
      elements.back().properties.push_back(
          {is_list ? bytes_of_type(lines, words[2]) : 0, bytes_of_type(lines, words[words.size() - 2])});
    } else if (key != "ply" && key != "comment" && key != "obj_info") {
      lines.refuse(quote(lines.line()), " means nothing in a PLY header");
    }
  }
  fail("the PLY has no end_header, so it was cut short");
}

constexpr std::string_view short_ply = "the PLY has less than its header says, so it was cut short";

void pass_line(line_reader& lines, const ply_element& element) {
  if (!lines.next()) fail(short_ply);
  const std::vector<std::string_view> words = words_of(lines.line());
  std::size_t wanted = 0;
  for (const ply_property& property : element.properties) {
    if (property.length_bytes != 0 && wanted < words.size())
      wanted += parse_integer<std::uint32_t>(words[wanted]).value_or(-1U);
    ++wanted;
  }
  if (words.size() != wanted ||
      !std::ranges::all_of(words, [](std::string_view word) { return parse_real(word).has_value(); }))
    lines.refuse(quote(lines.line()), " is not the numbers that the header gives a ", printable(element.name));
}

void pass_record(std::string_view& rest, const ply_element& element, bool is_big_endian) {
  for (const ply_property& property : element.properties) {
    const std::string_view digits = take_bytes(rest, std::min<std::size_t>(property.length_bytes, 4), short_ply);
    const std::size_t length = digits.empty() ? 1 : whole_number_in(digits, is_big_endian);
    take_bytes(rest, length * property.bytes, short_ply);
  }
}

}  // namespace

void require_whole_ply(std::string_view bytes) {
  line_reader lines(bytes);
  const ply_header header = read_ply_header(lines);
  for (const std::string_view name : {"vertex", "face"}) {
    if (std::ranges::count(header.elements, name, &ply_element::name) != 1 ||
        std::ranges::find(header.elements, name, &ply_element::name)->count == 0)
      fail("the PLY needs vertices and faces; a cloud of points is no mesh");
  }
  std::string_view rest(lines.line().end(), bytes.end());
  consume(rest, "\n");
  for (const ply_element& element : header.elements) {
    if (element.count > 0 && element.properties.empty())
      fail("the PLY's element ", quote(element.name), " has no properties");
    for (std::size_t done = 0; done < element.count; ++done)
      header.format == "ascii" ? pass_line(lines, element)
                               : pass_record(rest, element, header.format != "binary_little_endian");
  }
}

}  // namespace topolife::detail
