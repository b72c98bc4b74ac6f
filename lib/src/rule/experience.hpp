#pragma once

#include <topolife/detail/decision_graph.hpp>
#include <topolife/detail/topology_data.hpp>

#include "rule/tree_learner.hpp"

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

namespace topolife::detail {

/// When to stop renting, and buy. A lift has a *price*, which is the time to find the rule's graph and compile it. Each
/// run on the loop pays as *rent* the time that the lift would have saved. The lift is bought once the rent comes to
/// the price, so a thousand single steps get it just as one long call does. Each purchase doubles the price and each
/// use brings it down again, so a rule that keeps changing, or has no graph, wastes an ever smaller share. All are
/// seconds.
class lift_account {
 public:
  static constexpr double usual_price = 0.008;

  explicit lift_account(double first_price) : price_(first_price) {}

  /// Buys it, if the rent so far and this run's saving come to the price. Gives their sum.
  std::optional<double> buy(double saving);

  void pay_rent(double saving);
  void note_use(double saving);

  /// What was bought for this sum came to nothing, so the next try must wait for several times as much.
  void note_failure(double sum);

 private:
  std::mutex mutex_;
  double price_;
  double rent_ = 0;
};

/// The last few tables that were made, whose circuits the engines still have.
class table_history {
 public:
  /// What making the next would take, if it is expected to be one of those.
  std::optional<std::size_t> calls_to_check() const;

  /// Says whether it is one of them. `was_bought` says that it will be compiled even if it is not.
  bool note(const decision_graph* graph, std::size_t calls, bool was_bought);

  /// The first costs nothing, since making it is also how a rule that is not pure is caught.
  lift_account account{0};

 private:
  mutable std::mutex mutex_;
  std::array<std::uint64_t, 4> hashes_{};
  std::optional<std::size_t> calls_to_check_;
};

/// What has been learnt of a rule that declares no states. See world/running/learning.cpp.
struct lesson {
  tree_learner learner;
  /// The branches that the engines have been given. Its last state is the blank.
  graph_ptr graph{};
  std::size_t size_of_graph = 0;  // That of the learner, when the graph was made.
  any_state highest = 0;          // No state that has occurred is higher.
  std::size_t calls_since_graph = 0;
  std::int64_t clean_steps = 0;
  /// The seconds that learning is reckoned to have saved, less those that compiling has taken.
  double gain = 0;
};

/// What the calls of `evolve` so far have shown about one lineage of rules on one topology. None of it is taken on
/// trust: it bears only on the choice of engine, but for the lesson, which is checked against the rule before each use.
class experience {
 public:
  static std::shared_ptr<experience> of(std::uint64_t lineage, const topology_data& topology);

  /// What the loop has lately taken for a cell, at its best.
  std::optional<double> seconds_a_cell() const;

  /// Reading the clock would slow the steps of a small world, so only some are timed.
  bool wants_timing();
  void note_loop(double seconds_a_cell);

  /// A run takes the lesson out, and gives it back at the end. Another that finds none goes without.
  std::unique_ptr<lesson> exchange(std::unique_ptr<lesson> other);

  /// The rule has asked about single links, so it cannot run where repeats stand for weights.
  std::atomic<bool> has_wanted_links = false;
  table_history tables;
  table_history tables_of_generations;
  lift_account learning{lift_account::usual_price};

 private:
  std::atomic<double> seconds_a_cell_ = 0;
  std::atomic<unsigned> steps_ = 0;
  std::mutex mutex_;
  std::unique_ptr<lesson> lesson_;
};

}  // namespace topolife::detail
