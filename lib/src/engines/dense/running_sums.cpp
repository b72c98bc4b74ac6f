// Counts a wide stencil with integers rather than a circuit; sum_taps.hpp has the idea. The grid is padded on every
// side with the cells that its gluing puts there, and the sums of only those slabs that the stencil spans are kept, in
// a ring.
#include "engines/dense/running_sums.hpp"

#include "base/threads/interruption.hpp"
#include "base/threads/parallel.hpp"
#include "engines/dense/sum_taps.hpp"
#include "layouts/bit_runs.hpp"
#include "rule/count_table.hpp"
#include "topology/geometry.hpp"
#include "topology/gluing.hpp"

namespace topolife::detail {
namespace {

/// Sums may wrap round, since only their differences are used.
using total = std::uint32_t;

/// The grid and all that it reaches. The taps need one more place before that, along x and along the last axis.
any_region padded_extent(const lattice& grid) {
  any_region box = *grid.extent();
  for (std::size_t axis = 0; axis < grid.dimensions(); ++axis) {
    box.min[axis] -= grid.stencil().reach(axis) + (axis == 0 || axis + 1 == grid.dimensions() ? 1 : 0);
    box.max[axis] += grid.stencil().reach(axis);
  }
  return box;
}

any_region slab_of(any_region box, coordinate slab) {
  box.min[box.min.size() - 1] = box.max[box.max.size() - 1] = slab;
  return box;
}

/// The running sums of the last few slabs.
class sum_ring {
 public:
  sum_ring(const lattice& grid, const count_table& table, const sum_taps& taps, const any_state* states)
      : grid_(grid),
        table_(table),
        states_(states),
        extent_(*grid.extent()),
        padded_(padded_extent(grid)),
        last_(grid.dimensions() - 1),
        pitch_(static_cast<std::size_t>(volume(slab_of(padded_, 0))) + 2),
        slabs_((2 * grid.stencil().reach(last_)) + 2) {
    for (const running_sum sum : running_sums) {
      if (sum != running_sum::along_row && std::ranges::count(taps.added, sum, &sum_tap::sum) == 0) continue;
      require_memory(static_cast<double>(pitch_ * sizeof(total)) * static_cast<double>(slabs_), purpose);
      sums_.at(static_cast<std::size_t>(sum)).resize(pitch_ * static_cast<std::size_t>(slabs_));
    }
    for (const sum_tap& tap : taps.added) added_.push_back(located(tap));
    for (const sum_tap& tap : taps.taken) taken_.push_back(located(tap));
    rows_.resize(added_.size() + taken_.size());
  }

  /// The counts of a row's cells. All the slabs that it reaches must be in the ring.
  void count(const any_point& start, std::span<total> counts) {
    heed_interruption(rows_.size());
    const std::size_t here = place_of(start);
    const std::size_t whole = pitch_ * static_cast<std::size_t>(slabs_);
    const auto find = [=](const ring_tap& tap) {
      return tap.sums + (here + tap.ahead < whole ? here + tap.ahead : here + tap.ahead - whole);
    };
    std::ranges::transform(taken_, std::ranges::transform(added_, rows_.begin(), find).out, find);
    add_differences(std::span(rows_).first(added_.size()), std::span(rows_).last(taken_.size()), counts);
  }

  /// Slabs must come in order.
  void take_in(coordinate slab) {
    const any_region cells = slab_of(padded_, slab);
    for_each_row(cells, [this](const any_point& start) { sum_row(start); });
    const total* const rows = at(running_sum::along_row, cells.min);
    for (const running_sum line : std::span(running_sums).subspan(1)) {
      if (sums_.at(static_cast<std::size_t>(line)).empty()) continue;
      const total* const before = at(line, slab_of(padded_, slab - 1).min) - slope_of(line);
      std::transform(rows, rows + pitch_ - 2, before, at(line, cells.min), std::plus{});
    }
  }

 private:
  static constexpr const char* purpose = "the stencil's sums";

  /// A tap reads so far round the ring from the place of its cell.
  struct ring_tap {
    const total* sums;
    std::size_t ahead;
  };

  /// Each slab has a zero before and after it, where a diagonal line may start.
  std::size_t place_of(const any_point& cell) const {
    return (static_cast<std::size_t>(floor_mod(cell[last_], slabs_)) * pitch_) + 1 +
           index_in(slab_of(padded_, cell[last_]), cell);
  }

  total* at(running_sum sum, const any_point& cell) { return &sums_.at(static_cast<std::size_t>(sum))[place_of(cell)]; }

  ring_tap located(const sum_tap& tap) const {
    const budgeted_vector<total>& sums = sums_.at(static_cast<std::size_t>(tap.sum));
    return {sums.data(), (sums.size() + place_of(extent_.min + tap.offset) - place_of(extent_.min)) % sums.size()};
  }

  void sum_row(any_point place) {
    heed_interruption(static_cast<std::size_t>(length_along(padded_, 0)));
    total* out = at(running_sum::along_row, place);
    for (total sum = 0; place[0] <= padded_.max[0];) {
      const glued_run run = glue_run(grid_, place, 0, padded_.max[0] - place[0] + 1);
      place[0] += run.length;
      if (!run.first) {
        out = std::fill_n(out, run.length, sum);
        continue;
      }
      coordinate stride = run.direction;
      for (std::size_t axis = 0; axis < run.axis; ++axis) stride *= length_along(extent_, axis);
      const any_state* const from = states_ + index_in(extent_, *run.first);
      const std::uint8_t* const is_counted = table_.is_counted.data();
      for (coordinate k = 0, length = run.length; k < length; ++k) *out++ = sum += is_counted[from[k * stride]];
    }
  }

  const lattice& grid_;
  const count_table& table_;
  const any_state* states_;
  any_region extent_;
  any_region padded_;
  std::size_t last_;
  std::size_t pitch_;
  coordinate slabs_;
  std::array<budgeted_vector<total>, running_sums.size()> sums_{
      budgeted_vector<total>(purpose), budgeted_vector<total>(purpose), budgeted_vector<total>(purpose),
      budgeted_vector<total>(purpose)};
  budgeted_vector<ring_tap> added_{purpose};
  budgeted_vector<ring_tap> taken_{purpose};
  budgeted_vector<const total*> rows_{purpose};
};

class summing_stepper final : public stepper {
 public:
  summing_stepper(const topology_data& topology, count_table table)
      : stepper(layout_of(topology)),
        topology_(topology),
        grid_(*topology.lattice),
        extent_(*grid_.extent()),
        table_(std::move(table)),
        taps_(taps_of(grid_)) {}

  void step(const planes& from, planes& to, step_time /*when*/, unsigned threads) const override {
    const std::size_t cells = topology_.numbering->slots();
    plane now = plane::to_overwrite(round_up(ceil_div(cells, sizeof(word)), vector_words), 0);
    plane next = now.clone();
    auto* const states = reinterpret_cast<any_state*>(now.data());
    auto* const results = reinterpret_cast<any_state*>(next.data());
    for (std::size_t k = 0; k < from.size(); ++k)
      read_bit_runs(topology_, from[k].data(), [&](std::span<const bit_run> runs) { spread_runs(runs, k, states); });

    const auto slabs = static_cast<std::size_t>(length_along(extent_, grid_.dimensions() - 1));
    share_out(slabs, cells / slabs, threads, [&](std::size_t first, std::size_t end) {
      step_slabs(states, results, static_cast<coordinate>(first), static_cast<coordinate>(end));
    });

    for (std::size_t k = 0; k < to.size(); ++k)
      to[k] = write_bit_runs(topology_, [&](std::span<bit_run> runs) { gather_runs(results, k, runs); });
  }

  bool is_costly() const override { return true; }

 private:
  void step_slabs(const any_state* states, any_state* results, coordinate first, coordinate end) const {
    const std::size_t last = grid_.dimensions() - 1;
    const coordinate reach = grid_.stencil().reach(last);
    sum_ring sums(grid_, table_, taps_, states);
    budgeted_vector<total> counts("the stencil's sums", static_cast<std::size_t>(length_along(extent_, 0)));

    coordinate next_in = extent_.min[last] + first - reach;
    for (coordinate slab = extent_.min[last] + first; slab < extent_.min[last] + end; ++slab) {
      while (next_in <= slab + reach) sums.take_in(next_in++);
      for_each_row(slab_of(extent_, slab), [&](const any_point& start) {
        sums.count(start, counts);
        look_up(states + index_in(extent_, start), counts, results + index_in(extent_, start));
      });
    }
  }

  void look_up(const any_state* states, std::span<const total> counts, any_state* __restrict results) const {
    const any_state* const entries = table_.next.data();
    const std::size_t width = table_.width;
    for (std::size_t x = 0; x < counts.size(); ++x)
      results[x] = entries[(states[x] * width) + std::min<std::size_t>(counts[x], width - 1)];
  }

  const topology_data& topology_;
  const lattice& grid_;
  any_region extent_;
  count_table table_;
  sum_taps taps_;
};

}  // namespace

bool can_sum(const lattice& grid, const decision_graph& graph) {
  // Calling the rule would read each neighbour of each cell.
  const double calling = volume(*grid.extent()) * grid.stencil().size(grid.dimensions());
  return grid.dimensions() >= 2 && grid.stencil().classes() == 1 && volume(padded_extent(grid)) <= calling &&
         count_table::of(graph);
}

bool is_better_summed(const lattice& grid) {
  // A circuit adds up a square by doubling, but any other shape a slice at a time.
  constexpr coordinate shortest_reach = 24;
  constexpr int fewest_neighbours = 256;
  const stencil& shape = grid.stencil();
  return shape.measure() != stencil::norm::chebyshev && shape.reach(0) >= shortest_reach &&
         shape.size(grid.dimensions()) >= fewest_neighbours;
}

std::shared_ptr<const stepper> make_summing_stepper(const topology_data& topology, const graph_ptr& graph) {
  return std::make_shared<const summing_stepper>(topology, count_table::of(*graph).value());
}

}  // namespace topolife::detail
