// A cell can change only if it, or a cell that it reads, changed in the generation before. So each generation looks at
// just those cells, and a still life costs nothing. Each cell also keeps its count of live neighbours, which a change
// adjusts, so a counting rule never looks at a neighbour at all. If the topology says with what weight each cell is
// read, such a rule does not even need to know who the neighbours are.
//
// A change is passed on to its readers at the start of the next step, so the last step of a run explores nothing.
//
// Under a rule that takes the moment, a cell may change with no such cause. Then every live cell counts as changed.
#include <topolife/detail/sums.hpp>

#include "base/threads/interruption.hpp"
#include "engines/sparse/explored_graph.hpp"
#include "engines/sparse/terrain.hpp"

namespace topolife::detail {
namespace {

class cell_terrain final : public terrain {
 public:
  /// The world comes in as changes to an empty one.
  void load(const store& cells, const bound_rule& rule) override {
    rule_ = &rule;
    by_count_.clear();
    changes_.clear();
    for_each_unordered(
        cells, [this](const any_cell& cell, any_state state) { changes_.push_back({graph_.number_of(cell), state}); });
    records_.resize(graph_.size());
    make_changes();
  }

  bool step(std::int64_t generation) override {
    generation_ = generation;
    pass_on_changes();
    find_changes();
    make_changes();
    return !changes_.empty();
  }

  cell_listing live_cells() const override {
    cell_listing listing;
    for (const number cell : ever_alive_) {
      if (const any_state state = records_[cell].state; state != 0) listing.cells[graph_[cell]] = state;
    }
    return listing;
  }

  std::pair<std::size_t, std::size_t> changes_and_population() const override { return {changes_.size(), population_}; }

  void clear() override {
    for (const number cell : ever_alive_) {
      records_[cell] = {};
      if (!graph_.knows_readers(cell)) continue;
      for (const number reader : graph_.readers(cell)) records_[reader] = {};
    }
    ever_alive_.clear();
    queued_ = population_ = 0;
  }

  bool is_mostly_trail() const override {
    constexpr std::size_t always_kept = 1 << 18;
    constexpr std::size_t explored_a_live_cell = 64;
    return graph_.size() > always_kept + (explored_a_live_cell * population_);
  }

  void forget_links() override { graph_.forget_links(); }

 private:
  using number = explored_graph::number;

  static constexpr const char* purpose = "the cells near changes";

  struct record {
    std::int32_t live_neighbours = 0;
    any_state state = 0;
    bool is_queued = false;
    bool has_lived = false;
  };

  struct change {
    number cell;
    any_state state;
    /// 1 if it came to look alive, and -1 if it ceased to.
    std::int8_t gain = 0;
  };

  void find_changes() {
    heed_interruption(queued_);
    changes_.resize(queued_);
    std::size_t count = 0;
    const any_state restless = rule_->data().is_timed ? 0xff : 0;
    const auto try_each = [&](const auto& next_state) {
      const record* const records = records_.data();
      change* const changes = changes_.data();
      for (const number cell : std::span(queue_).first(queued_)) {
        const any_state next = next_state(cell, records[cell]);
        changes[count] = {cell, next};
        // No branch, since the processor could not guess it.
        count += ((next ^ records[cell].state) | (next & restless)) != 0 ? 1U : 0U;
      }
    };
    if (rule_->is_counting()) {
      try_each([this](number /*cell*/, const record& now) { return next_by_count(now); });
    } else {
      try_each([this](number cell, const record& now) { return next_by_looking(cell, now); });
    }
    changes_.resize(count);
  }

  any_state next_by_count(const record& now) {
    constexpr std::int16_t not_asked = -1;
    const std::size_t entry = (static_cast<std::size_t>(now.live_neighbours) * max_states) + now.state;
    if (entry >= by_count_.size() || by_count_[entry] == not_asked) [[unlikely]] {
      // Only weights make a count negative, or this large.
      constexpr std::int32_t most_kept = 1 << 12;
      if (now.live_neighbours < 0 || now.live_neighbours > most_kept)
        return rule_->next_by_count(now.state, now.live_neighbours);
      by_count_.resize(std::max(by_count_.size(), entry + 1), not_asked);
      by_count_[entry] = rule_->settled_answer(now.state, now.live_neighbours, 8);
    }
    return static_cast<any_state>(by_count_[entry]);
  }

  any_state next_by_looking(number cell, const record& now) {
    const std::span<const number> links = graph_.neighbours(cell);
    around_.resize(links.size());
    std::ranges::transform(links, around_.begin(), [this](number other) { return records_[other].state; });
    return rule_->next(graph_[cell], now.state, around_, generation_, graph_.weights(cell));
  }

  /// Whatever can throw comes first, so that the world changes whole or not at all.
  void make_changes() {
    if (ever_alive_.capacity() < ever_alive_.size() + changes_.size()) {
      ever_alive_.reserve((2 * ever_alive_.size()) + changes_.size());
    }
    record* const records = records_.data();
    for (auto& [cell, state, gain] : changes_) {
      const any_state before = std::exchange(records[cell].state, state);
      if (!std::exchange(records[cell].has_lived, true)) ever_alive_.push_back(cell);
      population_ += static_cast<std::size_t>(state != 0) - static_cast<std::size_t>(before != 0);
      gain = static_cast<std::int8_t>(int{rule_->seen_as(state) != 0} - int{rule_->seen_as(before) != 0});
    }
  }

  /// Adjusts the counts, and queues the cells that may change next.
  void pass_on_changes() {
    const topology_data& topology = *rule_->topology();
    const bool is_counting = rule_->is_counting();
    for (const change& one : changes_)
      is_counting ? graph_.reach_readers(topology, one.cell) : graph_.surround(topology, one.cell);
    records_.resize(graph_.size());
    if (queue_.size() <= graph_.size()) queue_.resize(graph_.size() + 1);

    record* const records = records_.data();
    number* const queue = queue_.data();
    for (const number cell : std::span(queue, queued_)) records[cell].is_queued = false;
    std::size_t queued = 0;
    const auto enqueue = [&](number cell) {
      queue[queued] = cell;
      queued += std::exchange(records[cell].is_queued, true) ? 0U : 1U;
    };
    const bool counts_by_weight = is_counting && topology.has_weights();
    for (const auto [cell, state, gain] : changes_) {
      enqueue(cell);
      const bool is_uneven = counts_by_weight && !graph_.weights_of_readers(cell).empty();
      const int plain_gain = is_uneven ? 0 : gain;
      for (const number reader : graph_.readers(cell)) {
        records[reader].live_neighbours += plain_gain;
        enqueue(reader);
      }
      if (is_uneven) add_to_counts_by_weight(cell, gain);
    }
    queued_ = queued;
  }

  void add_to_counts_by_weight(number cell, int gain) {
    const std::span<const number> readers = graph_.readers(cell);
    const std::span<const double> weights = graph_.weights_of_readers(cell);
    for (std::size_t link = 0; link < readers.size(); ++link) {
      std::int32_t& count = records_[readers[link]].live_neighbours;
      count = added(count, weighed(gain, weights[link]));
    }
  }

  const bound_rule* rule_ = nullptr;
  std::int64_t generation_ = 0;
  explored_graph graph_;
  budgeted_vector<record> records_{purpose};

  budgeted_vector<number> queue_{purpose};  // The first `queued_` are to be looked at next.
  std::size_t queued_ = 0;
  budgeted_vector<change> changes_{purpose};
  budgeted_vector<number> ever_alive_{purpose};
  std::size_t population_ = 0;

  budgeted_vector<std::int16_t> by_count_{purpose};
  std::vector<any_state> around_;
};

}  // namespace

std::unique_ptr<terrain> make_cell_terrain() { return std::make_unique<cell_terrain>(); }

}  // namespace topolife::detail
