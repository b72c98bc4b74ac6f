#include "meshes/mesh_draft.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace topolife::detail {
namespace {

double distance_between(const vertex& a, const vertex& b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

/// The edges that only one face has.
budgeted_vector<std::pair<int, int>> open_edges(const std::vector<std::vector<int>>& faces) {
  budgeted_vector<std::pair<int, int>> edges("the mesh");
  for (const std::vector<int>& face : faces) {
    for (int previous = face.back(); const int corner : face) {
      if (corner != previous) edges.emplace_back(std::min(corner, previous), std::max(corner, previous));
      previous = corner;
    }
  }
  std::ranges::sort(edges);
  budgeted_vector<std::pair<int, int>> open("the mesh");
  for (std::size_t k = 0; k < edges.size(); ++k) {
    if ((k == 0 || edges[k - 1] != edges[k]) && (k + 1 == edges.size() || edges[k + 1] != edges[k]))
      open.push_back(edges[k]);
  }
  return open;
}

}  // namespace

void mesh_draft::add_corner(const vertex& place) {
  constexpr double furthest = 1e150;
  if (!(std::abs(place.x) + std::abs(place.y) + std::abs(place.z) < furthest))
    fail("vertex ", corner_count() + 1, " is not a finite point");
  const auto is_wanted = [&](std::size_t known) { return vertices_[known] == place; };
  const hash_index::number number =
      index_.find_or_add(hash_index::shorten(cell_hash(std::array{place.x, place.y, place.z})), is_wanted, [&] {
        memory_.grow_to(bytes_ += 2 * sizeof(vertex), purpose);
        vertices_.push_back(place);
      });
  vertex_of_corner_.push_back(static_cast<int>(number));
}

void mesh_draft::add_face(std::vector<int> corners) {
  if (corners.size() < 3)
    fail("face ", faces_.size() + 1, " has ", counted(std::ssize(corners), "corner"), ", but needs at least three");
  for (int& corner : corners) corner = vertex_of_corner_.at(static_cast<std::size_t>(corner));
  memory_.grow_to(bytes_ += bytes_of_face(corners.size()), purpose);
  faces_.push_back(std::move(corners));
}

/// Only the vertices of open edges are looked at, so a surface that is already whole is never changed. Two are one if
/// they agree to five figures, and are far nearer than such edges are long.
void mesh_draft::close_seams() {
  const budgeted_vector<std::pair<int, int>> open = open_edges(faces_);
  if (open.empty()) return;
  const auto at = [this](int number) -> const vertex& { return vertices_[static_cast<std::size_t>(number)]; };
  budgeted_vector<double> lengths(purpose);
  budgeted_vector<std::pair<double, int>> loose(
      purpose);  // Each with its place along a line that no mesh is square to.
  double scale = 0;
  for (const auto& [one, other] : open) {
    lengths.push_back(distance_between(at(one), at(other)));
    for (const int end : {one, other}) {
      loose.emplace_back((0.4871 * at(end).x) + (0.5903 * at(end).y) + (0.6347 * at(end).z), end);
      scale = std::max(scale, distance_between(at(end), {}));
    }
  }
  std::ranges::sort(lengths);
  std::ranges::sort(loose);
  const double near = std::min(1e-5 * scale, 1e-2 * lengths[lengths.size() * 3 / 4]);

  budgeted_vector<int> merged_into(purpose, vertices_.size());
  std::iota(merged_into.begin(), merged_into.end(), 0);
  budgeted_vector<std::pair<double, int>> kept(purpose);
  for (const auto& [along, number] : loose) {
    auto other = kept.rbegin();
    while (other != kept.rend() && other->first >= along - near &&
           distance_between(at(other->second), at(number)) > near)
      ++other;
    if (other != kept.rend() && other->first >= along - near) {
      merged_into[static_cast<std::size_t>(number)] = other->second;
    } else {
      kept.emplace_back(along, number);
    }
  }
  for (std::vector<int>& face : faces_) {
    for (int& corner : face) corner = merged_into[static_cast<std::size_t>(corner)];
  }
}

space<int> mesh_draft::finish(topologies::across shared, const std::string& name) && {
  if (faces_.empty())
    fail("there are no faces in it. The formats of a mesh are OBJ, with lines such as \"f 1 2 3\", PLY, STL and OFF");
  index_.clear();
  vertex_of_corner_.release();
  close_seams();
  memory_ = {};
  return faces_topology(std::move(vertices_), std::move(faces_), shared, name);
}

}  // namespace topolife::detail
