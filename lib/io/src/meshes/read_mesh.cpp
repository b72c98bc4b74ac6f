// The table of formats. A file's own marker decides first, and then its extension. What has neither is Wavefront OBJ.
#include "bytes/fields.hpp"
#include "bytes/input.hpp"
#include "meshes/mesh_draft.hpp"

#include <topolife/io/shape_files.hpp>

#include <array>

namespace topolife {
namespace detail {
namespace {

/// In lower case.
std::string first_word(std::string_view text) {
  line_reader lines(text);
  const std::string_view line = next_uncommented(lines);
  return lower_case(line.substr(0, line.find_first_of(" \t")));
}

bool has_near_start(std::string_view bytes, std::string_view part) {
  constexpr std::size_t near = 1000;
  return bytes.substr(0, near).find(part) != std::string_view::npos;
}

bool is_vtk(std::string_view bytes) {
  return starts_with_any_case(bytes, "# vtk") || has_near_start(bytes, "<VTKFile");
}
bool is_gltf(std::string_view bytes) { return bytes.starts_with("glTF"); }
bool is_gmsh(std::string_view bytes) { return bytes.starts_with("$MeshFormat"); }
bool is_fbx(std::string_view bytes) { return bytes.starts_with("Kaydara FBX"); }

bool is_binary_ply(std::string_view bytes) {
  const auto first_line_with = [bytes](std::string_view start) {
    return std::min(bytes.find(concat('\n', start)), bytes.find(concat('\r', start)));
  };
  return starts_with_any_case(bytes, "ply") && first_line_with("format binary") < first_line_with("end_header");
}

bool is_text_stl(std::string_view text) { return first_word(text).starts_with("solid"); }
bool is_text_ply(std::string_view text) { return first_word(text) == "ply"; }
bool is_off(std::string_view text) { return first_word(text).substr(0, 8).find("off") != std::string::npos; }

enum class mesh_content : std::uint8_t { bytes, text };

struct mesh_file_format {
  std::string_view name;
  /// With spaces between.
  std::string_view extensions;
  /// What the next two are given.
  mesh_content content;
  bool (*has_marker)(std::string_view);
  /// Null if the format is refused.
  void (*read)(std::string_view, mesh_draft&) = nullptr;
};

constexpr auto mesh_file_formats = std::to_array<mesh_file_format>({
    {"VTK", ".vtk .vtp .vtu", mesh_content::bytes, is_vtk},
    {"glTF", ".glb .gltf", mesh_content::bytes, is_gltf},
    {"Gmsh", ".msh", mesh_content::bytes, is_gmsh},
    {"FBX", ".fbx", mesh_content::bytes, is_fbx},
    {"PLY", "", mesh_content::bytes, is_binary_ply, read_ply},
    {"STL", "", mesh_content::bytes, is_binary_stl, read_binary_stl},
    {"PLY", ".ply", mesh_content::text, is_text_ply, read_ply},
    {"STL", ".stl", mesh_content::text, is_text_stl, read_text_stl},
    {"OFF", ".off", mesh_content::text, is_off, read_off},
});

void read_any_mesh(std::string bytes, std::string_view extension, mesh_draft& mesh) {
  const auto marked = [&bytes](mesh_content content) {
    return std::ranges::find_if(mesh_file_formats, [&](const mesh_file_format& format) {
      return format.content == content && format.has_marker(bytes);
    });
  };
  const auto is_named = [extension](const mesh_file_format& format) {
    return std::ranges::count(words_of(format.extensions), extension) != 0;
  };
  const auto* format = marked(mesh_content::bytes);
  if (format == mesh_file_formats.end()) {
    if (is_damaged_binary_stl(bytes, extension)) return read_binary_stl(bytes, mesh);
    bytes = decode_text(std::move(bytes));
    format = marked(mesh_content::text);
  }
  if (format == mesh_file_formats.end()) format = std::ranges::find_if(mesh_file_formats, is_named);
  if (format == mesh_file_formats.end()) return read_wavefront(bytes, mesh);
  if (format->read == nullptr)
    fail("this is ", format->name, ", which is not read; export its surface as PLY, STL, OBJ or OFF");
  format->read(bytes, mesh);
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
