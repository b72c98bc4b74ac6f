#include "engines/stepper.hpp"

#include "engines/activity_sampler.hpp"
#include "engines/laps.hpp"
#include "stores/packed_store.hpp"
#include "topology/topology_cache.hpp"

#include <topolife/detail/cell_test.hpp>

#include <algorithm>
#include <cassert>

namespace topolife::detail {
namespace {

class packed_runner final : public runner {
 public:
  packed_runner(const job& task, std::shared_ptr<const stepper> kernel)
      : start_(as_packed(task.start)),
        layout_(*start_->places()),
        rule_(task.rule),
        states_(task.rule->states()),
        threads_(task.threads),
        kernel_(std::move(kernel)),
        laps_(layout_.words() * word_bits) {
    if (start_->bits().size() == planes_for(states_)) return;
    for (std::size_t k = 0; k < std::min(planes_for(states_), start_->bits().size()); ++k)
      now_.push_back(start_->bits()[k].clone());
    layout_.extend(now_, states_);
  }

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    while (next_.size() < planes_for(states_)) next_.push_back(plane::to_overwrite(layout_.words(), layout_.margin()));
    const bool is_first = now_.empty();
    const std::int64_t taken = kernel_->advance({is_first ? start_->bits() : now_,
                                                 next_,
                                                 now_,
                                                 {generation, rule_->data().seed},
                                                 is_first ? 1 : at_most,
                                                 threads_});
    assert(taken >= 1 && taken <= at_most);
    if (taken % 2 != 0) std::swap(now_, next_);
    stepped_ += taken;
    if (kernel_->is_costly() && rule_->period() == 1 && taken == 1 && is_same(next_, stirring_)) return at_most;
    return taken + laps_.laps_in(
                       taken, at_most - taken, rule_->period(), [this] { return is_same(marker_, witness_); },
                       [this] { leave_marker(); });
  }

  std::optional<activity> measure_activity() override {
    return sampler_.look(*start_->topology(), stepped_, 1e-11, [this](std::size_t slot, std::span<any_state> states) {
      layout_.read(now_.empty() ? start_->bits() : now_, slot, states);
    });
  }

  store_ptr finish() override {
    return now_.empty()
               ? start_
               : std::make_shared<const packed_store>(start_->topology(), start_->places(), std::move(now_), states_);
  }

  std::optional<std::uint64_t> fingerprint() override {
    if (!cell_bits_) cell_bits_ = cell_bits_of(*start_->topology());
    std::uint64_t hash = 0;
    for (const plane& one : now_.empty() ? start_->bits() : now_)
      hash = mix(hash + hash_words(one.data(), cell_bits_->data(), layout_.words()));
    return hash;
  }

 private:
  /// Where two worlds differed last time they nearly always differ again, so a comparison usually reads one word.
  bool is_same(const planes& other, std::optional<difference>& witness) const {
    if (other.empty() || (witness && witness->tells_apart(now_, other))) return false;
    witness = layout_.find_difference(now_, other);
    return !witness;
  }

  void leave_marker() {
    marker_.clear();
    marker_ = clone_of(now_);
  }

  std::shared_ptr<const packed_store> start_;
  const layout& layout_;
  rule_ptr rule_;
  int states_;
  unsigned threads_;
  std::shared_ptr<const stepper> kernel_;
  planes now_;  // Empty while the world is still `start_`.
  planes next_;
  std::shared_ptr<const plane> cell_bits_;
  planes marker_;
  std::optional<difference> witness_;   // Where the world last differed from the marker.
  std::optional<difference> stirring_;  // Where it last differed from the generation before.
  lap_finder laps_;
  activity_sampler sampler_;
  std::int64_t stepped_ = 0;
};

/// A stepper holds the answers to its rule's tests. Where those can change, they are part of what it is found by.
struct graph_with_answers {
  graph_ptr graph;
  /// A plane for each test. A store would hold the topology, whose cache holds this.
  planes answers{};
  std::shared_ptr<const layout> places{};

  friend bool operator==(const graph_with_answers& left, const graph_with_answers& right) {
    return *left.graph == *right.graph && !left.places->find_difference(left.answers, right.answers);
  }
};

}  // namespace

std::int64_t stepper::advance(const leap& task) const {
  step(task.from, task.odd, task.when, task.threads);
  for (plane& one : task.odd) places_->seal(one.data());
  return 1;
}

runner_ptr start_packed(const job& task, stepper_factory make) {
  const topology_ptr& topology = task.start->topology();
  const graph_ptr& graph = task.rule->graph();
  graph_with_answers wanted{graph};
  for (const auto& test : graph->tests) {
    if (test->is_fixed) continue;
    const std::shared_ptr<const packed_store> answers = answers_to(*test, topology);
    wanted.answers.push_back(answers->bits()[0].clone());
    wanted.places = answers->places();
  }
  if (wanted.answers.empty())
    return start_packed(task, topology->cache->get<const stepper>(graph, [&] { return make(topology, graph); }));
  using held = const std::shared_ptr<const stepper>;
  return start_packed(task, *topology->cache->get<held>(std::make_shared<const graph_with_answers>(std::move(wanted)),
                                                        [&] { return std::make_shared<held>(make(topology, graph)); }));
}

runner_ptr start_packed(const job& task, std::shared_ptr<const stepper> kernel) {
  return std::make_unique<packed_runner>(task, std::move(kernel));
}

}  // namespace topolife::detail
