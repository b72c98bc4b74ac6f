// Steps only near changes, on a terrain that is kept with the topology from one run to the next. When nearly all of the
// terrain is a trail, or memory runs short, it is started afresh from the live cells.
#include "engines/sparse/frontier.hpp"

#include "base/threads/interruption.hpp"
#include "engines/sparse/terrain.hpp"
#include "topology/topology_cache.hpp"

#include <atomic>
#include <mutex>

namespace topolife::detail {
namespace {

/// Keeps a terrain of each form between runs. A run that finds one lent out explores its own.
class terrain_keeper {
 public:
  std::unique_ptr<terrain> exchange(bool of_blocks, std::unique_ptr<terrain> other) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(of_blocks ? blocks_ : cells_, std::move(other));
  }

  bool has_refused_blocks() const { return has_refused_blocks_; }
  void refuse_blocks() { has_refused_blocks_ = true; }

 private:
  std::mutex mutex_;
  std::unique_ptr<terrain> blocks_;
  std::unique_ptr<terrain> cells_;
  std::atomic<bool> has_refused_blocks_ = false;
};

class frontier_runner final : public runner {
 public:
  explicit frontier_runner(const job& task)
      : rule_(task.rule),
        uses_blocks_(may_suit_blocks(*rule_) && !keeper()->has_refused_blocks()),
        land_(keeper()->exchange(uses_blocks_, nullptr)),
        safe_(task.start),
        is_fresh_(!land_) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    if (is_loaded_ && land_->is_mostly_trail()) start_afresh();
    try {
      is_sound_ = false;
      if (!is_loaded_) load();
      const bool may_change = land_->step(generation);
      is_sound_ = true;
      is_fresh_ = false;
      return may_change ? 1 : at_most;
    } catch (const terrain::unsuitable&) {
      keeper()->refuse_blocks();
      uses_blocks_ = false;
    } catch (const limit_error&) {
      if (is_fresh_) throw;
    }
    start_afresh();
    return 0;
  }

  std::optional<activity> measure_activity() override {
    if (!is_loaded_) return std::nullopt;
    const auto [changes, population] = land_->changes_and_population();
    activity busy = scattered(static_cast<double>(changes), *rule_->topology());
    busy.share = std::min(1.0, busy.cells / static_cast<double>(population + 1));
    return busy;
  }

  store_ptr finish() override {
    if (!is_loaded_) return safe_;
    if (!is_sound_) land_->forget_links();
    copy_out();
    if (is_sound_) {
      land_->clear();
      keeper()->exchange(uses_blocks_, std::move(land_));
    }
    return safe_;
  }

 private:
  /// Not held on to, so that the cache can give it up when memory is short.
  std::shared_ptr<terrain_keeper> keeper() const {
    return rule_->topology()->cache->get<terrain_keeper>([] { return std::make_shared<terrain_keeper>(); });
  }

  void load() {
    if (!land_) land_ = uses_blocks_ ? make_block_terrain(*rule_->topology()) : make_cell_terrain();
    land_->load(*safe_, *rule_);
    is_loaded_ = true;
  }

  void copy_out() {
    const interruptible shield(nullptr);
    safe_ = std::make_shared<const listed_store>(rule_->topology(), land_->live_cells());
  }

  void start_afresh() {
    is_sound_ = false;
    if (is_loaded_) {
      land_->forget_links();
      copy_out();
    }
    land_.reset();
    is_loaded_ = false;
    is_fresh_ = true;
  }

  rule_ptr rule_;
  bool uses_blocks_;
  std::unique_ptr<terrain> land_;
  store_ptr safe_;          // The world, until it is loaded.
  bool is_fresh_;           // The terrain has nothing that this generation does not need.
  bool is_loaded_ = false;  // The world is in the terrain.
  bool is_sound_ = true;    // No exception has left the terrain half explored.
};

}  // namespace

bool suits_frontier(const job& task) {
  constexpr int most_kept_links = 32;
  const std::optional<lattice>& grid = task.start->topology()->lattice;
  return task.start->background() == 0 && task.rule->keeps_empty(task.run) &&
         (!grid || grid->stencil().size(grid->dimensions()) <= most_kept_links);
}

runner_ptr start_frontier(const job& task) { return std::make_unique<frontier_runner>(task); }

}  // namespace topolife::detail
