// Steps only the tiles that may change. A leap copies each of them into a block, with a border of cells from the
// tiles around it; runs the blocks for as many generations as the border lasts; and takes back the middles.
//
//     | 8 |        48        | 8 |     a row of a block is one word
//
// A leap is an even number of generations wherever the stencil allows. A tile that comes back as it was, with nothing
// changed near it, will do so again and is left alone: so still lifes and blinkers cost nothing. The same holds for
// each layer of a tile, so only the layers within a border of a change are stepped.
//
// A block that passes an edge of the lattice is good for only one step, since the cells beyond a seam may be mirrored
// or missing. So such tiles take the leap a generation at a time, in the company of all the tiles around them. What
// those read is out of date after the first step, but the error cannot cross them within one leap, and they are then
// put back.
#include "base/threads/parallel.hpp"
#include "engines/tiles/block_stepper.hpp"
#include "engines/tiles/linked_tiles.hpp"
#include "engines/tiles/tile_list.hpp"
#include "engines/tiles/tile_rows.hpp"
#include "engines/tiles/tiles.hpp"
#include "stores/tiled_store.hpp"
#include "topology/geometry.hpp"
#include "topology/gluing.hpp"
#include "topology/topology_cache.hpp"

#include <algorithm>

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

class bordered_runner final : public open_runner {
 public:
  explicit bordered_runner(const job& task)
      : rule_(task.rule),
        threads_(task.threads),
        leap_(leap_of(*rule_->topology()->lattice)),
        background_(task.start->background()),
        linked_(*rule_->topology()->lattice, as_tiled(task.start)->tiles().with_depth(planes_for(rule_->states())),
                std::min(leap_, task.run.steps)),
        tiles_(linked_.cells()),
        plan_(linked_.plan()),
        tile_words_(linked_.blank().size()),
        kernel_(find_kernel()),
        has_phases_(!kernel_->phases().is_constant(tiles_.sides())),
        workspace_(make_workspace()) {
    if (const std::int64_t period = kernel_->phases().generations(); period < leap_) leap_ -= leap_ % period;
  }

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    const std::int64_t steps = std::min(at_most, leap_);
    const any_state next_background = background_after({generation, steps});
    // What came back unchanged says nothing about a different leap, background or phase.
    const bool keeps_phase = steps % kernel_->phases().generations() == 0;
    if (!keeps_phase || steps != last_steps_ || background_ != last_background_ || tiles_.size() > prune_at_)
      wake_all();
    if (keeps_phase && changes_.empty() && next_background == background_) return at_most - (at_most % steps);

    list_awake();
    const std::size_t inland = inland_.tiles().size();
    found_.resize(inland + coastal_.tiles().size());
    if (results_.size() < found_.size() * tile_words_) results_.resize(found_.size() * tile_words_);
    step_tiles(inland_.all(), {generation, steps}, {background_, next_background}, results_.data(), found_.data());
    if (!coastal_.tiles().empty()) step_coast({generation, steps}, inland);
    commit();
    last_steps_ = steps;
    last_background_ = std::exchange(background_, next_background);
    return steps;
  }

  std::optional<activity> measure_activity() override {
    constexpr double cost_of_coast = 20;
    constexpr double changes_a_tile = 16;
    const double awake = changes_.empty() ? 0 : static_cast<double>(found_.size());
    const double weight = awake + (changes_.empty() ? 0 : cost_of_coast * static_cast<double>(coastal_.tiles().size()));
    return activity{.cells = static_cast<double>(changes_.size()) * changes_a_tile,
                    .area = weight * static_cast<double>(tiles_.rows()) * tile_width,
                    .share = awake / static_cast<double>(tiles_.size() + 1)};
  }

  const tile_set& tiles() const override { return tiles_; }

  bool take_changed_tiles(std::vector<std::uint32_t>& changed) override {
    if (last_steps_ == 0) wake_all();
    changed.assign(changed_.tiles().begin(), changed_.tiles().end());
    changed_.clear();
    return std::exchange(is_all_news_, false);
  }

  /// A few tiles are kept, with their links, for the next world.
  void clear() override {
    constexpr std::size_t few = 36;
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) erase(tile);
    if (tiles_.size() > few) prune_at_ = 0;
    last_steps_ = 0;
  }

  void add(std::span<const placed_state> cells, const any_point& offset) override {
    if (tiles_.size() > prune_at_) wake_all();
    linked_.add(cells, offset);
    last_steps_ = 0;
  }

  void erase(std::size_t tile) override { std::ranges::fill(tiles_.words(tile), 0); }

  store_ptr finish() override {
    return std::make_shared<const tiled_store>(rule_->topology(), std::move(tiles_), background_, rule_->states());
  }

 private:
  static constexpr const char* purpose = "the tiles";

  struct change {
    std::uint32_t tile;
    faces near;
    /// The rows that may differ.
    std::uint16_t first_row;
    std::uint16_t end_row;

    bool is_real() const { return end_row != 0; }
  };

  struct backgrounds {
    any_state before;
    any_state after;
  };

  std::shared_ptr<const block_stepper> find_kernel() const {
    const graph_ptr& graph = rule_->graph();
    return rule_->topology()->cache->get<const block_stepper>(graph, [&] {
      constexpr std::size_t batch_words = 256;
      const auto block_words = static_cast<std::size_t>(volume(box_of_size(plan_.sides))) / word_bits;
      return std::make_shared<const block_stepper>(*rule_->topology()->lattice, *graph, plan_.sides,
                                                   ceil_div(batch_words, block_words));
    });
  }

  block_stepper::workspace make_workspace() const {
    return kernel_->make_workspace(kernel_->phases().of(plan_.corner));
  }

  /// Unless the rule takes the moment, a background that has once stayed as it is always will.
  any_state background_after(interval run) {
    if (is_background_steady_) return background_;
    is_background_steady_ = !rule_->data().is_timed && rule_->uniform_after(background_, {run.first}) == background_;
    return rule_->uniform_after(background_, run);
  }

  /// Treats every live cell as newly changed. If there are many tiles, it forgets those that have emptied.
  void wake_all() {
    if (tiles_.size() > prune_at_ || prune_at_ == 0) {
      linked_.prune();
      prune_at_ = (2 * plan_.directions.size() * tiles_.size()) + 64;
    }
    changes_.clear();
    changed_.clear();
    is_all_news_ = true;
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
      if (const change one = compare(tile, linked_.blank().data(), plan_.own_layers); one.is_real()) note(one);
    }
  }

  void note(const change& one) {
    changes_.push_back(one);
    changed_.add(one.tile, {});
  }

  /// How some layers of a tile differ from other words.
  change compare(std::uint32_t tile, const word* other, word_range layers) const {
    const word* const own = tiles_.words(tile).data();
    return change_in(tile, layers, [&](std::size_t plane, const block_plan::strip& strip, row_differences& all) {
      const std::size_t first = plane * tiles_.rows();
      compare_rows(own + first, other + first, {strip.from, strip.from + strip.rows}, all);
    });
  }

  /// `compare_strip` adds the differences in one plane of a strip to those that are known.
  template <std::invocable<std::size_t, const block_plan::strip&, row_differences&> Compare>
  change change_in(std::uint32_t tile, word_range layers, const Compare& compare_strip) const {
    row_differences all;
    faces near = 0;
    for (const block_plan::strip& whole : plan_.own_strips) {
      const block_plan::strip strip = whole.within(layers);
      const word elsewhere = std::exchange(all.columns, 0);
      for (std::size_t plane = 0; strip.rows != 0 && plane < tiles_.depth(); ++plane) compare_strip(plane, strip, all);
      near |= all.columns != 0 ? strip.near : faces{};
      all.columns |= elsewhere;
    }
    if (all.columns == 0) return {tile, 0, 0, 0};
    near |= plan_.faces_near(all.columns, plan_.layers_of(all.rows));
    return {tile, near, static_cast<std::uint16_t>(all.rows.first), static_cast<std::uint16_t>(all.rows.end)};
  }

  void list_awake() {
    inland_.clear();
    coastal_.clear();
    const auto wake = [this](std::size_t tile, word_range layers) {
      linked_.is_near_edge(tile) ? coastal_.add(tile, plan_.own_layers) : inland_.add(tile, layers);
    };
    for (const change& one : changes_) {
      if (linked_.is_near_edge(one.tile)) {
        for (const std::uint32_t tile : linked_.edge_of(one.tile).around) wake(tile, plan_.own_layers);
        continue;
      }
      const word_range layers = plan_.layers_of({one.first_row, one.end_row});
      for (const std::uint8_t direction : plan_.directions_through[one.near])
        wake(linked_.neighbour(one.tile, direction), plan_.reached_from(layers, direction));
    }
  }

  /// Writes those layers of each tile after the run to `results`, and to `found` how they differ from what it has now,
  /// unless it is near an edge.
  void step_tiles(tile_batch list, interval run, backgrounds around, word* results, change* found) {
    const std::size_t blocks = kernel_->blocks();
    const std::size_t work = blocks * kernel_->block_words() * static_cast<std::size_t>(run.steps);
    const auto step_share = [&](std::size_t first, std::size_t end) {
      std::optional<block_stepper::workspace> own;
      block_stepper::workspace& bits = first == 0 ? workspace_ : own.emplace(make_workspace());
      for (std::size_t index = first * blocks; index < end * blocks; index += blocks)
        step_batch(list.part(index, blocks), bits, run, around, results + (index * tile_words_), found + index);
    };
    share_out(ceil_div(list.tiles.size(), blocks), work, threads_, std::cref(step_share));
  }

  void step_batch(tile_batch batch, block_stepper::workspace& bits, interval run, backgrounds around, word* results,
                  change* found) const {
    const auto block = [&](std::size_t index, std::size_t plane) {
      return bits.now[plane].data() + (index * kernel_->block_words());
    };
    for (std::size_t index = 0; index < batch.tiles.size(); ++index) {
      const std::size_t tile = batch.tiles[index];
      const word_range sources = kernel_->sources_of(batch.layers[index], run.steps);
      if (has_phases_) kernel_->set_phase(bits, index, kernel_->phases().of(tiles_.corner(tile) + plan_.corner));
      for (std::size_t plane = 0; plane < tiles_.depth(); ++plane)
        linked_.fill_block(tile, plane, fill_of(around.before, plane), block(index, plane), sources);
    }
    kernel_->step(bits, batch.layers, run);
    for (std::size_t index = 0; index < batch.tiles.size(); ++index, results += tile_words_) {
      const std::uint32_t tile = batch.tiles[index];
      const auto take_back = [&](std::size_t plane, const block_plan::strip& strip, row_differences& all) {
        const std::size_t first = plane * tiles_.rows();
        trim_rows(block(index, plane) + strip.to, fill_of(around.after, plane), &tiles_.words(tile)[first],
                  results + first, {strip.from, strip.from + strip.rows}, all);
      };
      found[index] = change_in(tile, batch.layers[index], take_back);
      if (linked_.is_near_edge(tile)) linked_.clear_outside(tile, results);
    }
  }

  /// Lists the awake tiles near an edge, and then those that they read in a leap.
  std::span<const std::uint32_t> list_company(std::int64_t steps) {
    company_.clear();
    for (const std::uint32_t tile : coastal_.tiles()) company_.add(tile, plan_.own_layers);
    for (const std::uint32_t tile : steps > 1 ? coastal_.tiles() : std::span<const std::uint32_t>{}) {
      for (const std::uint32_t other : linked_.edge_of(tile).around) company_.add(other, plan_.own_layers);
    }
    for (const std::uint32_t tile : company_.tiles()) {
      if (linked_.is_near_edge(tile)) linked_.edge_of(tile);
    }
    return company_.tiles();
  }

  /// Its results follow the first so many.
  void step_coast(interval run, std::size_t first) {
    const std::span<const std::uint32_t> company = list_company(run.steps);
    budgeted_vector<word> before(purpose, company.size() * tile_words_);
    budgeted_vector<word> after(purpose, before.size());
    budgeted_vector<change> unused(purpose, company.size());
    const auto set_company = [&](const budgeted_vector<word>& words) {
      for (std::size_t k = 0; k < company.size(); ++k)
        std::copy_n(&words[k * tile_words_], tile_words_, tiles_.words(company[k]).begin());
    };
    for (std::size_t k = 0; k < company.size(); ++k)
      std::ranges::copy(tiles_.words(company[k]), &before[k * tile_words_]);

    try {
      backgrounds around{background_, background_};
      for (interval step{run.first, 1}; step.first < run.first + run.steps; ++step.first) {
        around = {around.after, rule_->uniform_after(around.after, step)};
        step_tiles(company_.all(), step, around, after.data(), unused.data());
        set_company(after);
      }
    } catch (...) {
      set_company(before);
      throw;
    }
    set_company(before);
    std::copy_n(after.begin(), coastal_.tiles().size() * tile_words_, &results_[first * tile_words_]);
    for (std::size_t k = 0; k < coastal_.tiles().size(); ++k)
      found_[first + k] = compare(company[k], &after[k * tile_words_], plan_.own_layers);
  }

  void commit() {
    changes_.reserve(found_.capacity());
    changed_.reserve(tiles_.size());
    changes_.clear();
    for (const change& one : found_) {
      if (one.is_real()) note(one);
    }
    share_out(found_.size(), tile_words_, threads_, [this](std::size_t first, std::size_t end) {
      for (std::size_t index = first; index < end; ++index) {
        const change& one = found_[index];
        for (std::size_t row = one.first_row; one.is_real() && row < tile_words_; row += tiles_.rows())
          std::copy_n(&results_[(index * tile_words_) + row], one.end_row - one.first_row,
                      &tiles_.words(one.tile)[row]);
      }
    });
  }

  rule_ptr rule_;
  unsigned threads_;
  std::int64_t leap_;
  any_state background_;
  linked_tiles linked_;
  tile_set& tiles_;
  const block_plan& plan_;
  std::size_t tile_words_;
  std::shared_ptr<const block_stepper> kernel_;
  bool has_phases_;
  block_stepper::workspace workspace_;

  budgeted_vector<change> changes_{purpose};  // Those of the last leap.
  tile_list inland_;                          // Awake, and not near an edge.
  tile_list coastal_;                         // Awake, and near one.
  tile_list company_;
  tile_list changed_;        // Since they were last taken.
  bool is_all_news_ = true;  // Those are all that are not empty.
  budgeted_vector<word> results_{purpose};
  budgeted_vector<change> found_{purpose};
  std::size_t prune_at_ = 0;
  std::int64_t last_steps_ = 0;  // Zero if all must be woken.
  bool is_background_steady_ = false;
  any_state last_background_ = 0;
};

}  // namespace

bool suits_bordered_tiles(const lattice& grid) {
  return grid.dimensions() <= most_bordered_dimensions && leap_of(grid) > 0 && has_mutual_seams(grid);
}

std::unique_ptr<open_runner> start_bordered_tiles(const job& task) { return std::make_unique<bordered_runner>(task); }

}  // namespace topolife::detail
