// PLY, in text or in either byte order. Every record is walked through by what the header says of it, and the vertices'
// places and the faces' corners are kept.
#include "bytes/fields.hpp"
#include "meshes/mesh_draft.hpp"
#include "meshes/ply_header.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace topolife::detail {
namespace {

/// A place among the numbers below the header. In text, each record is a line.
class ply_cursor {
 public:
  /// `lines` is at the header's last line.
  ply_cursor(std::string_view bytes, const line_reader& lines, ply_encoding encoding)
      : lines_(lines), rest_(lines.line().end(), bytes.end()), encoding_(encoding) {
    consume(rest_, "\n");
  }

  /// Gives each number of the next record to `take`, with its property.
  template <std::invocable<const ply_property&, double> Take>
  void read_record(const ply_element& element, const Take& take) {
    element_ = element.name;
    if (is_text()) rest_ = next_data_line(lines_, "");
    if (rest_.empty()) fail(cut_short);
    for (const ply_property& property : element.properties) {
      for (std::size_t left = property.length ? next_length(*property.length) : 1; left > 0; --left)
        take(property, next(property.type));
    }
    if (is_text() && !rest_.empty()) refuse_line();
  }

  void require_end() {
    if (is_text() && !next_data_line(lines_, "").empty()) lines_.refuse("the PLY has more than its header says");
    if (!consists_of(rest_, " \r\n"))
      fail("the PLY has ", counted(std::ssize(rest_), "byte"), " more than its header says");
  }

 private:
  static constexpr std::string_view cut_short = "the PLY has less than its header says, so it was cut short";

  bool is_text() const { return encoding_ == ply_encoding::text; }

  [[noreturn]] void refuse_line() const {
    lines_.refuse(quote(lines_.line()), " is not the numbers that the header gives a ", printable(element_));
  }

  double next(ply_type type) { return is_text() ? next_in_text() : next_in_binary(type); }

  double next_in_text() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t"));
    rest_ = trimmed(rest_.substr(word.size()));
    if (const std::optional<double> number = parse_real(word)) return *number;
    // Scanners write these where a normal or a quality is unknown.
    const std::string lower = lower_case(word);
    if (!lower.ends_with("nan") && !lower.ends_with("inf")) refuse_line();
    return std::numeric_limits<double>::quiet_NaN();
  }

  double next_in_binary(ply_type type) {
    const std::uint64_t bits =
        whole_number_in(take_bytes(rest_, type.bytes, cut_short), encoding_ == ply_encoding::big_endian);
    if (type.kind == ply_type::family::real) {
      if (type.bytes == sizeof(double)) return std::bit_cast<double>(bits);
      return static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
    const auto number = static_cast<double>(bits);
    const auto values = static_cast<double>(std::uint64_t{1} << (8 * type.bytes));
    const bool is_negative = type.kind == ply_type::family::integer && 2 * number >= values;
    return is_negative ? number - values : number;
  }

  std::size_t next_length(ply_type type) {
    const double length = next(type);
    const bool is_count = length >= 0 && length == std::floor(length);
    if (is_count && length <= static_cast<double>(rest_.size())) return static_cast<std::size_t>(length);
    if (is_text()) refuse_line();
    if (is_count) fail(cut_short);
    fail("a list in the PLY's element ", quote(element_), " has the length ", length);
  }

  line_reader lines_;
  std::string_view rest_;  // Of the file; in text, of the line.
  ply_encoding encoding_;
  std::string_view element_;
};

const ply_element& needed_element(const ply_header& header, std::string_view name) {
  const auto found = std::ranges::find(header.elements, name, &ply_element::name);
  if (found == header.elements.end() || found->count == 0) {
    if (std::ranges::count(header.elements, "tristrips", &ply_element::name) != 0)
      fail("the PLY has strips of triangles, which are not read; export it with faces");
    fail("the PLY needs vertices and faces; a cloud of points is no mesh");
  }
  if (std::ranges::count(header.elements, name, &ply_element::name) > 1)
    fail("the PLY has two elements called ", quote(name));
  return *found;
}

/// Null if there is none.
const ply_property* property_named(const ply_element& element, std::string_view name, bool is_list) {
  const auto found = std::ranges::find_if(element.properties, [&](const ply_property& property) {
    return lower_case(property.name) == name && property.length.has_value() == is_list;
  });
  return found == element.properties.end() ? nullptr : &*found;
}

void read_ply_vertices(ply_cursor& cursor, const ply_element& vertices, mesh_draft& mesh) {
  const ply_property* const x = property_named(vertices, "x", false);
  const ply_property* const y = property_named(vertices, "y", false);
  const ply_property* const z = property_named(vertices, "z", false);
  if (x == nullptr || y == nullptr) fail("the PLY's vertices need the properties x and y");
  for (std::size_t done = 0; done < vertices.count; ++done) {
    vertex place{};
    cursor.read_record(vertices, [&](const ply_property& property, double number) {
      if (&property == x) place.x = number;
      if (&property == y) place.y = number;
      if (&property == z) place.z = number;
    });
    mesh.add_corner(place);
  }
}

void read_ply_faces(ply_cursor& cursor, const ply_element& faces, mesh_draft& mesh) {
  const ply_property* list = property_named(faces, "vertex_indices", true);
  if (list == nullptr) list = property_named(faces, "vertex_index", true);
  if (list == nullptr) fail("the PLY's faces need a list called vertex_indices");
  for (std::size_t done = 0; done < faces.count; ++done) {
    std::vector<int> corners;
    cursor.read_record(faces, [&](const ply_property& property, double number) {
      if (&property != list) return;
      if (number != std::floor(number) || number < 0 || number >= static_cast<double>(mesh.corner_count()))
        fail("face ", done + 1, " has the vertex ", number, ", but they run from 0 to ", mesh.corner_count() - 1);
      corners.push_back(static_cast<int>(number));
    });
    mesh.add_face(std::move(corners));
  }
}

void pass_ply_element(ply_cursor& cursor, const ply_element& element) {
  if (element.count > 0 && element.properties.empty())
    fail("the PLY's element ", quote(element.name), " has no properties");
  for (std::size_t done = 0; done < element.count; ++done)
    cursor.read_record(element, [](const ply_property&, double) {});
}

/// The first line tells, since a line feed after the last may be the first byte of the numbers.
bool has_lone_returns(std::string_view bytes) {
  const std::size_t end = bytes.find_first_of("\r\n");
  return end != std::string_view::npos && bytes[end] == '\r' && bytes.find_first_not_of("\r\n", end) < bytes.find('\n');
}

std::string with_line_feeds_in_header(std::string_view bytes) {
  std::string mended(bytes);
  const std::size_t last_line = std::min(bytes.find("\rend_header"), bytes.size() - 1) + 1;
  const std::size_t end = std::min(bytes.find_first_of("\r\n", last_line), bytes.size() - 1) + 1;
  std::ranges::replace(std::span(mended).first(end), '\r', '\n');
  return mended;
}

}  // namespace

void read_ply(std::string_view bytes, mesh_draft& mesh) {
  if (has_lone_returns(bytes)) {
    const reservation copy(static_cast<double>(bytes.size()), "the mesh");
    return read_ply(with_line_feeds_in_header(bytes), mesh);
  }
  line_reader lines(bytes);
  const ply_header header = read_ply_header(lines);
  const ply_element& vertices = needed_element(header, "vertex");
  const ply_element& faces = needed_element(header, "face");
  ply_cursor cursor(bytes, lines, header.encoding);
  // The faces may come before their vertices, so they are read last.
  ply_cursor at_faces = cursor;
  for (const ply_element& element : header.elements) {
    if (&element == &faces) at_faces = cursor;
    if (&element == &vertices) {
      read_ply_vertices(cursor, element, mesh);
    } else {
      pass_ply_element(cursor, element);
    }
  }
  cursor.require_end();
  read_ply_faces(at_faces, faces, mesh);
}

}  // namespace topolife::detail
