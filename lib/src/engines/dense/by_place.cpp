// A rule that takes the cell usually treats whole regions alike. Each cell is tried with every state and count, and the
// results are its *signature*. Cells with one signature form a class. The rule's graph first tests each binary digit of
// the cell's class, and then goes on as that class's signature says.

#include "engines/dense/by_place.hpp"
#include "bits/plane.hpp"
#include "engines/cell_groups.hpp"
#include "topology/geometry.hpp"

#include <topolife/detail/cell_test.hpp>

#include <bit>

namespace topolife::detail {
namespace {

/// Bit `2 * count + state` is the next state.
using signature = std::uint64_t;

constexpr std::size_t most_signed_neighbours = 31;
constexpr std::size_t most_classes = 16;

class classifier : public std::enable_shared_from_this<classifier> {
 public:
  explicit classifier(const bound_rule& rule)
      : rule_(rule), classes_("the classes of cell", rule.topology()->numbering->slots()) {
    std::ranges::fill(std::span(zeros_then_ones_).subspan(longest), 1);
  }

  /// False if the rule cannot be described by a few signatures.
  bool add_all(const cell_groups& groups) {
    return std::ranges::all_of(groups.rows(), [&](const cell_groups::row& one) { return add(groups, one); });
  }

  std::span<const signature> signatures() const { return signatures_; }

  std::shared_ptr<const cell_test> test_of_digit(std::size_t digit) const {
    const auto along_row = [this, kept = shared_from_this(), digit, extent = *rule_.topology()->lattice->extent()](
                               const any_point& start, std::span<any_state> row) {
      const any_state* const classes = &classes_[index_in(extent, start)];
      for (std::size_t x = 0; x < row.size(); ++x) row[x] = classes[x] >> digit & 1;
    };
    const auto at = [this, kept = shared_from_this(), digit](const any_cell& cell) -> any_state {
      return classes_[rule_.topology()->numbering->slot_of(cell).value()] >> digit & 1;
    };
    return std::make_shared<const cell_test>(cell_test{{at, along_row}});
  }

 private:
  static constexpr std::size_t longest = longest_row;

  /// The row is made a run, whose links each lead to a stretch of zeros or of ones.
  bool add(const cell_groups& groups, const cell_groups::row& cells) {
    cell_row row{{}, zeros_then_ones_.data()};
    groups.describe(cells, row);
    if (groups.is_listed(cells)) row.each = &groups.listed_cells()[cells.listed_from];
    const std::size_t length = row.length;
    const std::size_t degree = row.degree;
    links_.assign(degree, 0);
    row.is_run = true;
    row.start = 0;
    row.links = links_.data();

    const std::size_t trials = 2 * (degree + 1);
    results_.resize(trials * length);
    std::array<any_state, longest> again;
    std::array<any_state, longest> is_unlike_last;
    std::fill_n(is_unlike_last.begin(), length, 0);
    for (std::size_t trial = 0; trial < trials; ++trial) {
      if (trial >= 2) links_[(trial / 2) - 1] = longest;
      const std::span<any_state> results = std::span(results_).subspan(trial * length, length);
      row.selves = &zeros_then_ones_[trial % 2 * longest];
      row.next = results.data();
      if (rule_.next(row)) return false;
      // A rule that draws at random must go on being called.
      row.next = again.data();
      if (rule_.next(row) || !std::ranges::equal(results, std::span(again).first(length))) return false;
      for (std::size_t k = 1; k < length; ++k) is_unlike_last[k] |= static_cast<any_state>(results[k] ^ results[k - 1]);
    }

    any_state current = 0;
    for (std::size_t k = 0; k < length; ++k) {
      if (k == 0 || is_unlike_last[k] != 0) current = class_of(k, length, trials);
      if (current == most_classes) return false;
      classes_[groups.slot_at(cells, k)] = current;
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
  std::array<any_state, 2 * longest> zeros_then_ones_{};
  std::vector<array_link> links_;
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

}  // namespace

graph_ptr graph_by_place(const bound_rule& rule) {
  const lattice& grid = *rule.topology()->lattice;
  const auto degree = static_cast<std::size_t>(grid.stencil().size(grid.dimensions()));
  if (degree > most_signed_neighbours || !rule.data().takes_points || rule.seen_as(1) != 1) return nullptr;
  const auto cells = std::make_shared<classifier>(rule);
  if (!cells->add_all(*cell_groups_of(*rule.topology()))) return nullptr;

  decision_builder builder(2, rule.looks_of_states());
  std::vector<decision_graph::link> classes;
  for (const signature results : cells->signatures()) classes.push_back(add_signature(builder, results, degree));
  classes.resize(std::bit_ceil(classes.size()), decision_graph::never);
  std::vector<std::shared_ptr<const cell_test>> tests;
  for (; classes.size() > 1; classes.resize(classes.size() / 2)) {
    const question digit{.what = question::kind::test,
                         .test = tests.emplace_back(cells->test_of_digit(tests.size())).get()};
    for (std::size_t k = 0; k < classes.size() / 2; ++k)
      classes[k] = builder.node(digit, std::span(classes).subspan(2 * k, 2));
  }
  decision_graph made = std::move(builder).finish(classes.front());
  made.tests = std::move(tests);
  return std::make_shared<const decision_graph>(std::move(made));
}

/// Classes are found by trying every state and count at every cell, twice.
bool is_worth_classes(const bound_rule& rule, std::int64_t steps) {
  constexpr double calls_to_compile = 1 << 21;
  const lattice& grid = *rule.topology()->lattice;
  const double steps_to_learn = 4.0 * (grid.stencil().size(grid.dimensions()) + 1);
  return (static_cast<double>(steps) - steps_to_learn) * static_cast<double>(rule.topology()->numbering->slots()) >
         calls_to_compile;
}

}  // namespace topolife::detail
