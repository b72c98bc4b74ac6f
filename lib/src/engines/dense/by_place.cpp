// A rule that takes the cell usually treats whole regions alike. Each cell is tried with every state and count, and the
// results are its *signature*. Cells with one signature form a class. The rule's graph first tests each binary digit of
// the cell's class, and then goes on as that class's signature says.

#include "engines/dense/by_place.hpp"
#include "engines/calling.hpp"
#include "engines/cell_groups.hpp"
#include "engines/dense/dense.hpp"
#include "topology/geometry.hpp"

#include <topolife/detail/cell_test.hpp>

#include <bit>

namespace topolife::detail {
namespace {

/// Bit `2 * count + state` is the next state.
using signature = std::uint64_t;

constexpr std::size_t most_signed_neighbours = 31;
constexpr std::size_t most_classes = 16;

class classifier {
 public:
  explicit classifier(const bound_rule& rule)
      : rule_(rule), classes_("the classes of cell", rule.topology()->numbering->slots()) {
    ones_.fill(1);
  }

  /// False if the rule cannot be described by a few signatures.
  bool add_all(const cell_groups& groups) {
    const numbering& numbers = *rule_.topology()->numbering;
    for (const cell_groups::run& run : groups.runs) {
      for (std::size_t done = 0; done < run.length; done += longest) {
        if (!add(numbers.cell_at(run.slot + done), run.slot + done, std::min(longest, run.length - done),
                 run.steps->size()))
          return false;
      }
    }
    return std::ranges::all_of(groups.batches, [&](const cell_groups::batch& batch) {
      return std::ranges::all_of(batch.slots,
                                 [&](std::size_t slot) { return add(numbers.cell_at(slot), slot, 1, batch.degree); });
    });
  }

  std::span<const signature> signatures() const { return signatures_; }

  std::shared_ptr<const cell_test> test_of_digit(std::size_t digit) const {
    const auto along_row = [this, digit, extent = *rule_.topology()->lattice->extent()](const any_point& start,
                                                                                        std::span<any_state> row) {
      const any_state* const classes = &classes_[index_in(extent, start)];
      for (std::size_t x = 0; x < row.size(); ++x) row[x] = classes[x] >> digit & 1;
    };
    const auto at = [this, digit](const any_cell& cell) -> any_state {
      return classes_[rule_.topology()->numbering->slot_of(cell).value()] >> digit & 1;
    };
    return std::make_shared<const cell_test>(cell_test{{at, along_row}});
  }

 private:
  static constexpr std::size_t longest = 1024;

  /// Cells along a row, which all have this degree.
  bool add(const any_cell& first, std::size_t slot, std::size_t length, std::size_t degree) {
    const std::size_t trials = 2 * (degree + 1);
    results_.resize(trials * length);
    columns_.assign(degree, zeros_.data());
    std::array<any_state, longest> again;
    std::array<any_state, longest> is_unlike_last;
    std::fill_n(is_unlike_last.begin(), length, 0);
    for (std::size_t trial = 0; trial < trials; ++trial) {
      if (trial >= 2) columns_[(trial / 2) - 1] = ones_.data();
      const std::span<any_state> results = std::span(results_).subspan(trial * length, length);
      cell_row row{rule_.topology().get(), &first, trial % 2 != 0 ? ones_.data() : zeros_.data(), columns_, results};
      if (rule_.next(row)) return false;
      // A rule that draws at random must go on being called.
      row.next = std::span(again).first(length);
      if (rule_.next(row) || !std::ranges::equal(results, row.next)) return false;
      for (std::size_t k = 1; k < length; ++k) is_unlike_last[k] |= static_cast<any_state>(results[k] ^ results[k - 1]);
    }

    any_state current = 0;
    for (std::size_t k = 0; k < length; ++k) {
      if (k == 0 || is_unlike_last[k] != 0) current = class_of(k, length, trials);
      if (current == most_classes) return false;
      classes_[slot + k] = current;
    }
    return true;
  }

  /// A cell by an edge has few neighbours, and joins any class that agrees with it on the counts that it can have.
  any_state class_of(std::size_t place, std::size_t length, std::size_t trials) {
    signature own = 0;
    for (std::size_t trial = 0; trial < trials; ++trial) own |= signature{results_[(trial * length) + place]} << trial;
    const auto agrees = [&](signature other) { return (own ^ other) << (word_bits - trials) == 0; };
    const auto number = static_cast<std::size_t>(std::ranges::find_if(signatures_, agrees) - signatures_.begin());
    if (number == signatures_.size()) signatures_.push_back(own);
    return static_cast<any_state>(number);
  }

  const bound_rule& rule_;
  std::array<any_state, longest> zeros_{};
  std::array<any_state, longest> ones_{};
  std::vector<const any_state*> columns_;
  std::vector<any_state> results_;
  std::vector<signature> signatures_;
  budgeted_vector<any_state> classes_;  // For each slot.
};

decision_graph::link add_signature(decision_builder& builder, signature results, std::size_t degree) {
  std::array<decision_graph::link, 2> by_state{};
  for (std::size_t state = 0; state < by_state.size(); ++state) {
    std::vector<decision_graph::link> by_count;
    while (by_count.size() <= degree) by_count.push_back(results >> ((2 * by_count.size()) + state) & 1);
    by_state.at(state) = builder.node({question::kind::live}, by_count);
  }
  return builder.node({question::kind::own_state}, by_state);
}

/// Null if the rule does not suit.
std::shared_ptr<const stepper> make_stepper_by_place(const bound_rule& rule) {
  const lattice& grid = *rule.topology()->lattice;
  const auto degree = static_cast<std::size_t>(grid.stencil().size(grid.dimensions()));
  if (degree > most_signed_neighbours || !rule.data().takes_points || rule.seen_as(1) != 1) return nullptr;
  const auto cells = std::make_unique<classifier>(rule);
  if (!cells->add_all(*cell_groups_of(*rule.topology()))) return nullptr;

  decision_builder builder(2, rule.looks_of_states());
  std::vector<decision_graph::link> classes;
  for (const signature results : cells->signatures()) classes.push_back(add_signature(builder, results, degree));
  classes.resize(std::bit_ceil(classes.size()), decision_graph::never);
  // The stepper takes their answers as it is made, so they need not outlive `cells`.
  std::vector<std::shared_ptr<const cell_test>> tests;
  for (; classes.size() > 1; classes.resize(classes.size() / 2)) {
    const question digit{.what = question::kind::test,
                         .test = tests.emplace_back(cells->test_of_digit(tests.size())).get()};
    for (std::size_t k = 0; k < classes.size() / 2; ++k)
      classes[k] = builder.node(digit, std::span(classes).subspan(2 * k, 2));
  }
  return make_grid_stepper(rule.topology(),
                           std::make_shared<const decision_graph>(std::move(builder).finish(classes.front())));
}

/// Only the first leap says how long the run is.
class by_place_runner final : public runner {
 public:
  explicit by_place_runner(job task) : task_(std::move(task)) {}

  std::int64_t advance(std::int64_t generation, std::int64_t at_most) override {
    if (!inner_) {
      const std::shared_ptr<const stepper> kernel =
          is_worth_classes(at_most) ? make_stepper_by_place(*task_.rule) : nullptr;
      inner_ = kernel ? start_packed(task_, kernel) : start_calling(task_);
    }
    return inner_->advance(generation, at_most);
  }

  store_ptr finish() override { return inner_ ? inner_->finish() : task_.start; }

 private:
  /// Classes are found by trying every state and count at every cell, twice.
  bool is_worth_classes(std::int64_t steps) const {
    const lattice& grid = *task_.rule->topology()->lattice;
    const double steps_to_learn = 4.0 * (grid.stencil().size(grid.dimensions()) + 1);
    return (static_cast<double>(steps) - steps_to_learn) * size_of(*task_.start).in_play > calls_to_compile;
  }

  job task_;
  runner_ptr inner_;
};

}  // namespace

runner_ptr start_by_place(const job& task) { return std::make_unique<by_place_runner>(task); }

}  // namespace topolife::detail
