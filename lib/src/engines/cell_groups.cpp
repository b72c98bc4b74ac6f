#include "engines/cell_groups.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <limits>
#include <map>

namespace topolife::detail {
namespace {

constexpr std::size_t shortest_run = 12;

class grouper {
 public:
  explicit grouper(const topology_data& topology) : topology_(topology), numbers_(*topology.numbering) {}

  cell_groups run() && {
    if (numbers_.slots() > std::numeric_limits<std::uint32_t>::max()) {
      fail<limit_error>("a rule that has to be called for each cell is limited to 2^32 - 1 cells");
    }
    if (const link_table* const links = numbers_.links()) {
      links->for_each_run([&](std::size_t first, std::size_t count, link_table::kind kind) {
        if (kind == link_table::vacant) return;
        steps_.assign(links->steps(kind).begin(), links->steps(kind).end());
        kind_ = {steps_.size()};
        add(first, count);
      });
    } else {
      add_lattice(*topology_.lattice);
    }
    return std::move(groups_);
  }

 private:
  void add_lattice(const lattice& grid) {
    const any_region extent = *grid.extent();
    any_region interior = extent;
    for (std::size_t axis = 0; axis < grid.dimensions(); ++axis) {
      interior.min[axis] += grid.stencil().reach(axis);
      interior.max[axis] -= grid.stencil().reach(axis);
    }
    for_each_row(extent, [&](any_point cell) {
      while (cell[0] <= extent.max[0]) {
        // Away from the ends of a row, its cells are all alike, unless a twisted seam is within their reach.
        const bool starts_run = cell[0] == interior.min[0] && length_along(interior, 0) > 0 &&
                                grid.stencil().classes() == 1 && (is_plain(grid) || is_inside(interior, cell));
        const coordinate count = starts_run ? length_along(interior, 0) : 1;
        look_around(grid, extent, cell);
        add(index_in(extent, cell), static_cast<std::size_t>(count));
        cell[0] += count;
      }
    });
  }

  void look_around(const lattice& grid, const any_region& extent, const any_point& cell) {
    const std::vector<any_point>& offsets = offsets_at(topology_, cell);
    const std::size_t slot = index_in(extent, cell);
    steps_.clear();
    kind_ = {grid.stencil().class_of(cell)};
    for (std::size_t direction = 0; direction < offsets.size(); ++direction) {
      if (const std::optional<any_point> neighbour = grid.resolve(cell + offsets[direction])) {
        steps_.push_back(static_cast<std::ptrdiff_t>(index_in(extent, *neighbour) - slot));
      } else {
        kind_.push_back(direction);
      }
    }
  }

  /// The cells all have `steps_` and `kind_`.
  void add(std::size_t first, std::size_t count) {
    heed_interruption(steps_.size() + 1);
    if (count >= shortest_run) {
      if (groups_.step_lists.empty() || groups_.step_lists.back() != steps_) groups_.step_lists.push_back(steps_);
      groups_.runs.push_back({numbers_.cell_at(first), first, count, &groups_.step_lists.back()});
      return;
    }
    const auto [entry, is_new] = batch_of_kind_.try_emplace(kind_, groups_.batches.size());
    if (is_new) groups_.batches.push_back({numbers_.cell_at(first), steps_.size()});
    cell_groups::batch& batch = groups_.batches[entry->second];
    for (std::size_t slot = first; slot < first + count; ++slot) {
      batch.slots.push_back(static_cast<std::uint32_t>(slot));
      for (const std::ptrdiff_t step : steps_)
        batch.links.push_back(static_cast<std::uint32_t>(slot + static_cast<std::size_t>(step)));
    }
  }

  const topology_data& topology_;
  const numbering& numbers_;
  cell_groups groups_;
  std::vector<std::ptrdiff_t> steps_;
  /// What tells one batch from another: the degree; or on a lattice, the class and the directions that are missing.
  std::vector<std::size_t> kind_;
  std::map<std::vector<std::size_t>, std::size_t> batch_of_kind_;
};

}  // namespace

std::shared_ptr<const cell_groups> cell_groups_of(const topology_data& topology) {
  return topology.cache->get<const cell_groups>(
      [&] { return std::make_shared<const cell_groups>(grouper(topology).run()); });
}

}  // namespace topolife::detail
