// Tells a mesh's format by its own marker. What has none is taken as Wavefront OBJ.
#include "bytes/fields.hpp"
#include "bytes/input.hpp"
#include "bytes/optional_readers.hpp"
#include "meshes/mesh_draft.hpp"

#include <topolife/io/shape_files.hpp>

namespace topolife {
namespace detail {
namespace {

/// It has no marker, but its length follows from the count of triangles in its header.
bool is_binary_stl(std::string_view bytes) {
  constexpr std::size_t header = 80;
  constexpr std::size_t count_bytes = 4;
  constexpr std::size_t bytes_a_triangle = 50;
  if (bytes.size() < header + count_bytes) return false;
  const std::uint64_t triangles = whole_number_in(bytes.substr(header, count_bytes), false);
  return bytes.size() == header + count_bytes + (bytes_a_triangle * triangles);
}

/// In lower case.
std::string first_word(std::string_view text) {
  line_reader lines(text);
  const std::string_view line = next_uncommented(lines);
  return lower_case(line.substr(0, line.find_first_of(" \t")));
}

void read_optional(std::string_view bytes, const char* name, mesh_draft& mesh) {
  readers_for(name).mesh(
      bytes, lower_case(name).c_str(),
      {std::bind_front(&mesh_draft::add_corner, &mesh), std::bind_front(&mesh_draft::add_face, &mesh)});
}

void read_ply(std::string_view bytes, mesh_draft& mesh) {
  require_whole_ply(bytes);
  read_optional(bytes, "PLY", mesh);
}

std::string without_blank_lines(std::string_view text) {
  std::string kept;
  for (line_reader lines(text); lines.next();) {
    if (const std::string_view line = trimmed(lines.line()); !line.empty()) (kept += line) += '\n';
  }
  return kept;
}

void read_text_stl(std::string_view text, mesh_draft& mesh) {
  const std::string lower = lower_case(trimmed(text));
  if (lower.find("endsolid", lower.rfind('\n') + 1) == std::string::npos)
    fail("the STL does not end with endsolid, so it was cut short");
  read_optional(lower + '\n', "STL", mesh);
}

void read_any_mesh(std::string bytes, std::string_view extension, mesh_draft& mesh) {
  const std::string_view start = std::string_view(bytes).substr(0, 1000);
  if (starts_with_any_case(start, "# vtk") || start.find("<VTKFile") != std::string_view::npos)
    fail("this is VTK, which is not read; export its surface as PLY, STL, OBJ or OFF");
  if (start.starts_with("glTF") || start.starts_with("$MeshFormat") || start.starts_with("Kaydara FBX"))
    fail("this is glTF, Gmsh or FBX, which are not read; export it as PLY, STL, OBJ or OFF");
  if (is_binary_stl(bytes)) return read_optional(bytes, "STL", mesh);
  if (starts_with_any_case(start, "ply") && start.find("format binary") != std::string_view::npos)
    return read_ply(bytes, mesh);
  if (extension == ".stl" && start.find('\0') != std::string_view::npos &&
      start.find(std::string_view("o\0l\0i\0d", 7)) == std::string_view::npos)
    fail("the binary STL is not as long as its header says, so it may have been cut short");

  const std::string text = decode_text(std::move(bytes));
  const std::string word = first_word(text);
  if (word == "ply") return read_ply(without_blank_lines(text), mesh);
  if (word.starts_with("solid")) return read_text_stl(text, mesh);
  word.substr(0, 8).find("off") != std::string::npos ? read_off(text, mesh) : read_wavefront(text, mesh);
}

space<int> mesh_from(std::string bytes, std::string_view extension, topologies::across shared,
                     const std::string& name) {
  mesh_draft mesh(bytes.size());
  read_any_mesh(std::move(bytes), extension, mesh);
  return std::move(mesh).finish(shared, name);
}

}  // namespace
}  // namespace detail

space<int> topologies::read_mesh(const std::filesystem::path& file, across shared) {
  return detail::naming_errors(file.string(), [&] {
    return detail::mesh_from(detail::read_bytes(file), detail::extension_of(file), shared, "mesh:" + file.string());
  });
}

space<int> topologies::read_mesh(std::istream& in, across shared) {
  return detail::mesh_from(detail::read_bytes(in), "", shared, {});
}

}  // namespace topolife
