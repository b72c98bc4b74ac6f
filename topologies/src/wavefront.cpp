// Reads the `v` and `f` lines of a Wavefront OBJ file.
#include "base/text.hpp"
#include "polygons.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace topolife {
namespace detail {
namespace {

class obj_reader {
 public:
  explicit obj_reader(std::string_view text) : lines_(text), bytes_(static_cast<double>(text.size())) {
    while (lines_.next()) {
      std::string line(trimmed(lines_.line()));
      while (line.ends_with('\\') && lines_.next())
        line.replace(line.size() - 1, 1, concat(' ', trimmed(lines_.line())));
      const std::vector<std::string_view> fields = words_of(std::string_view(line).substr(0, line.find('#')));
      if (fields.empty()) continue;
      if (lower_case(fields[0]) == "v") read_vertex(std::span(fields).subspan(1));
      if (lower_case(fields[0]) == "f") read_face(std::span(fields).subspan(1));
    }
    if (faces_.empty()) fail("there are no faces in it; an OBJ file has lines such as \"f 1 2 3\"");
  }

  space<int> topology(topologies::across shared, const std::string& name) && {
    memory_ = {};
    welded_.clear();
    vertex_numbers_.release();
    return faces_topology(std::move(vertices_), std::move(faces_), shared, name);
  }

 private:
  void read_vertex(std::span<const std::string_view> fields) {
    std::array<double, 3> place{};
    if (fields.size() < place.size()) lines_.refuse("a vertex needs three coordinates, and this has ", fields.size());
    for (std::size_t axis = 0; axis < place.size(); ++axis) {
      std::string_view field = fields[axis];
      consume(field, "+");
      const auto [stop, problem] = std::from_chars(field.begin(), field.end(), place[axis]);
      if (problem != std::errc{} || stop != field.end() || !std::isfinite(place[axis])) {
        lines_.refuse(quote(fields[axis]), " is not a number");
      }
    }
    // Exporters repeat a vertex along a texture's seams, which would otherwise cut the surface there.
    const vertex wanted{place[0], place[1], place[2]};
    const auto is_wanted = [&](std::size_t known) { return vertices_[known] == wanted; };
    const hash_index::number number = welded_.find_or_add(hash_index::shorten(cell_hash(place)), is_wanted, [&] {
      memory_.grow_to(bytes_ += 2 * sizeof(vertex), purpose);
      vertices_.push_back(wanted);
    });
    vertex_numbers_.push_back(static_cast<int>(number));
  }

  void read_face(std::span<const std::string_view> fields) {
    if (fields.size() < 3) lines_.refuse("a face needs at least three corners, and this has ", fields.size());
    std::vector<int> corners;
    for (const std::string_view field : fields) {
      const std::optional<std::int64_t> number = parse_integer<std::int64_t>(field.substr(0, field.find('/')));
      if (!number) lines_.refuse(quote(field), " is not a vertex's number");
      const std::int64_t count = std::ssize(vertex_numbers_);
      if (*number == 0 || *number > count || *number < -count) {
        lines_.refuse("there is no vertex ", *number, ": those so far run from 1 to ", count);
      }
      corners.push_back(vertex_numbers_[static_cast<std::size_t>(*number > 0 ? *number - 1 : count + *number)]);
    }
    memory_.grow_to(bytes_ += bytes_of_face(corners.size()), purpose);
    faces_.push_back(std::move(corners));
  }

  static constexpr const char* purpose = "the mesh";

  line_reader lines_;
  double bytes_;  // Of the text, the vertices and the faces.
  reservation memory_;
  std::vector<vertex> vertices_;
  hash_index welded_{purpose};
  budgeted_vector<int> vertex_numbers_{purpose};
  std::vector<std::vector<int>> faces_;
};

}  // namespace
}  // namespace detail

space<int> topologies::read_mesh(const std::filesystem::path& file, across shared) {
  return detail::naming_errors(file.string(), [&] {
    detail::obj_reader contents(detail::read_text(file));
    return std::move(contents).topology(shared, "mesh:" + file.string());
  });
}

space<int> topologies::read_mesh(std::istream& in, across shared) {
  detail::obj_reader contents(detail::read_text(in));
  return std::move(contents).topology(shared, {});
}

}  // namespace topolife
