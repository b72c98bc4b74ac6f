#include "engines/activity_sampler.hpp"
#include "engines/cell_groups.hpp"
#include "engines/laps.hpp"
#include "engines/loop/runners.hpp"
#include "stores/array_store.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

class array_runner final : public loop_runner {
 public:
  explicit array_runner(const job& task)
      : loop_runner(task.rule),
        topology_(*task.rule->topology()),
        groups_(cell_groups_of(topology_)),
        start_(as_array(task.start)) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    if (!next_) next_.emplace(topology_, now().shared_places());
    start_timing();
    try {
      step(generation);
    } catch (const surroundings::unknown_cell&) {
      groups_->find_directions();
      step(generation);
    }
    note_time(static_cast<double>(topology_.numbering->slots()));
    std::swap(now_, next_);
    start_.reset();
    generation_ = generation;

    const auto matches_marker = [this] { return std::ranges::equal(now().all(), marker_); };
    const auto leave_marker = [this] { marker_.assign(now().all().begin(), now().all().end()); };
    return 1 + laps_.laps_in(1, at_most - 1, rule().period(), matches_marker, leave_marker);
  }

  /// The engines that skip empty space try a rule on it. One that declares nothing must not be, unless it occurs.
  std::optional<activity> measure_activity() override {
    if (rule().is_learnt_by_running()) return std::nullopt;
    return sampler_.look(topology_, generation_, 1e-9, [this](std::size_t slot, std::span<any_state> states) {
      std::copy_n(now().data() + now().places().index_of(slot), states.size(), states.begin());
    });
  }

  store_ptr finish() override {
    return now_ ? std::make_shared<const array_store>(rule().topology(), *std::move(now_), rule().states()) : start_;
  }

 private:
  const state_array& now() const { return now_ ? *now_ : start_->cells(); }

  void step(std::int64_t generation) {
    if (rule().hides_states()) {
      if (!looks_) looks_.emplace(topology_, now().shared_places());
      show(now().all(), looks_->data());
    }
    const bool lists_cells = rule().tells_cells_apart() || groups_->has_found_directions();
    row_moment* listed_time = nullptr;  // The rows whose cells are listed come last, and share their draws.

    cell_row row;
    row.is_binary = rule().states() == 2;
    for (const cell_groups::row& one : groups_->rows()) {
      groups_->describe(one, row);
      row.looks = looks_ ? looks_->data() : now().data();
      if (!row.is_run && row.weights == nullptr && rule().data().prefers_runs && is_common_degree(row.degree))
        gather_into_run(row);
      const bool is_listed = groups_->is_listed(one);
      if (is_listed && lists_cells) row.each = &groups_->listed_cells()[one.listed_from];
      if (rule().data().is_timed && is_listed) {
        if (listed_time == nullptr) listed_time = &moment_for(generation, groups_->draws().groups);
        row.time = listed_time;
        row.draw_places = &groups_->draws().places[one.listed_from];
      } else if (rule().data().is_timed) {
        give_moment_to_run(row, generation);
      }

      if (one.places == nullptr) {
        row.selves = now().data() + one.start;
        row.next = next_->data() + one.start;
        rule().next(row);
      } else {
        step_scattered(row, one.places);
      }
    }
    next_->seal();
  }

  /// Copies the neighbours into a column for each place in their lists.
  void gather_into_run(cell_row& row) {
    const std::size_t length = row.length;
    const std::size_t degree = row.degree;
    gathered_.resize(std::max(gathered_.size(), degree * length));
    columns_.resize(degree);
    for (std::size_t other = 0; other < degree; ++other) {
      columns_[other] = static_cast<array_link>(other * length);
      any_state* __restrict const column = &gathered_[other * length];
      const array_link* const links = row.links + other;
      const any_state* const from = row.looks;
      for (std::size_t k = 0; k < length; ++k) column[k] = from[links[k * degree]];
    }
    row.is_run = true;
    row.start = 0;
    row.links = columns_.data();
    row.looks = gathered_.data();
  }

  void step_scattered(cell_row& row, const array_link* places) {
    std::array<any_state, longest_row> selves;
    std::array<any_state, longest_row> results;
    const std::size_t length = row.length;
    const any_state* const from = now().data();
    for (std::size_t k = 0; k < length; ++k) selves[k] = from[places[k]];
    row.selves = selves.data();
    row.next = results.data();
    rule().next(row);
    any_state* const to = next_->data();
    for (std::size_t k = 0; k < length; ++k) to[places[k]] = results[k];
  }

  const topology_data& topology_;
  std::shared_ptr<const cell_groups> groups_;
  std::shared_ptr<const array_store> start_;  // The world until the first step, and then it is `now_`.
  std::optional<state_array> now_;
  std::optional<state_array> next_;
  std::optional<state_array> looks_;  // Nothing where every state looks like itself.
  budgeted_vector<any_state> marker_{"a byte for each cell"};
  std::vector<any_state> gathered_;
  std::vector<array_link> columns_;
  lap_finder laps_;
  activity_sampler sampler_;
  std::int64_t generation_ = 0;
};

}  // namespace

runner_ptr start_array_loop(const job& task) { return std::make_unique<array_runner>(task); }

}  // namespace topolife::detail
