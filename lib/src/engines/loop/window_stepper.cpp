#include "engines/loop/window_stepper.hpp"

#include "rule/looking.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

/// For each class of cell, the entries of a `direction_table`. They are kept with the topology.
struct directions_by_class {
  direction_table table;
  std::vector<std::vector<std::int16_t>> entries{};

  explicit directions_by_class(const topology_data& topology) {
    const stencil& shape = topology.lattice->stencil();
    const std::optional<coordinate> reach = reach_of_directions(topology);
    if (!reach) return;
    table = {.dimensions = topology.lattice->dimensions(), .reach = static_cast<std::uint64_t>(*reach)};
    entries.resize(shape.classes());
    for_each_point(box_of_size(period_of(shape, table.dimensions)), [&](const any_point& cell) {
      std::vector<std::int16_t>& own = entries[shape.class_of(cell)];
      if (own.empty()) own = directions_from(topology, cell, *reach);
    });
  }
};

void cell_window::reshape(const cuboid& box) {
  box_ = box;
  const std::size_t bytes = (box.size() * size_of_state_) + row_summer::bytes_read_beyond;
  if (bytes > states_.size()) states_.resize(bytes);
}

bool window_stepper::suits(const lattice& grid) { return patch_grid::suits(grid) && grid.stencil().period(0) == 1; }

window_stepper::window_stepper(const bound_rule& rule)
    : rule_(rule),
      topology_(*rule.topology()),
      shape_(topology_.lattice->stencil()),
      grid_(*topology_.lattice),
      directions_(topology_.cache->get<const directions_by_class>(
          [this] { return std::make_shared<const directions_by_class>(topology_); })),
      timer_(rule) {
  if (row_summer::suits(rule)) summer_.emplace(rule);
}

void window_stepper::step(const cell_window& now, const cuboid& wanted, const cuboid& target, any_state* next,
                          std::int64_t generation) {
  const std::size_t size = rule_.type().size;
  const bool rows_differ = do_rows_differ();
  any_cell first = grid_.to_point(wanted.min);
  cell_row row = first_row(now, first);
  const any_state* const states = now.all().data();
  const std::size_t width = wanted.length(0);
  wanted.for_each_row([&](triple start) {
    const std::size_t place = now.box().index_of(start);
    any_state* const results = next + (target.index_of(start) * size);
    for (std::size_t done = 0; done < width; done += longest_row, start[0] += coordinate{longest_row}) {
      row.length = std::min(longest_row, width - done);
      if (rows_differ) {
        first = grid_.to_point(start);
        if (shape_.classes() > 1) link_row(row, now.box(), first);
        if (rule_.data().is_timed) timer_.give_moment_to_run(row, generation);
      }
      row.start = static_cast<array_link>(place + done);
      row.selves = states + (row.start * size);
      row.next = results + (done * size);
      if (summer_) row.sums = summer_->sums(row.selves, first.coordinates(), row.length);
      rule_.next(row);
    }
  });
}

/// Where all rows are alike they are joined into one, since short rows cost more. The cells of the rim between them
/// then read those at the far side, but all of these are background.
void window_stepper::step_inside(const cell_window& now, cell_window& next, std::int64_t generation) {
  const cuboid& box = now.box();
  const cuboid inside = grid_.grown(box, -1);
  if (do_rows_differ() || summer_) return step(now, inside, box, next.data(), generation);
  const std::size_t size = rule_.type().size;
  const any_cell first = grid_.to_point(inside.min);
  cell_row row = first_row(now, first);
  const std::size_t end = box.index_of(inside.max) + 1;
  for (std::size_t start = box.index_of(inside.min); start < end; start += row.length) {
    row.length = std::min(longest_row, end - start);
    row.start = static_cast<array_link>(start);
    row.selves = now.all().data() + (start * size);
    row.next = next.data() + (start * size);
    rule_.next(row);
  }
}

bool window_stepper::do_rows_differ() const {
  return shape_.classes() > 1 || rule_.data().is_timed || rule_.tells_cells_apart();
}

cell_row window_stepper::first_row(const cell_window& now, const any_cell& first) {
  cell_row row{{.topology = &topology_,
                .is_run = true,
                .links_are_repeated = topology_.repeats_stand_for_weights,
                .cell = &first,
                .directions = directions_->table},
               now.all().data()};
  if (rule_.hides_states()) {
    looks_.resize(now.all().size());
    show_states(rule_, now.all(), looks_.data());
    row.looks = looks_.data();
  }
  link_row(row, now.box(), first);
  if (summer_)
    summer_->set_strides(std::array<std::size_t, 3>{1, now.box().length(0), now.box().length(0) * now.box().length(1)});
  return row;
}

void window_stepper::link_row(cell_row& row, const cuboid& window, const any_cell& cell) {
  if (summer_) return;
  const std::size_t own_class = shape_.class_of(cell.coordinates());
  links_.clear();
  const std::size_t middle = window.index_of({});
  for (const any_point& offset : offsets_at(topology_, cell.coordinates()))
    links_.push_back(static_cast<array_link>(window.index_of(patch_grid::to_triple(offset)) - middle));
  row.links = links_.data();
  row.degree = links_.size();
  row.weights = shape_.has_weights() ? shape_.weights_of_class(own_class).data() : nullptr;
  if (!directions_->entries.empty()) row.directions.places = directions_->entries[own_class].data();
}

}  // namespace topolife::detail
