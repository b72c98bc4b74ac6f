// Where cells lie in runs, the rule's own loop reads their neighbours in place. The other cells are taken in rows of
// equal degree, so that on a network with hubs the processor still knows how long each loop over neighbours will be.

#include "engines/cell_groups.hpp"

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "engines/cell_draws.hpp"
#include "rule/looking.hpp"
#include "topology/directions.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <limits>
#include <map>

namespace topolife::detail {

class grouper {
 public:
  explicit grouper(cell_groups& groups)
      : groups_(groups), topology_(groups.topology_), numbers_(*topology_.numbering), layout_(*groups.layout_) {}

  void run() && {
    if (const link_table* const links = numbers_.links()) {
      links->for_each_run([&](std::size_t first, std::size_t count, link_table::kind kind) {
        if (kind == link_table::vacant) return;
        steps_.assign(links->steps(kind).begin(), links->steps(kind).end());
        marks_ = {steps_.size()};
        add(first, count);
      });
    } else {
      add_lattice(*topology_.lattice);
    }
    for (std::size_t number = 0; number < groups_.kinds_.size(); ++number)
      add_batch(groups_.kinds_[number], groups_.batches_[number]);
  }

 private:
  void add_lattice(const lattice& grid) {
    const any_region extent = *grid.extent();
    any_region interior = extent;
    for (std::size_t axis = layout_.margin() > 0 ? 1 : 0; axis < grid.dimensions(); ++axis) {
      interior.min[axis] += grid.stencil().reach(axis);
      interior.max[axis] -= grid.stencil().reach(axis);
    }
    for_each_row(extent, [&](any_point cell) {
      while (cell[0] <= extent.max[0]) {
        // Away from the ends of a row, its cells are all alike, unless a twisted seam is within their reach.
        const bool starts_run = cell[0] == interior.min[0] && length_along(interior, 0) > 0 &&
                                grid.stencil().period(0) == 1 && (is_plain(grid) || is_inside(interior, cell));
        const coordinate count = starts_run ? length_along(interior, 0) : 1;
        look_around(grid, extent, cell, starts_run);
        add(index_in(extent, cell), static_cast<std::size_t>(count));
        cell[0] += count;
      }
    });
  }

  void look_around(const lattice& grid, const any_region& extent, const any_point& cell, bool starts_run) {
    const std::vector<any_point>& offsets = offsets_at(topology_, cell);
    const std::size_t here = layout_.index_of(index_in(extent, cell));
    steps_.clear();
    weights_.clear();
    marks_ = {grid.stencil().class_of(cell)};
    const std::span<const double> weights = grid.stencil().weights_of_class(marks_.front());
    for (std::size_t direction = 0; direction < offsets.size(); ++direction) {
      // A run's links go straight along x, into the margin if need be.
      const coordinate straight = starts_run ? offsets[direction][0] : 0;
      any_point reached = cell + offsets[direction];
      reached[0] -= straight;
      if (const std::optional<any_point> neighbour = grid.resolve(reached)) {
        const std::size_t there = layout_.index_of(index_in(extent, *neighbour)) + static_cast<std::size_t>(straight);
        steps_.push_back(static_cast<array_link>(there - here));
        if (!weights.empty()) weights_.push_back(weights[direction]);
      } else {
        marks_.push_back(direction);
      }
    }
  }

  array_link index_of(std::size_t slot) const { return static_cast<array_link>(layout_.index_of(slot)); }

  std::size_t number_of_kind(std::size_t slot) {
    const auto [entry, is_new] = kind_numbers_.try_emplace(marks_, groups_.kinds_.size());
    if (!is_new) return entry->second;
    cell_groups::kind& made =
        groups_.kinds_.emplace_back(cell_groups::kind{.degree = steps_.size(), .weights = weights_});
    groups_.batches_.emplace_back();
    if (topology_.lattice && groups_.table_.dimensions != 0)
      made.directions =
          directions_from(topology_, numbers_.cell_at(slot), static_cast<coordinate>(groups_.table_.reach));
    claim((made.directions.size() * sizeof(std::int16_t)) + (marks_.size() * sizeof(std::size_t)) +
          (weights_.size() * sizeof(double)));
    return entry->second;
  }

  /// The cells all have `steps_` and `marks_`.
  void add(std::size_t first, std::size_t count) {
    heed_interruption(steps_.size() + 1);
    const std::size_t number = number_of_kind(first);
    const array_link start = index_of(first);
    cell_groups::batch& batch = groups_.batches_[number];
    const double* const weights = topology_.weights_by_slot ? topology_.weights_by_slot->from(first).data() : nullptr;
    if (weights != nullptr && (layout_.is_by_degree() || count < array_layout::shortest_run))
      batch.weights.insert(batch.weights.end(), weights, weights + (count * steps_.size()));
    if (layout_.is_by_degree()) {
      for (std::size_t slot = first; slot < first + count; ++slot) {
        batch.places.push_back(index_of(slot));
        for (const array_link step : steps_) batch.links.push_back(index_of(static_cast<array_link>(slot + step)));
      }
      return;
    }
    if (count < array_layout::shortest_run) {
      for (array_link place = start; place < start + count; ++place) {
        batch.places.push_back(place);
        for (const array_link step : steps_) batch.links.push_back(place + step);
      }
      return;
    }

    auto& lists = groups_.links_of_runs_;
    if (lists.empty() || lists.back() != steps_) claim(lists.emplace_back(steps_).size() * sizeof(array_link));
    for (array_link done = 0; done < count; done += longest_row) {
      add_row({&groups_.kinds_[number], numbers_.cell_at(first + done), std::min(longest_row, count - done),
               lists.back().data(), true, start + done},
              weights != nullptr ? weights + (done * steps_.size()) : nullptr);
    }
  }

  void add_batch(const cell_groups::kind& cells, const cell_groups::batch& batch) {
    for (std::size_t done = 0; done < batch.places.size(); done += longest_row) {
      const array_link* const places = &batch.places[done];
      add_row({&cells, numbers_.cell_at(layout_.slot_at(*places)), std::min(longest_row, batch.places.size() - done),
               batch.links.data() + (done * cells.degree), false, *places, layout_.is_by_degree() ? nullptr : places},
              batch.weights.empty() ? nullptr : &batch.weights[done * cells.degree]);
    }
  }

  void add_row(cell_groups::row one, const double* weights) {
    one.weights = weights;
    if (groups_.is_listed(one)) one.listed_from = std::exchange(listed_, listed_ + one.length);
    groups_.rows_.push_back(one);
  }

  void claim(std::size_t bytes) {
    groups_.memory_.grow_to(claimed_ += static_cast<double>(bytes), cell_groups::purpose);
  }

  cell_groups& groups_;
  const topology_data& topology_;
  const numbering& numbers_;
  const array_layout& layout_;
  std::vector<array_link> steps_;
  std::vector<double> weights_;  // On a lattice.
  /// What tells one kind from another: the degree; or on a lattice, the class and the directions that are missing.
  std::vector<std::size_t> marks_;
  std::map<std::vector<std::size_t>, std::size_t> kind_numbers_;
  std::size_t listed_ = 0;
  double claimed_ = 0;
};

cell_groups::cell_groups(const topology_data& topology) : topology_(topology), layout_(array_layout::of(topology)) {
  if (layout_->size() > std::numeric_limits<array_link>::max())
    fail<limit_error>("a rule that has to be called for each cell is limited to 2^32 - 1 cells");
  if (const std::optional<coordinate> reach = reach_of_directions(topology))
    table_ = {.dimensions = dimensions_of(topology), .reach = static_cast<std::uint64_t>(*reach)};
  grouper(*this).run();
}

std::size_t cell_groups::slot_at(const row& one, std::size_t place) const {
  return layout_->slot_at(one.places != nullptr ? one.places[place] : one.start + place);
}

void cell_groups::describe(const row& one, row_shape& shape) const {
  shape.topology = &topology_;
  shape.length = one.length;
  shape.degree = one.cells->degree;
  shape.is_run = one.is_run;
  shape.start = one.start;
  shape.links = one.links;
  shape.weights = one.cells->weights.empty() ? one.weights : one.cells->weights.data();
  shape.weights_a_cell = one.weights != nullptr ? shape.degree : 0;
  shape.links_are_repeated = topology_.repeats_stand_for_weights;
  shape.cell = &one.first;
  shape.directions = table_;
  if (topology_.lattice) {
    shape.directions.places = one.cells->directions.empty() ? nullptr : one.cells->directions.data();
  } else if (const auto* const own = directions_.peek(); own != nullptr && !own->empty()) {
    shape.directions.entries_a_cell = own->size() / topology_.numbering->cells();
    shape.directions.places = own->data() + (one.listed_from * shape.directions.entries_a_cell);
  }
}

template <std::invocable<const any_cell&> Visitor>
void cell_groups::for_each_listed(const Visitor& visit) const {
  for (const row& one : rows_) {
    heed_interruption(one.length);
    for (std::size_t place = 0; is_listed(one) && place < one.length; ++place)
      visit(topology_.numbering->cell_at(slot_at(one, place)));
  }
}

std::span<const any_cell> cell_groups::listed_cells() const {
  return listed_cells_.get([this] {
    budgeted_vector<any_cell> cells("the cells that the rule is given");
    for_each_listed([&cells](const any_cell& cell) { cells.push_back(cell); });
    return cells;
  });
}

const cell_groups::listed_draws& cell_groups::draws() const {
  return draws_.get([this] {
    listed_draws found;
    draw_groups numbers(found.groups);
    for_each_listed([&](const any_cell& cell) { found.places.push_back(numbers.bit_of(place_in_draws(cell))); });
    return found;
  });
}

void cell_groups::find_directions() const {
  directions_.get([this] {
    budgeted_vector<std::int16_t> entries(purpose);
    if (table_.dimensions == 0) return entries;
    for_each_listed([&](const any_cell& cell) {
      const std::vector<std::int16_t> own = directions_from(topology_, cell, static_cast<coordinate>(table_.reach));
      entries.insert(entries.end(), own.begin(), own.end());
    });
    return entries;
  });
}

std::shared_ptr<const cell_groups> cell_groups_of(const topology_data& topology) {
  return topology.cache->get<const cell_groups>([&] { return std::make_shared<const cell_groups>(topology); });
}

}  // namespace topolife::detail
