#pragma once

#include <topolife/detail/hash_index.hpp>

#include "base/text/text.hpp"
#include "polygons.hpp"

// What the readers of meshes share.
namespace topolife::detail {

/// A mesh as it is read. Exporters repeat a vertex along a texture's seams, or for every face, and the copies may
/// differ by rounding. Either would cut the surface, so they are made one.
class mesh_draft {
 public:
  /// For a file of so many bytes.
  explicit mesh_draft(std::size_t bytes) : bytes_(static_cast<double>(bytes)) {}

  void add_corner(const vertex& place);
  std::int64_t corner_count() const { return std::ssize(vertex_of_corner_); }

  /// By their numbers, from 0 in the order in which they were added.
  void add_face(std::vector<int> corners);
  std::size_t face_count() const { return faces_.size(); }

  space<int> finish(topologies::across shared, const std::string& name) &&;

 private:
  static constexpr const char* purpose = "the mesh";

  void close_seams();

  double bytes_;  // Of the file, the vertices and the faces.
  reservation memory_;
  std::vector<vertex> vertices_;
  hash_index index_{purpose};
  budgeted_vector<int> vertex_of_corner_{purpose};
  std::vector<std::vector<int>> faces_;
};

void read_wavefront(std::string_view text, mesh_draft& mesh);
void read_off(std::string_view text, mesh_draft& mesh);
void read_ply(std::string_view bytes, mesh_draft& mesh);
void read_text_stl(std::string_view text, mesh_draft& mesh);
void read_binary_stl(std::string_view bytes, mesh_draft& mesh);

/// It has no marker, but its length follows from the count of triangles in its header.
bool is_binary_stl(std::string_view bytes);
/// Whatever its length: it has a NUL in its header, as no text has, and is called STL by its first word or its
/// extension.
bool is_damaged_binary_stl(std::string_view bytes, std::string_view extension);

}  // namespace topolife::detail
