// A rule that takes the cell usually treats whole regions alike. Each cell is tried with every state and count, and the
// results are its *signature*. Cells with one signature form a class, which has an ordinary table. The circuit counts
// neighbours once, applies every class's table, and picks among the results by constant planes that hold each cell's
// class.
#include "engines/dense/by_place.hpp"
#include "circuit/rule_circuit.hpp"
#include "circuit/stencil_circuit.hpp"
#include "engines/calling.hpp"
#include "engines/cell_groups.hpp"
#include "engines/dense/dense.hpp"

namespace topolife::detail {
namespace {

/// Bit `2 * count + state` is the next state.
using signature = std::uint64_t;

constexpr std::size_t most_signed_neighbours = 31;
constexpr std::size_t most_classes = 16;

class classifier {
 public:
  classifier(const bound_rule& rule, const layout& places) : rule_(rule), places_(places) {
    ones_.fill(1);
    places.extend(classes_, most_classes);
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
  planes& classes() { return classes_; }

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

    std::array<any_state, longest> classes;
    any_state current = 0;
    for (std::size_t k = 0; k < length; ++k) {
      if (k == 0 || is_unlike_last[k] != 0) current = class_of(k, length, trials);
      if (current == most_classes) return false;
      classes[k] = current;
    }
    places_.toggle(classes_, slot, std::span(classes).first(length));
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
  const layout& places_;
  std::array<any_state, longest> zeros_{};
  std::array<any_state, longest> ones_{};
  std::vector<const any_state*> columns_;
  std::vector<any_state> results_;
  std::vector<signature> signatures_;
  planes classes_;
};

rule_table table_for(signature results, std::size_t degree) {
  rule_table table;
  table.group_of[1] = 1;
  table.radix = degree + 1;
  table.digits = 1;
  for (std::size_t state = 0; state < 2; ++state) {
    for (std::size_t count = 0; count <= degree; ++count)
      table.next[0].push_back(static_cast<rule_table::entry>(results >> ((2 * count) + state) & 1));
  }
  return table;
}

/// Null if the rule does not suit.
std::shared_ptr<const stepper> make_stepper_by_place(const bound_rule& rule) {
  const std::shared_ptr<const grid_layout> view = any_layout(grid_layout_of(*rule.topology()));
  const lattice& grid = view->grid();
  const auto degree = static_cast<std::size_t>(grid.stencil().size(grid.dimensions()));
  if (degree > most_signed_neighbours || !rule.data().takes_points || rule.seen_as(1) != 1) return nullptr;
  const auto cells = std::make_unique<classifier>(rule, *view);
  if (!cells->add_all(*cell_groups_of(*rule.topology()))) return nullptr;

  circuit gates(view->words(), 1);
  const std::vector<wire> state = gates.inputs();
  const std::array count{count_neighbours(gates, grid, *view, state[0], digits_in(degree + 1))};
  std::vector<wire> class_digits;
  while (class_digits.size() < digits_in(cells->signatures().size() - 1)) {
    constexpr std::int64_t key_of_classes = -2;
    class_digits.push_back(gates.constant({key_of_classes, std::ssize(class_digits)},
                                          [&] { return std::move(cells->classes()[class_digits.size()]); }));
  }
  const outcome next = by_number(gates, class_digits, cells->signatures().size(), [&](std::size_t number) {
    return next_state(gates, table_for(cells->signatures()[number], degree),
                      {state, count, grid.stencil().measure().has_value()});
  });
  return make_grid_stepper(rule.topology(), std::move(gates).finish(next.value()));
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
