#include "polygons.hpp"

#include "base/cells/disjoint_sets.hpp"
#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"

#include <algorithm>
#include <ranges>

namespace topolife {
namespace detail {
namespace {

struct tiles {
  std::shared_ptr<const number_lists> neighbours;
  std::function<polygon(int, std::span<const int>)> draw;
  std::string label;

  std::span<const int> operator()(int cell) const { return (*neighbours)[cell]; }
  auto cells() const { return std::views::iota(0, static_cast<int>(neighbours->size())); }
  polygon outline(int cell) const { return draw(cell, (*this)(cell)); }
  std::string name() const { return label; }
};

/// An edge, as its two ends in order; or a corner, as itself twice.
using joint = std::pair<int, int>;

number_lists touching_faces(const std::vector<std::vector<int>>& faces, topologies::across shared) {
  budgeted_vector<std::pair<joint, int>> joints("the links between faces");
  for (std::size_t face = 0; face < faces.size(); ++face) {
    heed_interruption();
    int previous = faces[face].back();
    for (const int corner : faces[face]) {
      if (shared == topologies::across::corners) {
        joints.emplace_back(joint{corner, corner}, face);
      } else if (corner != previous) {
        joints.emplace_back(std::minmax(corner, previous), face);
      }
      previous = corner;
    }
  }
  std::ranges::sort(joints);

  budgeted_vector<std::pair<int, int>> pairs("the links between faces");
  for (std::size_t first = 0; first < joints.size(); ++first) {
    heed_interruption();
    for (std::size_t other = first + 1; other < joints.size() && joints[other].first == joints[first].first; ++other) {
      if (joints[other].second == joints[first].second) continue;
      pairs.emplace_back(joints[first].second, joints[other].second);
    }
  }
  joints.release();
  return number_lists(faces.size(), pairs, true).without_repeats();
}

}  // namespace

space<int> numbered_tiles(number_lists neighbours, std::function<polygon(int, std::span<const int>)> outline,
                          std::string name) {
  return tiles{std::make_shared<const number_lists>(std::move(neighbours)), std::move(outline), std::move(name)};
}

std::vector<std::vector<int>> joined_to(std::size_t first, std::vector<std::vector<int>> faces) {
  const number_lists neighbours = touching_faces(faces, topologies::across::edges);
  disjoint_sets patches(faces.size());
  for (std::size_t face = 0; face < faces.size(); ++face) {
    for (const int other : neighbours[static_cast<int>(face)]) patches.join(face, static_cast<std::size_t>(other));
  }
  for (std::size_t face = 0; face < faces.size(); ++face) {
    if (patches.root_of(face) != patches.root_of(first)) faces[face].clear();
  }
  std::erase(faces, std::vector<int>{});
  return faces;
}

space<int> faces_topology(std::vector<vertex> vertices, std::vector<std::vector<int>> faces, topologies::across shared,
                          const std::string& name) {
  auto bytes = static_cast<double>(vertices.size() * sizeof(vertex));
  for (const std::vector<int>& face : faces) bytes += bytes_of_face(face.size());
  const auto memory = std::make_shared<const reservation>(bytes, "the mesh");
  number_lists neighbours = touching_faces(faces, shared);
  auto outline = [memory, vertices = std::move(vertices), faces = std::move(faces)](int face,
                                                                                    std::span<const int> /*around*/) {
    polygon corners;
    for (const int corner : faces[static_cast<std::size_t>(face)])
      corners.push_back(vertices[static_cast<std::size_t>(corner)]);
    return corners;
  };
  const bool needs_prefix = shared == topologies::across::corners && !name.empty();
  return numbered_tiles(std::move(neighbours), std::move(outline), needs_prefix ? "corners " + name : name);
}

}  // namespace detail

space<int> topologies::mesh(std::vector<vertex> vertices, std::vector<std::vector<int>> faces, across shared) {
  for (std::size_t face = 0; face < faces.size(); ++face) {
    if (faces[face].size() < 3)
      detail::fail("face ", face, " has ", faces[face].size(), " corners, but needs at least 3");
    for (const int corner : faces[face]) {
      if (corner >= 0 && corner < std::ssize(vertices)) continue;
      detail::fail("face ", face, " has the corner ", corner, ", but the vertices run from 0 to ",
                   std::ssize(vertices) - 1);
    }
  }
  return detail::faces_topology(std::move(vertices), std::move(faces), shared, {});
}

}  // namespace topolife
