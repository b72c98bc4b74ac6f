// Wavefront OBJ, of which the `v` and `f` lines are read, and OFF.
#include "bytes/fields.hpp"
#include "meshes/mesh_draft.hpp"

namespace topolife::detail {
namespace {

/// The first three of a line's fields.
vertex vertex_in(const line_reader& lines, std::span<const std::string_view> fields) {
  if (fields.size() < 3) lines.refuse("a vertex needs three coordinates, and this has ", fields.size());
  return {read_real(lines, fields[0]), read_real(lines, fields[1]), read_real(lines, fields[2])};
}

void read_obj_face(const line_reader& lines, std::span<const std::string_view> fields, mesh_draft& mesh) {
  if (fields.size() < 3) lines.refuse("a face needs at least three corners, and this has ", fields.size());
  std::vector<int> corners;
  for (const std::string_view field : fields) {
    const std::optional<std::int64_t> number = parse_integer<std::int64_t>(field.substr(0, field.find('/')));
    if (!number) lines.refuse(quote(field), " is not a vertex's number");
    const std::int64_t count = mesh.corner_count();
    if (*number == 0 || *number > count || *number < -count) {
      lines.refuse("there is no vertex ", *number, ": those so far run from 1 to ", count);
    }
    corners.push_back(static_cast<int>(*number > 0 ? *number - 1 : count + *number));
  }
  mesh.add_face(std::move(corners));
}

std::vector<std::string_view> next_off_fields(line_reader& lines) {
  const std::string_view line = next_uncommented(lines);
  if (line.empty()) lines.refuse("there are fewer vertices and faces than the header says, so the file was cut short");
  return words_of(line);
}

int off_number(const line_reader& lines, std::span<const std::string_view> fields, std::size_t place) {
  const std::optional<int> number = place < fields.size() ? parse_integer<int>(fields[place]) : std::nullopt;
  if (!number || *number < 0)
    lines.refuse("field ", place + 1, " of ", quote(lines.line()), " should be a whole number");
  return *number;
}

}  // namespace

void read_wavefront(std::string_view text, mesh_draft& mesh) {
  for (line_reader lines(text); lines.next();) {
    std::string line(trimmed(lines.line()));
    while (line.ends_with('\\') && lines.next()) line.replace(line.size() - 1, 1, concat(' ', trimmed(lines.line())));
    const std::vector<std::string_view> fields = words_of(std::string_view(line).substr(0, line.find('#')));
    if (fields.empty()) continue;
    const std::string statement = lower_case(fields[0]);
    if (statement == "surf") lines.refuse("this is a curved surface, which is not read; export it as polygons");
    if (parse_real(statement) && mesh.corner_count() > 0) lines.refuse(quote(line), " is not a statement of OBJ");
    if (statement == "v") mesh.add_corner(vertex_in(lines, std::span(fields).subspan(1)));
    if (statement == "f" || statement == "fo") read_obj_face(lines, std::span(fields).subspan(1), mesh);
  }
}

void read_off(std::string_view text, mesh_draft& mesh) {
  line_reader lines(text);
  std::vector<std::string_view> counts = next_off_fields(lines);
  const std::size_t mark = lower_case(counts[0]).find("off");
  if (mark != std::string::npos) {
    if (!consists_of(counts[0].substr(0, mark), "STCN"))
      lines.refuse("of OFF files, only those of three dimensions are read");
    // The counts may follow on the same line, even with no space.
    counts[0].remove_prefix(mark + 3);
    std::erase(counts, "");
    if (counts.empty()) counts = next_off_fields(lines);
  }
  const int vertices = off_number(lines, counts, 0);
  const int faces = off_number(lines, counts, 1);
  while (mesh.corner_count() < vertices) mesh.add_corner(vertex_in(lines, next_off_fields(lines)));
  while (std::cmp_less(mesh.face_count(), faces)) {
    const std::vector<std::string_view> fields = next_off_fields(lines);
    std::vector<int> corners;
    while (std::ssize(corners) < off_number(lines, fields, 0)) {
      corners.push_back(off_number(lines, fields, corners.size() + 1));
      if (corners.back() >= vertices)
        lines.refuse("there is no vertex ", corners.back(), ": they run from 0 to ", vertices - 1);
    }
    mesh.add_face(std::move(corners));
  }
  // A few programs go on to list the edges, which are shorter than any face.
  for (std::string_view line; !(line = next_uncommented(lines)).empty();) {
    if (words_of(line).size() > 3) lines.refuse("there are more vertices or faces than the header says");
  }
}

}  // namespace topolife::detail
