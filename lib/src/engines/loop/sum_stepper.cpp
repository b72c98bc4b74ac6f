// Steps a bounded lattice by `stencil_sums`. The cells are copied into a box that is larger by the stencil's reach, and
// what lies round them is filled in by the gluing. Past an open edge it is zero, which adds nothing to a sum.
#include "base/threads/interruption.hpp"
#include "base/threads/parallel.hpp"
#include "engines/loop/array_stepper.hpp"
#include "engines/loop/runners.hpp"
#include "engines/loop/stencil_sums.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {

namespace {

any_region padded_box(const lattice& grid) {
  any_region box = *grid.extent();
  for (std::size_t axis = 0; axis < grid.dimensions(); ++axis) {
    box.min[axis] -= grid.stencil().reach(axis);
    box.max[axis] += grid.stencil().reach(axis);
  }
  return box;
}

/// Where each point of that box comes from in the world's array. It is kept with the topology.
class padding {
 public:
  explicit padding(const topology_data& topology) {
    const lattice& grid = *topology.lattice;
    const any_region extent = *grid.extent();
    const std::shared_ptr<const array_layout> places = array_layout::of(topology);
    const any_region box = padded_box(grid);
    for_each_row(box, [&](any_point place) {
      heed_interruption(static_cast<std::size_t>(length_along(box, 0)));
      while (place[0] <= box.max[0]) {
        const coordinate count = is_inside(extent, place) ? length_along(extent, 0) : 1;
        if (const std::optional<any_point> cell = grid.resolve(place))
          add({places->index_of(index_in(extent, *cell)), index_in(box, place), static_cast<std::size_t>(count)});
        place[0] += count;
      }
    });
  }

  void fill(const state_array& cells, any_state* padded) const {
    const std::size_t size = cells.type().size;
    for (const auto& [from, to, count] : copies_) copy_state(cells.data(from), padded + (to * size), count * size);
  }

 private:
  struct copy {
    std::size_t from;
    std::size_t to;
    std::size_t count;
  };

  void add(const copy& next) {
    copy* const last = copies_.empty() ? nullptr : &copies_.back();
    if (last != nullptr && last->from + last->count == next.from && last->to + last->count == next.to) {
      last->count += next.count;
    } else {
      copies_.push_back(next);
    }
  }

  budgeted_vector<copy> copies_{"the cells beyond the seams"};
};

class sum_stepper final : public array_stepper {
 public:
  sum_stepper(const bound_rule& rule, unsigned threads)
      : rule_(rule),
        topology_(*rule.topology()),
        extent_(*topology_.lattice->extent()),
        box_(padded_box(*topology_.lattice)),
        padding_(topology_.cache->get<const padding>([this] { return std::make_shared<const padding>(topology_); })),
        width_(static_cast<std::size_t>(length_along(extent_, 0))),
        pieces_a_row_(ceil_div(width_, longest_row)),
        pieces_(topology_.numbering->cells() / width_ * pieces_a_row_),
        padded_(plane::zeroed(
            ceil_div((static_cast<std::size_t>(volume(box_)) * rule.type().size) + row_summer::bytes_read_beyond,
                     sizeof(word)),
            0)) {
    std::vector<std::size_t> strides{1};
    while (strides.size() < box_.min.size())
      strides.push_back(strides.back() * static_cast<std::size_t>(length_along(box_, strides.size() - 1)));
    // Some tens of links take as long as a word of a plane does.
    const double links = topology_.cache->size_of_stencil(*topology_.lattice).neighbours;
    const auto words_each = static_cast<std::size_t>(static_cast<double>(std::min(width_, longest_row)) * links / 64);
    for (std::size_t left = shares_for(pieces_, words_each, threads); left > 0; --left)
      workers_.emplace_back(std::make_unique<worker>(rule))->summer.set_strides(strides);
  }

  void step(const state_array& now, state_array& next, std::int64_t generation) override {
    padding_->fill(now, reinterpret_cast<any_state*>(padded_.data()));
    run_shares(workers_.size(), [&](std::size_t share) {
      for (std::size_t piece = pieces_ * share / workers_.size(); piece < pieces_ * (share + 1) / workers_.size();
           ++piece)
        step_piece(*workers_[share], piece, next, generation);
    });
  }

 private:
  struct worker {
    explicit worker(const bound_rule& rule) : summer(rule), timer(rule) {}

    row_summer summer;
    row_timer timer;
  };

  void step_piece(worker& own, std::size_t piece, state_array& next, std::int64_t generation) const {
    const std::size_t x = piece % pieces_a_row_ * longest_row;
    const std::size_t slot = (piece / pieces_a_row_ * width_) + x;
    const any_cell first = point_at(extent_, slot);
    cell_row row{{.topology = &topology_, .length = std::min(longest_row, width_ - x), .is_run = true, .cell = &first}};
    row.selves =
        reinterpret_cast<const any_state*>(padded_.data()) + (index_in(box_, first.coordinates()) * next.type().size);
    row.next = next.data(next.places().index_of(slot));
    row.sums = own.summer.sums(row.selves, first.coordinates(), row.length);
    if (rule_.data().is_timed) own.timer.give_moment_to_run(row, generation);
    rule_.next(row);
  }

  const bound_rule& rule_;
  const topology_data& topology_;
  any_region extent_;
  any_region box_;
  std::shared_ptr<const padding> padding_;
  std::size_t width_;
  std::size_t pieces_a_row_;
  std::size_t pieces_;
  plane padded_;
  std::vector<std::unique_ptr<worker>> workers_;
};

}  // namespace

std::unique_ptr<array_stepper> stepper_by_sums(const bound_rule& rule, unsigned threads) {
  if (!row_summer::suits(rule)) return nullptr;
  // In many dimensions, the box can be far larger than the world.
  const topology_data& topology = *rule.topology();
  const double links = topology.cache->size_of_stencil(*topology.lattice).neighbours;
  if (volume(padded_box(*topology.lattice)) > static_cast<double>(topology.numbering->cells()) * links / 4)
    return nullptr;
  return std::make_unique<sum_stepper>(rule, threads);
}

}  // namespace topolife::detail
