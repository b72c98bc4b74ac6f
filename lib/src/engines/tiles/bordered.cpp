// Steps only the tiles that may change. A leap copies each of them into a block, with a border of cells from the
// tiles around it; runs the blocks for as many generations as the border lasts; and takes back the middles.
//
//     | 8 |        48        | 8 |     a row of a block is one word
//
// A leap is an even number of generations wherever the stencil allows. A tile that comes back as it was, with nothing
// changed near it, will do so again and is left alone: so still lifes and blinkers cost nothing.
#include "base/message.hpp"
#include "base/parallel.hpp"
#include "engines/tiles/block_plan.hpp"
#include "engines/tiles/block_stepper.hpp"
#include "engines/tiles/tiles.hpp"
#include "stores/tiled_store.hpp"
#include "topology/geometry.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>
#include <cmath>

namespace topolife::detail {
namespace {

/// Zero if the stencil reaches past the border in one step.
std::int64_t leap_of(const lattice& grid) {
  coordinate leap = side_border;
  for (std::size_t axis = 0; axis < grid.dimensions(); ++axis) {
    leap = std::min(leap, border_along(axis, grid.dimensions()) / std::max<coordinate>(grid.stencil().reach(axis), 1));
  }
  return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(leap)));
}

class bordered_runner final : public runner {
 public:
  explicit bordered_runner(const job& task)
      : rule_(task.rule),
        threads_(task.threads),
        leap_(leap_of(*rule_->topology()->lattice)),
        background_(task.start->background()),
        tiles_(as_tiled(task.start)->tiles().with_depth(planes_for(rule_->states()))),
        plan_(block_plan::for_tiles(tiles_)),
        blank_(tiles_.rows() * tiles_.depth()),
        kernel_(find_kernel()),
        has_phases_(!kernel_->phases().is_constant(tiles_.sides())),
        workspace_(make_workspace()) {
    if (const std::int64_t period = kernel_->phases().generations(); period < leap_) leap_ -= leap_ % period;
  }

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    const std::int64_t steps = std::min(at_most, leap_);
    const any_state next_background = rule_->uniform_after(background_, {generation, steps});
    // What came back unchanged says nothing about a different leap, background or phase.
    const bool keeps_phase = steps % kernel_->phases().generations() == 0;
    if (!keeps_phase || steps != last_steps_ || background_ != last_background_ || tiles_.size() > prune_at_)
      wake_all();
    if (keeps_phase && changes_.empty() && next_background == background_) return at_most - (at_most % steps);

    list_awake();
    results_.resize(awake_.size() * blank_.size());
    changes_.resize(awake_.size());
    const std::size_t batches = ceil_div(awake_.size(), kernel_->blocks());
    const std::size_t work = kernel_->blocks() * kernel_->block_words() * static_cast<std::size_t>(steps);
    share_out(batches, work, threads_, [&](std::size_t first, std::size_t end) {
      std::optional<block_stepper::workspace> own;
      block_stepper::workspace& bits = first == 0 ? workspace_ : own.emplace(make_workspace());
      for (std::size_t batch = first; batch < end; ++batch)
        step_batch(batch, bits, {generation, steps}, next_background);
    });
    commit();
    last_steps_ = steps;
    last_background_ = std::exchange(background_, next_background);
    return steps;
  }

  store_ptr finish() override {
    return std::make_shared<const tiled_store>(rule_->topology(), std::move(tiles_), background_, rule_->states());
  }

 private:
  static constexpr std::uint32_t absent = -1U;

  struct change {
    std::size_t tile;
    bool is_real;
    faces near;
  };

  std::shared_ptr<const block_stepper> find_kernel() const {
    const table_ptr& table = rule_->tabulated().table;
    return rule_->topology()->cache->get<const block_stepper>(table, [&] {
      constexpr std::size_t batch_words = 256;
      const auto block_words = static_cast<std::size_t>(volume(box_of_size(plan_.sides))) / word_bits;
      return std::make_shared<const block_stepper>(*rule_->topology()->lattice, *table, plan_.sides,
                                                   ceil_div(batch_words, block_words));
    });
  }

  block_stepper::workspace make_workspace() const {
    return kernel_->make_workspace(kernel_->phases().of(plan_.corner));
  }

  std::span<std::uint32_t> links_of(std::size_t tile) {
    return std::span(links_).subspan(tile * plan_.directions.size(), plan_.directions.size());
  }

  /// Joins a tile to those around it that came before it.
  void link(std::size_t tile) {
    const any_point key(tiles_.key(tile));
    if (std::ranges::any_of(tiles_.corner(tile),
                            [](coordinate c) { return std::abs(c) > coordinate_limit - (4 * tile_width); })) {
      fail<limit_error>("the pattern has reached ", tiles_.corner(tile), ", at the limit of 2^62 on coordinates");
    }
    const std::size_t count = plan_.directions.size();
    memory_.grow_to(static_cast<double>((tile + 1) * ((8 * count) + (sizeof(word) * blank_.size()) + 64)), "the tiles");
    links_.resize((tile + 1) * count, absent);
    last_awake_.resize(tile + 1);
    for (std::size_t direction = 0; direction < count; ++direction) {
      const std::optional<std::size_t> other = tiles_.find(key + plan_.directions[direction]);
      if (!other || *other > tile) continue;
      links_of(tile)[direction] = static_cast<std::uint32_t>(*other);
      links_of(*other)[count - 1 - direction] = static_cast<std::uint32_t>(tile);
    }
  }

  /// Treats every live cell as newly changed, and forgets the tiles that have emptied.
  void wake_all() {
    tiles_.prune();
    prune_at_ = (2 * plan_.directions.size() * tiles_.size()) + 64;
    links_.clear();
    changes_.clear();
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      link(tile);
      changes_.push_back(compare(tile, blank_));
    }
  }

  change compare(std::size_t tile, std::span<const word> other) const {
    constexpr word near_cells = (word{1} << side_border) - 1;
    change found{tile, false, 0};
    const word* const own = tiles_.words(tile).data();
    word columns = 0;
    for (const block_plan::strip& strip : plan_.own_strips) {
      word differences = 0;
      for (std::size_t first = strip.from; first < other.size(); first += tiles_.rows()) {
        for (std::size_t row = first; row < first + strip.rows; ++row) differences |= own[row] ^ other[row];
      }
      if (differences != 0) found.near |= strip.near;
      columns |= differences;
    }
    found.is_real = columns != 0;
    found.near |= block_plan::face(0, (columns & near_cells) != 0, columns >> (tile_width - side_border) != 0);
    return found;
  }

  void list_awake() {
    ++round_;
    awake_.clear();
    for (const change& one : changes_) {
      for (std::size_t direction = 0; direction < plan_.directions.size(); ++direction) {
        if ((plan_.face_of_direction[direction] & ~one.near) != 0) continue;
        if (links_of(one.tile)[direction] == absent)
          link(tiles_.find_or_add(any_point(tiles_.key(one.tile)) + plan_.directions[direction]));
        const std::size_t tile = links_of(one.tile)[direction];
        if (std::exchange(last_awake_[tile], round_) != round_) awake_.push_back(tile);
      }
    }
  }

  static word fill_of(any_state background, std::size_t plane) { return (background >> plane & 1) != 0 ? ~word{0} : 0; }

  void gather(std::size_t tile, std::size_t plane, word* block) {
    const std::span<const std::uint32_t> around = links_of(tile);
    const word fill = fill_of(background_, plane);
    for (const block_plan::strip& strip : plan_.strips) {
      const auto rows_of = [&](std::size_t direction) {
        return (around[direction] == absent ? blank_.data() : tiles_.words(around[direction]).data()) +
               (plane * tiles_.rows()) + strip.from;
      };
      join_rows(rows_of(strip.direction - 1), rows_of(strip.direction), rows_of(strip.direction + 1), fill,
                block + strip.to, strip.rows);
    }
  }

  static void join_rows(const word* left, const word* middle, const word* right, word fill, word* __restrict out,
                        std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row) {
      out[row] = fill ^ (left[row] >> (tile_width - side_border) | middle[row] << side_border |
                         right[row] << (tile_width + side_border));
    }
  }

  static void trim_rows(const word* block, word fill, word* __restrict out, std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row) out[row] = (block[row] ^ fill) >> side_border & tile_row_cells;
  }

  void step_batch(std::size_t batch, block_stepper::workspace& bits, interval run, any_state next_background) {
    const std::size_t first = batch * kernel_->blocks();
    const std::size_t used = std::min(kernel_->blocks(), awake_.size() - first);
    const auto block = [&](std::size_t index, std::size_t plane) {
      return bits.now[plane].data() + (index * kernel_->block_words());
    };
    for (std::size_t index = 0; index < used; ++index) {
      if (has_phases_)
        kernel_->set_phase(bits, index, kernel_->phases().of(tiles_.corner(awake_[first + index]) + plan_.corner));
      for (std::size_t plane = 0; plane < tiles_.depth(); ++plane)
        gather(awake_[first + index], plane, block(index, plane));
    }
    kernel_->step(bits, used, run);
    for (std::size_t index = 0; index < used; ++index) {
      const std::span<word> result = std::span(results_).subspan((first + index) * blank_.size(), blank_.size());
      for (std::size_t plane = 0; plane < tiles_.depth(); ++plane) {
        for (const block_plan::strip& strip : plan_.own_strips) {
          trim_rows(block(index, plane) + strip.to, fill_of(next_background, plane),
                    &result[(plane * tiles_.rows()) + strip.from], strip.rows);
        }
      }
      changes_[first + index] = compare(awake_[first + index], result);
    }
  }

  void commit() {
    for (std::size_t index = 0; index < changes_.size(); ++index) {
      if (changes_[index].is_real)
        std::copy_n(&results_[index * blank_.size()], blank_.size(), tiles_.words(changes_[index].tile).begin());
    }
    std::erase_if(changes_, [](const change& one) { return !one.is_real; });
  }

  rule_ptr rule_;
  unsigned threads_;
  std::int64_t leap_;
  any_state background_;
  tile_set tiles_;
  const block_plan& plan_;
  std::vector<word> blank_;
  std::shared_ptr<const block_stepper> kernel_;
  bool has_phases_;
  block_stepper::workspace workspace_;

  reservation memory_;
  std::vector<std::uint32_t> links_;
  std::vector<change> changes_;
  std::vector<std::size_t> awake_;
  std::vector<std::uint64_t> last_awake_;
  std::vector<word> results_;
  std::uint64_t round_ = 0;
  std::size_t prune_at_ = 0;
  std::int64_t last_steps_ = 0;
  any_state last_background_ = 0;
};

}  // namespace

bool suits_bordered_tiles(const lattice& grid) {
  return grid.dimensions() <= most_bordered_dimensions && is_all_unbounded(grid) && leap_of(grid) > 0;
}

runner_ptr start_bordered_tiles(const job& task) { return std::make_unique<bordered_runner>(task); }

}  // namespace topolife::detail
