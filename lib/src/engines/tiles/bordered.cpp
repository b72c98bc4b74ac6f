// Steps only the parts of tiles that may change. A leap copies them into a block, with a border of cells from the tiles
// around; runs the block for as many generations as the border lasts; and takes back the middle.
//
//     | 8 |        48        | 8 |     a row of a block is one word
//
// A leap is an even number of generations wherever the stencil allows. A slat that comes back as it was, with nothing
// changed near it, will do so again and is left alone: so still lifes and blinkers cost nothing.
//
// A block that passes an edge of the lattice is good for only one step, since the cells beyond a seam may be mirrored
// or missing. So such tiles take the leap a generation at a time, in the company of all the tiles around them. What
// those read is out of date after the first step, but the error cannot cross them within one leap, and they are then
// put back.
#include "engines/tiles/slat_stepper.hpp"
#include "engines/tiles/tiles.hpp"
#include "stores/tiled_store.hpp"
#include "topology/geometry.hpp"
#include "topology/gluing.hpp"

#include <algorithm>
#include <numeric>

namespace topolife::detail {
namespace {

/// Zero if the stencil reaches past the border in one step.
std::int64_t longest_leap(const lattice& grid) {
  coordinate leap = side_border;
  for (std::size_t axis = 0; axis < grid.dimensions(); ++axis) {
    leap = std::min(leap, border_along(axis, grid.dimensions()) / std::max<coordinate>(grid.stencil().reach(axis), 1));
  }
  return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(leap)));
}

/// A longer leap wakes more around each change, and a shorter one copies more often. Nothing sleeps unless it is a
/// whole number of the rule's periods.
std::int64_t best_leap(const lattice& grid, std::int64_t rule_period) {
  const std::int64_t longest = longest_leap(grid);
  const std::int64_t usual = grid.dimensions() == 2 ? std::min<std::int64_t>(longest, 4) : longest;
  for (const std::int64_t period : {std::lcm(rule_period, 2), rule_period}) {
    if (period <= longest) return std::max(period, usual - (usual % period));
  }
  return usual;
}

class bordered_runner final : public open_runner {
 public:
  explicit bordered_runner(const job& task)
      : rule_(task.rule),
        background_(task.start->background()),
        rule_period_(block_phases::under(*rule_->topology()->lattice, *rule_->graph()).value().generations()),
        leap_(best_leap(*rule_->topology()->lattice, rule_period_)),
        linked_(*rule_->topology()->lattice, as_tiled(task.start)->tiles().with_depth(planes_for(rule_->states())),
                std::min(leap_, task.run.steps)),
        tiles_(linked_.cells()),
        plan_(linked_.plan()),
        own_slats_(plan_.own_slats()),
        stepper_(*rule_, linked_, task.threads) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    const interval run{generation, std::min(at_most, leap_)};
    const any_state next_background = background_after(run);
    // What came back unchanged says nothing about a different leap, background or phase.
    const bool keeps_phase = rule_period_ == 1 || run.steps % rule_period_ == 0;
    if (run.steps != last_steps_) margins_ = stepper_.margins_of(run.steps);
    if (!keeps_phase || run.steps != last_steps_ || background_ != last_background_ || tiles_.size() > prune_at_)
      wake_all();
    if (keeps_phase && changes_.empty() && next_background == background_) return at_most - (at_most % run.steps);

    list_awake();
    step_awake({run, margins_, background_, next_background});
    last_steps_ = run.steps;
    last_background_ = std::exchange(background_, next_background);
    return run.steps;
  }

  std::optional<activity> measure_activity() override {
    constexpr double cost_of_coast = 20;
    constexpr double changes_a_tile = 16;
    const double awake = changes_.empty() ? 0 : static_cast<double>(inland_.tiles().size() + coastal_.tiles().size());
    const double weight = awake + (changes_.empty() ? 0 : cost_of_coast * static_cast<double>(coastal_.tiles().size()));
    return activity{.cells = static_cast<double>(changes_.size()) * changes_a_tile,
                    .area = weight * static_cast<double>(tiles_.rows()) * tile_width,
                    .share = awake / static_cast<double>(tiles_.size() + 1)};
  }

  const tile_set& tiles() const override { return tiles_; }

  std::span<slat_set> changed_slats() override {
    if (last_steps_ == 0) wake_all();
    return std::span(changed_).first(std::min(changed_.size(), tiles_.size()));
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
    tile_change slats;
  };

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
    changed_.assign(tiles_.size(), own_slats_);
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
      if (!tiles_.is_blank(tile)) note({tile, compare(tile, tiles_.words_or_blank(tile_set::absent))});
    }
  }

  void note(const change& one) {
    if (one.slats.anywhere != 0) changes_.push_back(one);
    changed_[one.tile] |= one.slats.anywhere;
  }

  /// How a tile differs from other words.
  tile_change compare(std::uint32_t tile, const word* other) const {
    tile_change found;
    for (std::size_t first = 0; first < tiles_.tile_words(); first += tiles_.rows())
      compare_slats(plan_, margins_, &tiles_.words(tile)[first], other + first, found);
    return found;
  }

  void list_awake() {
    inland_.clear();
    coastal_.clear();
    for (const auto& [tile, slats] : changes_) {
      if (linked_.is_near_edge(tile)) {
        add_all_around(tile, inland_);
        continue;
      }
      for (const std::size_t middle : plan_.directions_through[slats.near]) {
        wake_column(tile, middle - 1, slats.left);
        wake_column(tile, middle, slats.anywhere);
        wake_column(tile, middle + 1, slats.right);
      }
    }
    inland_.tidy();
    if (!linked_.has_edges()) return;
    inland_.remove_if([this](std::uint32_t tile) {
      if (linked_.is_near_edge(tile)) coastal_.add(tile, own_slats_);
      return linked_.is_near_edge(tile);
    });
  }

  /// Wakes what some changed slats can reach in the tile in a direction, and in the two beside that on the last axis.
  void wake_column(std::uint32_t tile, std::size_t direction, slat_set changed) {
    if (changed == 0) return;
    const unsigned reached = with_margin(changed, margins_.slats);
    const auto wake = [&](std::size_t way, unsigned slats) {
      if (slats != 0) inland_.add(linked_.neighbour(tile, way), static_cast<slat_set>(slats));
    };
    wake(direction - plan_.directions_a_level, reached << plan_.slats_a_tile & own_slats_);
    wake(direction, reached & own_slats_);
    wake(direction + plan_.directions_a_level, reached >> plan_.slats_a_tile & own_slats_);
  }

  /// For a tile near an edge.
  void add_all_around(std::uint32_t tile, tile_list& list) {
    const tile_edge& edge = linked_.edge_of(tile);
    for (const std::uint32_t other : edge.around) list.add(other, own_slats_);
  }

  /// Lists the awake tiles near an edge, and then those that they read in a leap.
  std::span<const std::uint32_t> list_company(std::int64_t steps) {
    company_.clear();
    for (const std::uint32_t tile : coastal_.tiles()) company_.add(tile, own_slats_);
    for (const std::uint32_t tile : steps > 1 ? coastal_.tiles() : std::span<const std::uint32_t>{})
      add_all_around(tile, company_);
    for (const std::uint32_t tile : company_.tiles()) {
      if (linked_.is_near_edge(tile)) linked_.edge_of(tile);
    }
    return company_.tiles();
  }

  budgeted_vector<word> words_of(std::span<const std::uint32_t> list) const {
    budgeted_vector<word> words(purpose);
    words.reserve(list.size() * tiles_.tile_words());
    for (const std::uint32_t tile : list)
      words.insert(words.end(), tiles_.words(tile).begin(), tiles_.words(tile).end());
    return words;
  }

  void set_words(std::span<const std::uint32_t> list, const budgeted_vector<word>& words) {
    for (std::size_t k = 0; k < list.size(); ++k)
      std::copy_n(&words[k * tiles_.tile_words()], tiles_.tile_words(), tiles_.words(list[k]).begin());
  }

  /// The words of the coastal tiles after a leap. It leaves them as they are.
  budgeted_vector<word> future_of_coast(interval run) {
    const std::span<const std::uint32_t> company = list_company(run.steps);
    const budgeted_vector<word> before = words_of(company);
    try {
      for (tile_leap one{{run.first, 1}, stepper_.margins_of(1), background_, background_};
           one.run.first < run.first + run.steps; ++one.run.first) {
        one.background_before = one.background_after;
        one.background_after = rule_->uniform_after(one.background_before, one.run);
        stepper_.step(company_, one);
        for (const std::uint32_t tile : company) {
          if (linked_.is_near_edge(tile)) linked_.clear_outside(tile);
        }
      }
      budgeted_vector<word> after = words_of(coastal_.tiles());
      set_words(company, before);
      return after;
    } catch (...) {
      set_words(company, before);
      throw;
    }
  }

  /// Nothing may throw once a tile has changed.
  void step_awake(const tile_leap& leap) {
    const std::span<const std::uint32_t> coast = coastal_.tiles();
    const budgeted_vector<word> of_coast = coast.empty() ? budgeted_vector<word>(purpose) : future_of_coast(leap.run);
    if (const std::size_t awake = inland_.tiles().size() + coast.size(); changes_.capacity() < awake)
      changes_.reserve(2 * awake);
    if (changed_.size() < tiles_.size()) changed_.resize(tiles_.size(), own_slats_);

    const std::span<const tile_change> found = stepper_.step(inland_, leap);
    changes_.clear();
    for (std::size_t k = 0; k < found.size(); ++k) note({inland_.tiles()[k], found[k]});
    for (std::size_t k = 0; k < coast.size(); ++k)
      note({coast[k], compare(coast[k], &of_coast[k * tiles_.tile_words()])});
    set_words(coast, of_coast);
  }

  rule_ptr rule_;
  any_state background_;
  std::int64_t rule_period_;
  std::int64_t leap_;
  linked_tiles linked_;
  tile_set& tiles_;
  const block_plan& plan_;
  slat_set own_slats_;
  slat_stepper stepper_;

  leap_margins margins_;
  budgeted_vector<change> changes_{purpose};  // Those of the last leap.
  tile_list inland_;                          // Awake, and not near an edge.
  tile_list coastal_;                         // Awake, and near one.
  tile_list company_;
  budgeted_vector<slat_set> changed_{purpose};
  std::size_t prune_at_ = 0;
  std::int64_t last_steps_ = 0;  // Zero if all must be woken.
  bool is_background_steady_ = false;
  any_state last_background_ = 0;
};

}  // namespace

bool suits_bordered_tiles(const lattice& grid) {
  return grid.dimensions() <= most_bordered_dimensions && longest_leap(grid) > 0 && has_mutual_seams(grid);
}

std::unique_ptr<open_runner> start_bordered_tiles(const job& task) { return std::make_unique<bordered_runner>(task); }

}  // namespace topolife::detail
