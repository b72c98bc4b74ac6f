#include "rule/experience.hpp"

#include "topology/topology_cache.hpp"

#include <algorithm>
#include <utility>

namespace topolife::detail {
namespace {

std::uint64_t hash_of_graph(const decision_graph& graph) {
  std::uint64_t hash = cell_hash(graph.entries) + graph.root;
  for (const question& asked : graph.questions) {
    hash = cell_hash(std::array<std::uint64_t, 5>{hash, asked.subject, asked.threshold, asked.seed,
                                                  reinterpret_cast<std::uintptr_t>(asked.test)});
  }
  return hash;
}

}  // namespace

std::optional<double> lift_account::buy(double saving) {
  const std::scoped_lock lock(mutex_);
  if (price_ > 0 && rent_ + saving < price_) return std::nullopt;
  price_ = std::max(2 * price_, usual_price);
  return std::exchange(rent_, 0) + saving;
}

void lift_account::pay_rent(double saving) {
  const std::scoped_lock lock(mutex_);
  rent_ += saving;
}

void lift_account::note_use(double saving) {
  const std::scoped_lock lock(mutex_);
  price_ = std::max(price_ - saving, usual_price);
}

void lift_account::note_failure(double sum) {
  constexpr double most_that_a_try_wastes = 1;
  const std::scoped_lock lock(mutex_);
  price_ = std::max(price_, 8 * std::min(sum, most_that_a_try_wastes));
}

std::optional<std::size_t> table_history::calls_to_check() const {
  const std::scoped_lock lock(mutex_);
  return calls_to_check_;
}

bool table_history::note(const decision_graph* graph, std::size_t calls, bool was_bought) {
  const std::uint64_t hash = graph != nullptr ? hash_of_graph(*graph) : 0;
  const std::scoped_lock lock(mutex_);
  const bool is_known = graph != nullptr && std::ranges::count(hashes_, hash) > 0;
  if (graph != nullptr && !is_known) {
    std::ranges::rotate(hashes_, hashes_.begin() + 1);
    hashes_.back() = hash;
  }
  calls_to_check_ = is_known || (graph != nullptr && was_bought) ? std::optional(calls) : std::nullopt;
  return is_known;
}

std::shared_ptr<experience> experience::of(std::uint64_t lineage, const topology_data& topology) {
  return topology.cache->get<experience>(std::make_shared<const std::uint64_t>(lineage),
                                         [] { return std::make_shared<experience>(); });
}

std::optional<double> experience::seconds_a_cell() const {
  const double seconds = seconds_a_cell_.load(std::memory_order_relaxed);
  return seconds > 0 ? std::optional(seconds) : std::nullopt;
}

/// The very first step is left out, as it makes what the loop keeps with the topology.
bool experience::wants_timing() {
  const unsigned step = steps_.load(std::memory_order_relaxed);
  steps_.store(step + 1, std::memory_order_relaxed);  // A count that is lost between threads does no harm.
  return step > 0 && (step < 8 || step % 8 == 0);
}

/// A step may have been held up, but cannot have been hurried. So a slower time is believed only little by little.
void experience::note_loop(double seconds_a_cell) {
  constexpr double most_growth = 1.25;
  seconds_a_cell_.store(std::min(seconds_a_cell, most_growth * this->seconds_a_cell().value_or(seconds_a_cell)),
                        std::memory_order_relaxed);
}

std::unique_ptr<lesson> experience::exchange(std::unique_ptr<lesson> other) {
  const std::scoped_lock lock(mutex_);
  return std::exchange(lesson_, std::move(other));
}

}  // namespace topolife::detail
