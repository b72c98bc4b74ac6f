// Reads the `v` and `f` lines of a Wavefront OBJ file.
#include <topolife/detail/text.hpp>

#include "polygons.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <map>

namespace topolife {
namespace detail {
namespace {

class obj_reader {
 public:
  explicit obj_reader(std::string_view text) : lines_(text) {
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
    const auto [entry, is_new] = welded_.try_emplace(place, vertices_.size());
    if (is_new) vertices_.push_back({place[0], place[1], place[2]});
    append_within_budget(vertex_numbers_, entry->second, "the mesh");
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
    append_within_budget(faces_, std::move(corners), "the mesh");
  }

  line_reader lines_;
  std::vector<vertex> vertices_;
  std::map<std::array<double, 3>, int> welded_;
  std::vector<int> vertex_numbers_;
  std::vector<std::vector<int>> faces_;
};

}  // namespace
}  // namespace detail

space<int> topologies::read_mesh(const std::filesystem::path& file, across shared) {
  return detail::naming_errors(file.string(), [&] {
    return detail::obj_reader(detail::read_text(file)).topology(shared, "mesh:" + file.string());
  });
}

space<int> topologies::read_mesh(std::istream& in, across shared) {
  return detail::obj_reader(detail::read_text(in)).topology(shared, {});
}

}  // namespace topolife
