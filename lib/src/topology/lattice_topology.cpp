// Derives a lattice's neighbours-of function, and all else that it offers, from its description.
#include <topolife/detail/topology_data.hpp>

#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <set>

namespace topolife::detail {
namespace {

class lattice_numbering final : public numbering {
 public:
  explicit lattice_numbering(const any_region& extent) : extent_(extent), cells_(index_in(extent, extent.max) + 1) {}

  std::size_t cells() const override { return cells_; }
  std::size_t slots() const override { return cells_; }
  const link_table* links() const override { return nullptr; }
  any_cell cell_at(std::size_t slot) const override { return point_at(extent_, slot); }
  std::optional<std::size_t> slot_of(const any_cell& cell) const override {
    if (!is_inside(extent_, cell.coordinates())) return std::nullopt;
    return index_in(extent_, cell.coordinates());
  }

 private:
  any_region extent_;
  std::size_t cells_;
};

class lattice_links {
 public:
  lattice_links(lattice grid, std::shared_ptr<topology_cache> cache)
      : grid_(std::move(grid)),
        cache_(std::move(cache)),
        is_uniform_(is_plain(grid_) && grid_.stencil().classes() == 1) {}

  const lattice& grid() const { return grid_; }

  /// The weights are wanted only if `weights` is not null.
  void neighbours(const any_cell& cell, std::vector<any_cell>& out, std::vector<double>* weights,
                  bool is_backward = false) const {
    const any_point p(cell.coordinates());
    start(out, weights);
    const std::vector<any_point>& around = offsets(p);
    const std::span<const double> own = weights != nullptr ? weights_at(p) : std::span<const double>();
    for (std::size_t place = 0; place < around.size(); ++place) {
      const std::optional<any_point> found = grid_.resolve(is_backward ? p - around[place] : p + around[place]);
      if (!found) continue;
      out.emplace_back(*found);
      if (weights != nullptr) weights->push_back(own[place]);
    }
  }

  void readers(const any_cell& cell, std::vector<any_cell>& out, std::vector<double>* weights) const {
    if (is_uniform_) return neighbours(cell, out, weights, true);
    const any_point p(cell.coordinates());
    start(out, weights);
    for (const any_point& reader : possible_readers(p)) {
      const std::vector<any_point>& around = offsets(reader);
      for (std::size_t place = 0; place < around.size(); ++place) {
        if (grid_.resolve(reader + around[place]) != p) continue;
        out.emplace_back(reader);
        if (weights != nullptr) weights->push_back(weights_at(reader)[place]);
      }
    }
  }

 private:
  static void start(std::vector<any_cell>& out, std::vector<double>* weights) {
    out.clear();
    if (weights != nullptr) weights->clear();
  }

  const std::vector<any_point>& offsets(const any_point& cell) const { return cache_->offsets(grid_, cell); }
  std::span<const double> weights_at(const any_point& cell) const {
    return grid_.stencil().weights_of_class(grid_.stencil().class_of(cell));
  }

  /// A twist can mirror or turn an offset, so every cell within reach is a candidate.
  std::set<any_point> possible_readers(const any_point& p) const {
    any_region around{p, p};
    for (std::size_t number = 0; number < p.size(); ++number) {
      const bool turns = grid_.axes()[number].ends == gluing::folded;
      const coordinate reach = std::max(grid_.stencil().reach(number), turns ? grid_.stencil().reach(1 - number) : 0);
      around.min[number] -= reach;
      around.max[number] += reach;
    }
    std::set<any_point> found;
    for_each_point(around, [&](const any_point& near) {
      if (const std::optional<any_point> cell = grid_.resolve(near)) found.insert(*cell);
    });
    return found;
  }

  lattice grid_;
  std::shared_ptr<topology_cache> cache_;
  bool is_uniform_;
};

/// The origin if that is a cell, and otherwise the first cell along each axis that misses it.
any_point first_cell(const lattice& grid) {
  const any_point zero = any_point::filled(grid.dimensions());
  auto [first, last] = with_whole_axes(grid, {zero, zero});
  for (std::size_t number = 0; number < first.size(); ++number) {
    if (first[number] < 0 && last[number] >= 0) first[number] = 0;
  }
  return first;
}

}  // namespace

const std::vector<any_point>& offsets_at(const topology_data& topology, std::span<const coordinate> cell) {
  return topology.cache->offsets(topology.require_lattice("looking in a direction"), cell);
}

topology_data lattice_topology(const lattice& description) {
  topology_data data;
  const auto links = std::make_shared<const lattice_links>(description, data.cache);
  data.lattice = description;
  data.origin = any_cell(first_cell(description));
  data.cell = &cell_access::type(*data.origin);
  data.neighbours = [links](const any_cell& cell, std::vector<any_cell>& out) {
    links->neighbours(cell, out, nullptr);
  };
  data.readers = [links](const any_cell& cell, std::vector<any_cell>& out) { links->readers(cell, out, nullptr); };
  if (description.stencil().has_weights()) {
    data.weighted_neighbours = [links](const any_cell& cell, std::vector<any_cell>& out, std::vector<double>& weights) {
      links->neighbours(cell, out, &weights);
    };
    data.weighted_readers = [links](const any_cell& cell, std::vector<any_cell>& out, std::vector<double>& weights) {
      links->readers(cell, out, &weights);
    };
  }
  data.membership = [links](const any_cell& cell) { return links->grid().contains(cell.coordinates()); };
  data.resolve = [links](const any_cell& beyond) -> std::optional<any_cell> {
    const std::optional<any_point> found = links->grid().resolve(beyond.get<any_point>());
    return found ? std::optional(any_cell(*found)) : std::nullopt;
  };
  if (description.dimensions() == 2) {
    data.outline = [links](const any_cell& cell) { return links->grid().stencil().outline(cell.get<point<2>>()); };
  }
  if (const auto extent = description.extent()) data.numbering = std::make_shared<const lattice_numbering>(*extent);
  return data;
}

}  // namespace topolife::detail
