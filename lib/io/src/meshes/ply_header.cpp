#include "meshes/ply_header.hpp"

#include <map>

namespace topolife::detail {
namespace {

ply_type ply_type_named(const line_reader& lines, std::string_view name) {
  using enum ply_type::family;
  static const std::map<std::string_view, ply_type> types{
      {"char", {integer, 1}},  {"int8", {integer, 1}},  {"uchar", {natural, 1}},  {"uint8", {natural, 1}},
      {"short", {integer, 2}}, {"int16", {integer, 2}}, {"ushort", {natural, 2}}, {"uint16", {natural, 2}},
      {"int", {integer, 4}},   {"int32", {integer, 4}}, {"uint", {natural, 4}},   {"uint32", {natural, 4}},
      {"float", {real, 4}},    {"float32", {real, 4}},  {"double", {real, 8}},    {"float64", {real, 8}}};
  if (!types.contains(name)) lines.refuse(quote(name), " is not one of PLY's types");
  return types.at(name);
}

ply_encoding ply_encoding_named(const line_reader& lines, std::string_view name) {
  if (name == "ascii") return ply_encoding::text;
  if (name == "binary_little_endian") return ply_encoding::little_endian;
  if (name == "binary_big_endian") return ply_encoding::big_endian;
  lines.refuse(quote(name), " is not one of PLY's formats");
}

}  // namespace

ply_header read_ply_header(line_reader& lines) {
  std::optional<ply_encoding> encoding;
  std::vector<ply_element> elements;
  while (lines.next()) {
    const std::vector<std::string_view> words = words_of(lines.line(), " \t\r");
    const std::string key = words.empty() ? "comment" : lower_case(words[0]);
    const bool is_list = words.size() > 1 && words[1] == "list";
    if (key == "end_header") {
      if (!encoding) lines.refuse("the PLY's header does not give its format");
      return {*encoding, std::move(elements)};
    }
    if (key == "format" && words.size() == 3) {
      encoding = ply_encoding_named(lines, words[1]);
    } else if (key == "element" && words.size() == 3 && parse_integer<std::uint32_t>(words[2])) {
      elements.push_back({words[1], *parse_integer<std::uint32_t>(words[2])});
    } else if (key == "property" && !elements.empty() && words.size() == (is_list ? 5 : 3)) {
      elements.back().properties.push_back({words.back(), ply_type_named(lines, words[words.size() - 2])});
      if (is_list) elements.back().properties.back().length = ply_type_named(lines, words[2]);
    } else if (key != "ply" && key != "comment" && key != "obj_info") {
      lines.refuse(quote(lines.line()), " means nothing in a PLY header");
    }
  }
  fail("the PLY has no end_header, so it was cut short");
}

}  // namespace topolife::detail
