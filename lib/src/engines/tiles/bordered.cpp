// Steps only the tiles that may change. A leap copies each of them into a block, with a border of cells from the
// tiles around it; runs the blocks for as many generations as the border lasts; and takes back the middles.
//
//     | 8 |        48        | 8 |     a row of a block is one word
//
// A leap is an even number of generations wherever the stencil allows. A tile that comes back as it was, with nothing
// changed near it, will do so again and is left alone: so still lifes and blinkers cost nothing.
//
// A block that passes an edge of the lattice is good for only one step, since the cells beyond a seam may be mirrored
// or missing. So such tiles take the leap a generation at a time, in the company of all the tiles around them. What
// those read is out of date after the first step, but the error cannot cross them within one leap, and they are then
// put back.
#include "base/parallel.hpp"
#include "engines/tiles/block_stepper.hpp"
#include "engines/tiles/linked_tiles.hpp"
#include "engines/tiles/tiles.hpp"
#include "stores/tiled_store.hpp"
#include "topology/geometry.hpp"
#include "topology/gluing.hpp"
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

/// A list that has each tile once.
class tile_list {
 public:
  void clear() {
    tiles_.clear();
    ++round_;
  }

  void add(std::size_t tile) {
    if (tile >= last_added_.size()) last_added_.resize((2 * tile) + 1);
    if (std::exchange(last_added_[tile], round_) != round_) tiles_.push_back(static_cast<std::uint32_t>(tile));
  }

  std::span<const std::uint32_t> tiles() const { return tiles_; }

 private:
  budgeted_vector<std::uint32_t> tiles_{"the tiles"};
  budgeted_vector<std::uint64_t> last_added_{"the tiles"};
  std::uint64_t round_ = 1;
};

class bordered_runner final : public runner {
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
    const any_state next_background = rule_->uniform_after(background_, {generation, steps});
    // What came back unchanged says nothing about a different leap, background or phase.
    const bool keeps_phase = steps % kernel_->phases().generations() == 0;
    if (!keeps_phase || steps != last_steps_ || background_ != last_background_ || tiles_.size() > prune_at_)
      wake_all();
    if (keeps_phase && changes_.empty() && next_background == background_) return at_most - (at_most % steps);

    list_awake();
    const std::size_t inland = inland_.tiles().size();
    results_.resize((inland + coastal_.tiles().size()) * tile_words_);
    found_.resize(inland + coastal_.tiles().size());
    step_tiles(inland_.tiles(), {generation, steps}, {background_, next_background}, results_.data(), found_.data());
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

  std::optional<std::int64_t> population() const override { return tiles_.population(); }

  store_ptr finish() override {
    return std::make_shared<const tiled_store>(rule_->topology(), std::move(tiles_), background_, rule_->states());
  }

 private:
  static constexpr const char* purpose = "the tiles";

  struct change {
    std::uint32_t tile;
    bool is_real;
    faces near;
  };

  struct backgrounds {
    any_state before;
    any_state after;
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

  /// Treats every live cell as newly changed, and forgets the tiles that have emptied.
  void wake_all() {
    linked_.prune();
    prune_at_ = (2 * plan_.directions.size() * tiles_.size()) + 64;
    changes_.clear();
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile)
      changes_.push_back(compare(tile, linked_.blank().data()));
  }

  change compare(std::uint32_t tile, const word* other) const {
    constexpr word near_cells = (word{1} << side_border) - 1;
    change found{tile, false, 0};
    const word* const own = tiles_.words(tile).data();
    word columns = 0;
    for (const block_plan::strip& strip : plan_.own_strips) {
      word differences = 0;
      for (std::size_t first = strip.from; first < tile_words_; first += tiles_.rows()) {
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
    inland_.clear();
    coastal_.clear();
    const auto wake = [this](std::size_t tile) { (linked_.is_near_edge(tile) ? coastal_ : inland_).add(tile); };
    for (const change& one : changes_) {
      if (linked_.is_near_edge(one.tile)) {
        std::ranges::for_each(linked_.edge_of(one.tile).around, wake);
        continue;
      }
      for (std::size_t direction = 0; direction < plan_.directions.size(); ++direction) {
        if ((plan_.face_of_direction[direction] & ~one.near) == 0) wake(linked_.neighbour(one.tile, direction));
      }
    }
  }

  /// Writes each tile's words after the run to `results`, and how they differ from what it has now to `found`.
  void step_tiles(std::span<const std::uint32_t> list, interval run, backgrounds around, word* results, change* found) {
    const std::size_t blocks = kernel_->blocks();
    const std::size_t work = blocks * kernel_->block_words() * static_cast<std::size_t>(run.steps);
    share_out(ceil_div(list.size(), blocks), work, threads_, [&](std::size_t first, std::size_t end) {
      std::optional<block_stepper::workspace> own;
      block_stepper::workspace& bits = first == 0 ? workspace_ : own.emplace(make_workspace());
      for (std::size_t index = first * blocks; index < std::min(end * blocks, list.size()); index += blocks) {
        const std::span<const std::uint32_t> batch = list.subspan(index, std::min(blocks, list.size() - index));
        step_batch(batch, bits, run, around, results + (index * tile_words_));
        for (std::size_t k = 0; k < batch.size(); ++k)
          found[index + k] = compare(batch[k], results + ((index + k) * tile_words_));
      }
    });
  }

  void step_batch(std::span<const std::uint32_t> batch, block_stepper::workspace& bits, interval run,
                  backgrounds around, word* results) const {
    const auto fill_of = [](any_state state, std::size_t plane) { return (state >> plane & 1) != 0 ? ~word{0} : 0; };
    const auto block = [&](std::size_t index, std::size_t plane) {
      return bits.now[plane].data() + (index * kernel_->block_words());
    };
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (has_phases_)
        kernel_->set_phase(bits, index, kernel_->phases().of(tiles_.corner(batch[index]) + plan_.corner));
      for (std::size_t plane = 0; plane < tiles_.depth(); ++plane)
        linked_.fill_block(batch[index], plane, fill_of(around.before, plane), block(index, plane));
    }
    kernel_->step(bits, batch.size(), run);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      for (std::size_t plane = 0; plane < tiles_.depth(); ++plane, results += tiles_.rows())
        linked_.trim_block(batch[index], block(index, plane), fill_of(around.after, plane), results);
    }
  }

  /// Lists the awake tiles near an edge, and then those that they read in a leap.
  std::span<const std::uint32_t> list_company(std::int64_t steps) {
    company_.clear();
    for (const std::uint32_t tile : coastal_.tiles()) company_.add(tile);
    for (const std::uint32_t tile : steps > 1 ? coastal_.tiles() : std::span<const std::uint32_t>{}) {
      for (const std::uint32_t other : linked_.edge_of(tile).around) company_.add(other);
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
        step_tiles(company, step, around, after.data(), unused.data());
        set_company(after);
      }
    } catch (...) {
      set_company(before);
      throw;
    }
    set_company(before);
    std::copy_n(after.begin(), coastal_.tiles().size() * tile_words_, &results_[first * tile_words_]);
    for (std::size_t k = 0; k < coastal_.tiles().size(); ++k)
      found_[first + k] = compare(company[k], &after[k * tile_words_]);
  }

  void commit() {
    changes_.reserve(found_.capacity());
    changes_.clear();
    std::ranges::copy_if(found_, std::back_inserter(changes_), &change::is_real);
    share_out(found_.size(), tile_words_, threads_, [this](std::size_t first, std::size_t end) {
      for (std::size_t index = first; index < end; ++index) {
        if (found_[index].is_real)
          std::copy_n(&results_[index * tile_words_], tile_words_, tiles_.words(found_[index].tile).begin());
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
  budgeted_vector<word> results_{purpose};
  budgeted_vector<change> found_{purpose};
  std::size_t prune_at_ = 0;
  std::int64_t last_steps_ = 0;
  any_state last_background_ = 0;
};

}  // namespace

bool suits_bordered_tiles(const lattice& grid) {
  return grid.dimensions() <= most_bordered_dimensions && leap_of(grid) > 0 && has_mutual_seams(grid);
}

runner_ptr start_bordered_tiles(const job& task) { return std::make_unique<bordered_runner>(task); }

}  // namespace topolife::detail
