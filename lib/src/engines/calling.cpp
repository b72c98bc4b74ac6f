// Where cells lie in runs, the rule's own loop reads their neighbours in place. The other cells are taken in batches of
// equal degree, so that on a network with hubs the processor still knows how long each loop over neighbours will be.
#include "engines/calling.hpp"

#include "base/threads/interruption.hpp"
#include "engines/activity_sampler.hpp"
#include "engines/cell_groups.hpp"
#include "engines/laps.hpp"
#include "stores/packed_store.hpp"

#include <algorithm>
#include <ranges>

namespace topolife::detail {
namespace {

/// The cells of a batch that are gathered for one call of the rule's loop.
constexpr std::size_t cells_a_call = 256;

/// Adds up the neighbours of each of some cells. `Degree` is theirs, or 0 if it is known only at run time.
template <std::size_t Degree>
void add_neighbours(const std::uint32_t* links, std::size_t degree, const any_state* looks,
                    std::span<std::uint32_t> sums) {
  for (std::uint32_t& total : sums) {
    std::uint32_t sum = 0;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < (Degree != 0 ? Degree : degree); ++k) sum += looks[*links++];
    total = sum;
  }
}

constexpr auto summers = []<std::size_t... Degree>(std::index_sequence<Degree...>) {
  return std::array{add_neighbours<Degree>...};
}(std::make_index_sequence<9>{});

class calling_runner final : public runner {
 public:
  explicit calling_runner(const job& task)
      : rule_(task.rule),
        numbers_(*rule_->topology()->numbering),
        groups_(cell_groups_of(*rule_->topology())),
        now_(purpose, numbers_.slots()),
        next_(purpose, now_.size()),
        looks_(purpose, rule_->hides_states() ? now_.size() : 0),
        by_count_(groups_->batches.size()) {
    const std::shared_ptr<const packed_store> start = as_packed(task.start);
    result_memory_.grow_to(static_cast<double>(start->places()->words() * sizeof(word) * planes_for(rule_->states())),
                           purpose);
    start->places()->read(start->bits(), 0, now_);

    // A rule that sees its neighbours as only 0 or 1 may depend on no more than their sum and the degree.
    const auto is_binary = [this](int state) { return rule_->seen_as(static_cast<any_state>(state)) <= 1; };
    may_only_count_ = rule_->data().traits && !tells_cells_apart() &&
                      std::ranges::all_of(std::views::iota(0, rule_->states()), is_binary);
  }

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    generation_ = generation;
    if (!looks_.empty())
      std::ranges::transform(now_, looks_.begin(), std::bind_front(&bound_rule::seen_as, rule_.get()));
    try {
      step();
    } catch (const surroundings::unknown_cell&) {
      looks_about_ = true;
      may_only_count_ = false;
      cells_.clear();
      step();
    }
    std::swap(now_, next_);
    return 1 + laps_.laps_in(
                   1, at_most - 1, rule_->period(), [this] { return now_ == marker_; }, [this] { marker_ = now_; });
  }

  /// The engines that skip empty space try a rule on it. One that declares nothing must not be, unless it occurs.
  std::optional<activity> measure_activity() override {
    if (rule_->is_learnt_by_running()) return std::nullopt;
    return sampler_.look(*rule_->topology(), generation_, 1e-9, [this](std::size_t slot, std::span<any_state> states) {
      std::ranges::copy(std::span(now_).subspan(slot, states.size()), states.begin());
    });
  }

  store_ptr finish() override {
    result_memory_ = {};
    return packed_store::from_slots(rule_->topology(), [this](std::size_t first, std::span<any_state> run) {
      std::ranges::copy(std::span(now_).subspan(first, run.size()), run.begin());
    });
  }

 private:
  static constexpr const char* purpose = "a byte for each cell";
  static constexpr std::int16_t not_asked = -1;

  bool tells_cells_apart() const {
    return rule_->data().is_positional || rule_->data().is_timed || !rule_->data().tests.empty();
  }

  const any_state* looks() const { return looks_.empty() ? now_.data() : looks_.data(); }

  void step() {
    cells_used_ = 0;
    for (const cell_groups::run& run : groups_->runs) step_run(run);
    for (std::size_t number = 0; number < groups_->batches.size(); ++number) {
      const cell_groups::batch& batch = groups_->batches[number];
      may_only_count_ = may_only_count_ && step_by_counts(batch, by_count_[number]);
      if (!may_only_count_) step_batch(batch);
    }
  }

  /// Every step takes the cells in the same order, so they are made only in the first.
  const any_cell* next_cells(std::size_t count, const std::function<std::size_t(std::size_t)>& slot_of) {
    while (cells_.size() < cells_used_ + count)
      cells_.push_back(numbers_.cell_at(slot_of(cells_.size() - cells_used_)));
    return &cells_[std::exchange(cells_used_, cells_used_ + count)];
  }

  void call(cell_row row, bool is_along_x, const std::function<std::size_t(std::size_t)>& slot_of) {
    const rule_data& rule = rule_->data();
    const bool can_count_along = is_along_x && rule.by_row && (rule.takes_points || !rule.is_positional);
    row.when = rule_->at(generation_);
    if (looks_about_ || (tells_cells_apart() && !can_count_along)) row.each = next_cells(row.next.size(), slot_of);
    if (rule.by_row && !looks_about_) {
      rule_->next(row);
      return;
    }
    shown_.resize(row.neighbours.size());
    for (std::size_t k = 0; k < row.next.size(); ++k) {
      heed_interruption(shown_.size() + 1);
      std::ranges::transform(row.neighbours, shown_.begin(), [k](const any_state* states) { return states[k]; });
      row.next[k] = rule_->next(row.selves[k], {.topology = row.topology,
                                                .cell = row.each != nullptr ? &row.each[k] : row.first,
                                                .states = shown_,
                                                .when = row.when});
    }
  }

  void step_run(const cell_groups::run& run) {
    constexpr std::size_t longest_call = 1 << 12;
    for (std::size_t done = 0; done < run.length; done += longest_call) {
      const std::size_t slot = run.slot + done;
      columns_.resize(run.steps->size());
      std::ranges::transform(*run.steps, columns_.begin(),
                             [here = looks() + slot](std::ptrdiff_t step) { return here + step; });
      const any_cell first = done == 0 ? run.first : numbers_.cell_at(slot);
      call({rule_->topology().get(), &first, &now_[slot], columns_,
            std::span(next_).subspan(slot, std::min(longest_call, run.length - done))},
           rule_->topology()->lattice.has_value(), [slot](std::size_t k) { return slot + k; });
    }
  }

  void step_batch(const cell_groups::batch& batch) {
    const std::size_t degree = batch.degree;
    const std::size_t pitch = std::min(cells_a_call, batch.slots.size());
    gathered_.resize(std::max(gathered_.size(), degree * pitch));
    columns_.resize(degree);
    for (std::size_t other = 0; other < degree; ++other) columns_[other] = &gathered_[other * pitch];
    std::array<any_state, cells_a_call> selves;
    std::array<any_state, cells_a_call> results;
    for (std::size_t done = 0; done < batch.slots.size(); done += pitch) {
      const auto slots = std::span(batch.slots).subspan(done, std::min(pitch, batch.slots.size() - done));
      gather(batch.links.data() + (done * degree), degree, slots.size(), looks(), gathered_.data(), pitch);
      std::ranges::transform(slots, selves.begin(), [now = now_.data()](std::size_t slot) { return now[slot]; });
      call({rule_->topology().get(), &batch.example, selves.data(), columns_, std::span(results).first(slots.size())},
           false, [&slots](std::size_t k) { return slots[k]; });
      any_state* const next = next_.data();
      for (std::size_t k = 0; k < slots.size(); ++k) next[slots[k]] = results[k];
    }
  }

  static void gather(const std::uint32_t* links, std::size_t degree, std::size_t cells, const any_state* looks,
                     any_state* __restrict columns, std::size_t pitch) {
    for (std::size_t other = 0; other < degree; ++other) {
      for (std::size_t k = 0; k < cells; ++k) columns[(other * pitch) + k] = looks[links[(k * degree) + other]];
    }
  }

  /// Calls the rule once for each state and sum that occurs in the batch, and keeps the answer. False if it proves to
  /// ask which neighbours are alive, and not only how many.
  bool step_by_counts(const cell_groups::batch& batch, std::vector<std::int16_t>& known) {
    heed_interruption(batch.links.size());
    const std::size_t degree = batch.degree;
    known.resize(static_cast<std::size_t>(rule_->states()) * (degree + 1), not_asked);
    std::array<std::uint32_t, cells_a_call> sums;
    for (std::size_t done = 0; done < batch.slots.size(); done += sums.size()) {
      const auto slots = std::span(batch.slots).subspan(done, std::min(sums.size(), batch.slots.size() - done));
      const std::span<const std::uint32_t> links = std::span(batch.links).subspan(done * degree);
      summers.at(degree < summers.size() ? degree : 0)(links.data(), degree, looks(),
                                                       std::span(sums).first(slots.size()));
      for (std::size_t k = 0; (k = look_up(known, slots, sums, k)) < slots.size();) {
        const any_state self = now_[slots[k]];
        if (!ask(batch, links.subspan(k * degree, degree), self, known[entry_for(self, sums[k])])) return false;
      }
    }
    return true;
  }

  std::size_t entry_for(any_state self, std::size_t sum) const {
    return (sum * static_cast<std::size_t>(rule_->states())) + self;
  }

  /// Finishes the cells from `first` on. Gives the place of one whose answer is not known, or else the end.
  std::size_t look_up(std::span<const std::int16_t> known, std::span<const std::uint32_t> slots,
                      std::span<const std::uint32_t> sums, std::size_t first) {
    const any_state* const now = now_.data();
    any_state* __restrict const next = next_.data();
    for (; first < slots.size(); ++first) {
      const std::int16_t answer = known[entry_for(now[slots[first]], sums[first])];
      if (answer == not_asked) break;
      next[slots[first]] = static_cast<any_state>(answer);
    }
    return first;
  }

  bool ask(const cell_groups::batch& batch, std::span<const std::uint32_t> links, any_state self,
           std::int16_t& answer) {
    shown_.resize(links.size());
    std::ranges::transform(links, shown_.begin(), [this](std::size_t slot) { return looks()[slot]; });
    const surroundings around{
        .topology = rule_->topology().get(), .cell = &batch.example, .states = shown_, .is_example = true};
    answer = rule_->settled_answer(self, around,
                                   rule_->times_to_ask(static_cast<double>(by_count_.size() * (links.size() + 1) * 2)));
    return !around.was_inspected;
  }

  rule_ptr rule_;
  const numbering& numbers_;
  std::shared_ptr<const cell_groups> groups_;
  budgeted_vector<any_state> now_;
  budgeted_vector<any_state> next_;
  budgeted_vector<any_state> looks_;  // Empty where every state looks like itself.
  budgeted_vector<any_state> marker_{purpose};
  reservation result_memory_;  // Held from the start, so that a run which finishes can hand its world over.
  lap_finder laps_;
  activity_sampler sampler_;
  std::int64_t generation_ = 0;

  bool looks_about_ =
      false;  // The rule looks in a direction off a lattice, which takes the cell and a call of its own.
  budgeted_vector<any_cell> cells_{"the cells that the rule is given"};
  std::size_t cells_used_ = 0;
  bool may_only_count_ = false;
  std::vector<std::vector<std::int16_t>> by_count_;  // For each batch, the next state for each state and sum.

  budgeted_vector<any_state> gathered_{purpose};
  std::vector<const any_state*> columns_;
  std::vector<any_state> shown_;
};

}  // namespace

runner_ptr start_calling(const job& task) { return std::make_unique<calling_runner>(task); }

}  // namespace topolife::detail
