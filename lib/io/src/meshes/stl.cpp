// STL, in text or binary: each face gives the places of its own corners.
#include "bytes/fields.hpp"
#include "meshes/mesh_draft.hpp"

#include <bit>
#include <numeric>

namespace topolife::detail {
namespace {

constexpr std::size_t stl_title_bytes = 80;
constexpr std::size_t stl_header_bytes = stl_title_bytes + 4;
constexpr std::size_t stl_triangle_bytes = 50;

void add_face_of_last_corners(std::size_t count, mesh_draft& mesh) {
  std::vector<int> corners(count);
  std::iota(corners.begin(), corners.end(), static_cast<int>(mesh.corner_count() - std::ssize(corners)));
  mesh.add_face(std::move(corners));
}

class text_stl_reader {
 public:
  text_stl_reader(std::string_view text, mesh_draft& mesh) : lines_(text), mesh_(mesh) {}

  void read() {
    while (has_more()) {
      if (!starts_with_any_case(next_word(), "solid")) refuse_word("solid");
      pass_name();
      while (next_is("facet")) read_facet();
      if (!starts_with_any_case(word_, "endsolid")) refuse_word("facet or endsolid");
      pass_name();
    }
  }

 private:
  bool has_more() { return !rest_.empty() || !(rest_ = next_data_line(lines_, "")).empty(); }
  void pass_name() { rest_ = {}; }

  std::string_view next_word() {
    if (!has_more()) fail("the STL does not end with endsolid, so it was cut short");
    word_ = rest_.substr(0, rest_.find_first_of(" \t"));
    rest_ = trimmed(rest_.substr(word_.size()));
    return word_;
  }

  bool next_is(std::string_view keyword) { return lower_case(next_word()) == keyword; }
  double next_number() { return read_real(lines_, next_word()); }

  [[noreturn]] void refuse_word(std::string_view wanted) const {
    lines_.refuse(quote(word_), " stands where STL has ", wanted);
  }

  void read_facet() {
    // The normal is of no use here, and is often missing or no number.
    constexpr int words_of_a_normal = 4;
    for (int passed = 0; !next_is("outer"); ++passed) {
      if (passed == words_of_a_normal) refuse_word("outer loop");
    }
    if (!next_is("loop")) refuse_word("loop");
    std::size_t corners = 0;
    for (; next_is("vertex"); ++corners) mesh_.add_corner({next_number(), next_number(), next_number()});
    if (lower_case(word_) != "endloop") refuse_word("vertex or endloop");
    if (!next_is("endfacet")) refuse_word("endfacet");
    add_face_of_last_corners(corners, mesh_);
  }

  line_reader lines_;
  mesh_draft& mesh_;
  std::string_view rest_;  // Of the line.
  std::string_view word_;
};

}  // namespace

bool is_binary_stl(std::string_view bytes) {
  if (bytes.size() < stl_header_bytes) return false;
  const std::uint64_t triangles = whole_number_in(bytes.substr(stl_title_bytes, 4), false);
  return bytes.size() == stl_header_bytes + (stl_triangle_bytes * triangles);
}

bool is_damaged_binary_stl(std::string_view bytes, std::string_view extension) {
  std::string header(bytes.substr(0, stl_header_bytes));
  if (std::erase(header, '\0') == 0) return false;
  if (starts_with_any_case(bytes, "solid")) return true;
  const bool is_utf_16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
                         (bytes.find('\0') < 2 && starts_with_any_case(trimmed(header), "solid"));
  return extension == ".stl" && !is_utf_16;
}

void read_binary_stl(std::string_view bytes, mesh_draft& mesh) {
  if (bytes.size() < stl_header_bytes) fail("the binary STL ends within its header, so it was cut short");
  if (!is_binary_stl(bytes)) {
    const auto stated = static_cast<std::int64_t>(whole_number_in(bytes.substr(stl_title_bytes, 4), false));
    const auto found = static_cast<std::int64_t>((bytes.size() - stl_header_bytes) / stl_triangle_bytes);
    const auto spare = static_cast<std::int64_t>((bytes.size() - stl_header_bytes) % stl_triangle_bytes);
    fail("the binary STL's header says that it has ", counted(stated, "triangle"), ", but it has ", found,
         spare != 0 ? concat(" and ", counted(spare, "byte"), " more") : "",
         found < stated ? "; it may have been cut short" : "");
  }
  for (std::size_t start = stl_header_bytes; start < bytes.size(); start += stl_triangle_bytes) {
    const auto number = [&](std::size_t place) {
      const std::uint64_t bits = whole_number_in(bytes.substr(start + (place * sizeof(float)), sizeof(float)), false);
      return static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    };
    // The first three numbers are the normal.
    for (const std::size_t x : {3U, 6U, 9U}) mesh.add_corner({number(x), number(x + 1), number(x + 2)});
    add_face_of_last_corners(3, mesh);
  }
}

void read_text_stl(std::string_view text, mesh_draft& mesh) { text_stl_reader(text, mesh).read(); }

}  // namespace topolife::detail
