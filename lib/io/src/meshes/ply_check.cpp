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

class ply_checker {
 public:
  explicit ply_checker(std::string_view bytes) : bytes_(bytes), lines_(bytes) {}

  void check() {
    while (read_header_line()) continue;
    const auto is_filled = [this](std::string_view name) {
      return std::ranges::count(elements_, name, &ply_element::name) == 1 &&
             std::ranges::find(elements_, name, &ply_element::name)->count > 0;
    };
    if (!is_filled("vertex") || !is_filled("face"))
      fail("the PLY needs vertices and faces; a cloud of points is no mesh");
    rest_ = bytes_.substr(std::min(static_cast<std::size_t>(lines_.line().end() - bytes_.begin()) + 1, bytes_.size()));
    for (const ply_element& element : elements_) {
      if (element.count > 0 && element.properties.empty())
        fail("the PLY's element ", quote(element.name), " has no properties");
      for (std::size_t done = 0; done < element.count; ++done)
        format_ == "ascii" ? pass_line(element) : pass_record(element);
    }
  }

 private:
  bool read_header_line() {
    if (!lines_.next()) fail("the PLY has no end_header, so it was cut short");
    const std::vector<std::string_view> words = words_of(lines_.line(), " \t\r");
    const std::string_view key = words.empty() ? "comment" : words[0];
    if (key == "format" && words.size() == 3) {
      format_ = words[1];
    } else if (key == "element" && words.size() == 3 && parse_integer<std::uint32_t>(words[2])) {
      elements_.push_back({words[1], *parse_integer<std::uint32_t>(words[2])});
    } else if (key == "property" && !elements_.empty() &&
               words.size() == (words.size() > 1 && words[1] == "list" ? 5 : 3)) {
      elements_.back().properties.push_back(
          {words.size() == 5 ? bytes_of_type(lines_, words[2]) : 0, bytes_of_type(lines_, words[words.size() - 2])});
    } else if (key != "ply" && key != "comment" && key != "obj_info" && key != "end_header") {
      lines_.refuse(quote(lines_.line()), " means nothing in a PLY header");
    }
    return key != "end_header";
  }

  [[noreturn]] static void refuse_short() { fail("the PLY has less than its header says, so it was cut short"); }

  void pass_line(const ply_element& element) {
    if (!lines_.next()) refuse_short();
    const std::vector<std::string_view> words = words_of(lines_.line());
    std::size_t wanted = 0;
    for (const ply_property& property : element.properties) {
      if (property.length_bytes != 0 && wanted < words.size())
        wanted += parse_integer<std::uint32_t>(words[wanted]).value_or(-1U);
      ++wanted;
    }
    if (words.size() != wanted ||
        !std::ranges::all_of(words, [](std::string_view word) { return parse_real(word).has_value(); }))
      lines_.refuse(quote(lines_.line()), " is not the numbers that the header gives a ", printable(element.name));
  }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) refuse_short();
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  void pass_record(const ply_element& element) {
    for (const ply_property& property : element.properties) {
      const std::string_view digits = take(std::min<std::size_t>(property.length_bytes, 4));
      const std::size_t length = digits.empty() ? 1 : whole_number_in(digits, format_ != "binary_little_endian");
      take(length * property.bytes);
    }
  }

  std::string_view bytes_;
  line_reader lines_;
  std::string_view format_;
  std::vector<ply_element> elements_;
  std::string_view rest_;
};

}  // namespace

void require_whole_ply(std::string_view bytes) { ply_checker(bytes).check(); }

}  // namespace topolife::detail
