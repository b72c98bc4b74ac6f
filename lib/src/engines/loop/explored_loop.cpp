// Values on any endless topology. The cells that activity has reached are numbered, and their states are one array. A
// cell can change only if it, or a cell that it reads, changed in the generation before; or, where the rule takes the
// moment or the background is changing, if one of those is alive.
#include "engines/cell_batch.hpp"
#include "engines/endless_space.hpp"
#include "engines/loop/loop.hpp"
#include "engines/sparse/explored_graph.hpp"
#include "stores/state_array.hpp"
#include "stores/values/value_list.hpp"
#include "topology/topology_cache.hpp"

#include <mutex>

namespace topolife::detail {

namespace {

/// Keeps the links between runs. A run that finds them lent out explores its own.
class graph_keeper {
 public:
  static std::unique_ptr<explored_graph> exchange(const topology_data& topology,
                                                  std::unique_ptr<explored_graph> other) {
    const auto keeper = topology.cache->get<graph_keeper>([] { return std::make_shared<graph_keeper>(); });
    const std::scoped_lock lock(keeper->mutex_);
    return std::exchange(keeper->graph_, std::move(other));
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<explored_graph> graph_;
};

class explored_runner final : public runner {
 public:
  explicit explored_runner(const job& task)
      : rule_(task.rule),
        topology_(*rule_->topology()),
        type_(rule_->type()),
        space_(*rule_, task.start->values()->usual()),
        usual_(space_.state()),
        batch_(*rule_),
        states_(type_),
        results_(type_) {
    load(*task.start->values(), graph_keeper::exchange(topology_, nullptr));
  }

  bool is_loop() const override { return true; }

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    if (is_mostly_trail()) load(*as_list(), nullptr);
    space_.advance(generation);
    is_sound_ = false;
    find_candidates(knows_changes_ ? changed_ : ever_alive_);
    results_.resize(candidates_.size());
    batch_.begin(states_[0], generation);
    for (std::size_t k = 0; const number cell : candidates_)
      batch_.add((*graph_)[cell], cell, graph_->neighbours(cell), graph_->weights(cell), results_[k++]);
    batch_.flush();
    make_changes();
    is_sound_ = true;
    knows_changes_ = space_.is_steady();
    return knows_changes_ && changed_.empty() ? at_most : 1;
  }

  store_ptr finish() override {
    if (!is_sound_) graph_->forget_links();
    const store_ptr cells = as_list();
    if (is_sound_) graph_keeper::exchange(topology_, std::move(graph_));
    return cells;
  }

 private:
  using number = explored_graph::number;
  static constexpr const char* purpose = "the cells near changes";

  struct marks {
    bool is_candidate = false;
    bool has_lived = false;
  };

  void load(const value_store& cells, std::unique_ptr<explored_graph> known) {
    const auto population = static_cast<std::size_t>(cells.population());
    if (!known || is_far_larger(known->size(), population)) known = std::make_unique<explored_graph>();
    budgeted_vector<number> live(purpose);
    value_buffer states(type_);
    cells.for_each_value([&](const any_cell& cell, const any_state* state) {
      live.push_back(known->number_of(cell));
      states.push_back(state);
    });
    states_.resize(std::max(states_.size(), known->size()));  // Nothing after this throws, so the world is never lost.
    marks_.resize(states_.size());
    graph_ = std::move(known);
    ever_alive_ = std::move(live);
    states_.resize(graph_->size());
    marks_.assign(graph_->size(), {});
    usual_.fill(states_[0], states_.size());
    for (std::size_t k = 0; const number cell : ever_alive_) {
      copy_state(states[k++], states_[cell], type_.size);
      marks_[cell].has_lived = true;
    }
    population_ = population;
    knows_changes_ = false;
  }

  std::shared_ptr<const value_list> as_list() const {
    auto list = std::make_shared<value_list>(rule_->topology(), usual_);
    for (const number cell : ever_alive_) list->set((*graph_)[cell], states_[cell]);
    return list;
  }

  static bool is_far_larger(std::size_t explored, std::size_t population) {
    constexpr std::size_t always_kept = 1 << 14;
    constexpr std::size_t explored_a_live_cell = 256;
    return explored > always_kept + (explored_a_live_cell * population);
  }

  bool is_mostly_trail() const { return ever_alive_.size() > 1024 + (4 * population_); }

  void find_candidates(std::span<const number> stirred) {
    const auto is_cause = [this](number cell) { return knows_changes_ || !usual_.is_like(states_[cell]); };
    for (const number cell : stirred) {
      if (is_cause(cell)) graph_->surround(topology_, cell);
    }
    const std::size_t before = states_.size();
    marks_.resize(graph_->size());
    states_.resize(graph_->size());
    usual_.fill(states_[before], states_.size() - before);

    candidates_.clear();
    const auto add = [this](number cell) {
      if (!std::exchange(marks_[cell].is_candidate, true)) candidates_.push_back(cell);
    };
    for (const number cell : stirred) {
      if (!is_cause(cell)) continue;
      add(cell);
      std::ranges::for_each(graph_->readers(cell), add);
    }
  }

  /// Whatever can throw comes first, so that the world changes whole or not at all.
  void make_changes() {
    changed_.clear();
    changed_.reserve(candidates_.size());
    if (const std::size_t most = ever_alive_.size() + candidates_.size(); ever_alive_.capacity() < most)
      ever_alive_.reserve(2 * most);
    if (usual_ != space_.state()) {
      usual_ = space_.state();
      usual_.fill(states_[0], states_.size());
      population_ = 0;
    }
    for (std::size_t k = 0; const number cell : candidates_) {
      const any_state* const next = results_[k++];
      marks_[cell].is_candidate = false;
      if (type_.are_alike(next, states_[cell], 1)) continue;
      if (usual_.is_like(states_[cell])) ++population_;
      if (usual_.is_like(next)) --population_;
      copy_state(next, states_[cell], type_.size);
      changed_.push_back(cell);
      if (!std::exchange(marks_[cell].has_lived, true)) ever_alive_.push_back(cell);
    }
  }

  rule_ptr rule_;
  const topology_data& topology_;
  const state_type& type_;
  endless_space space_;
  any_value usual_;  // The background of `states_`.
  cell_batch batch_;
  std::unique_ptr<explored_graph> graph_;
  value_buffer states_;
  value_buffer results_;  // For each candidate.
  budgeted_vector<marks> marks_{purpose};
  budgeted_vector<number> ever_alive_{purpose};
  budgeted_vector<number> changed_{purpose};
  budgeted_vector<number> candidates_{purpose};
  std::size_t population_ = 0;
  bool knows_changes_ = false;
  bool is_sound_ = true;  // No exception has left the graph half explored.
};

}  // namespace

runner_ptr start_explored_loop(const job& task) { return std::make_unique<explored_runner>(task); }

}  // namespace topolife::detail
