// Steps a finite world by the rows of its `cell_groups`.
#include "base/threads/parallel.hpp"
#include "engines/cell_groups.hpp"
#include "engines/loop/array_stepper.hpp"
#include "engines/loop/runners.hpp"

#include <topolife/detail/loop.hpp>

namespace topolife::detail {

namespace {

/// `Size` is that of a state, or 0 if it is known only at run time.
template <std::size_t Size>
void gather_sized(const any_state* from, const array_link* places, std::size_t stride, std::size_t count,
                  any_state* __restrict to, std::size_t size) {
  if constexpr (Size != 0) size = Size;
  for (std::size_t k = 0; k < count; ++k) std::memcpy(to + (k * size), from + (places[k * stride] * size), size);
}

/// Copies the states at every `stride`th of some places.
void gather(const any_state* from, const array_link* places, std::size_t stride, std::size_t count, any_state* to,
            std::size_t size) {
  switch (size) {
    case 1: return gather_sized<1>(from, places, stride, count, to, size);
    case 4: return gather_sized<4>(from, places, stride, count, to, size);
    case 8: return gather_sized<8>(from, places, stride, count, to, size);
    case 16: return gather_sized<16>(from, places, stride, count, to, size);
    default: return gather_sized<0>(from, places, stride, count, to, size);
  }
}

/// Steps some of the rows, on one thread.
class row_worker {
 public:
  row_worker(const bound_rule& rule, const cell_groups& groups, std::span<const cell_groups::row> rows)
      : rule_(rule), groups_(groups), rows_(rows), size_(rule.type().size), timer_(rule) {}

  void step(const state_array& now, const any_state* looks, state_array& next, std::int64_t generation) {
    const rule_data& data = rule_.data();
    const bool lists_cells = rule_.tells_cells_apart() || groups_.has_found_directions();
    row_moment* listed_time = nullptr;  // The rows whose cells are listed come last, and share their draws.
    cell_row row;
    row.is_binary = rule_.states() == 2;
    for (const cell_groups::row& one : rows_) {
      groups_.describe(one, row);
      row.looks = looks;
      const bool has_run_loop = data.prefers_runs && is_common_degree(row.degree) &&
                                (!rule_.type().is_whole() ? row.weights_a_cell == 0 : row.weights == nullptr);
      if (!row.is_run && has_run_loop) gather_into_run(row);
      const bool is_listed = groups_.is_listed(one);
      if (is_listed && lists_cells) row.each = &groups_.listed_cells()[one.listed_from];
      if (data.is_timed && is_listed) {
        if (listed_time == nullptr) listed_time = &timer_.moment_for(generation, groups_.draws().groups);
        row.time = listed_time;
        row.draw_places = &groups_.draws().places[one.listed_from];
      } else if (data.is_timed) {
        timer_.give_moment_to_run(row, generation);
      }
      if (one.places == nullptr) {
        row.selves = now.data(one.start);
        row.next = next.data(one.start);
        rule_.next(row);
      } else {
        step_scattered(row, one.places, now, next);
      }
    }
  }

 private:
  /// Copies the neighbours into a column for each place in their lists.
  void gather_into_run(cell_row& row) {
    gathered_.resize(std::max(gathered_.size(), row.degree * row.length * size_));
    for (std::size_t other = 0; other < row.degree; ++other) {
      columns_.at(other) = static_cast<array_link>(other * row.length);
      gather(row.looks, row.links + other, row.degree, row.length, &gathered_[other * row.length * size_], size_);
    }
    row.is_run = true;
    row.start = 0;
    row.links = columns_.data();
    row.looks = gathered_.data();
  }

  void step_scattered(cell_row& row, const array_link* places, const state_array& now, state_array& next) {
    const std::size_t length = row.length;
    const std::size_t size = size_;
    own_cells_.resize(std::max(own_cells_.size(), 2 * length * size));
    any_state* const results = own_cells_.data() + (length * size);
    gather(now.data(), places, 1, length, own_cells_.data(), size);
    row.selves = own_cells_.data();
    row.next = results;
    rule_.next(row);
    any_state* const to = next.data();
    for (std::size_t k = 0; k < length; ++k) copy_state(results + (k * size), to + (places[k] * size), size);
  }

  const bound_rule& rule_;
  const cell_groups& groups_;
  std::span<const cell_groups::row> rows_;
  std::size_t size_;
  row_timer timer_;
  std::vector<any_state> gathered_;
  std::array<array_link, highest_common_degree> columns_{};
  std::vector<any_state> own_cells_;  // As they are, and then as they will be.
};

class link_stepper final : public array_stepper {
 public:
  link_stepper(const bound_rule& rule, unsigned threads) : rule_(rule), groups_(cell_groups_of(*rule.topology())) {
    std::span<const cell_groups::row> rows = groups_->rows();
    const std::size_t shares =
        rule.data().values == nullptr ? 1 : shares_for(rows.size(), words_a_row(rule, rows.size()), threads);
    first_.emplace(rule, *groups_, take_share(rows, shares));
    for (std::size_t left = shares - 1; left > 0; --left)
      others_.push_back(std::make_unique<row_worker>(rule, *groups_, take_share(rows, left)));
  }

  void step(const state_array& now, state_array& next, std::int64_t generation) override {
    if (rule_.hides_states()) {
      if (!looks_) looks_.emplace(*rule_.topology(), now.shared_places());
      show_states(rule_, now.all(), looks_->data());
    }
    try {
      step_rows(now, next, generation);
    } catch (const surroundings::unknown_cell&) {
      groups_->find_directions();
      step_rows(now, next, generation);
    }
  }

 private:
  static std::size_t words_a_row(const bound_rule& rule, std::size_t rows) {
    return rule.topology()->numbering->cells() * rule.type().size / sizeof(word) / std::max<std::size_t>(rows, 1);
  }

  /// Takes from the front of some rows about one of so many equal shares of their links.
  static std::span<const cell_groups::row> take_share(std::span<const cell_groups::row>& rows, std::size_t shares) {
    if (shares == 1) return rows;
    const auto work_of = [](const cell_groups::row& one) { return one.length * (one.cells->degree + 1); };
    const std::size_t due =
        std::transform_reduce(rows.begin(), rows.end(), std::size_t{0}, std::plus{}, work_of) / shares;
    std::size_t count = 0;
    for (std::size_t work = 0; work < due; ++count) work += work_of(rows[count]);
    return std::exchange(rows, rows.subspan(count)).first(count);
  }

  void step_rows(const state_array& now, state_array& next, std::int64_t generation) {
    const any_state* const looks = looks_ ? looks_->data() : now.data();
    if (others_.empty()) return first_->step(now, looks, next, generation);
    run_shares(others_.size() + 1, [&](std::size_t share) {
      (share == 0 ? *first_ : *others_[share - 1]).step(now, looks, next, generation);
    });
  }

  const bound_rule& rule_;
  std::shared_ptr<const cell_groups> groups_;
  std::optional<row_worker> first_;
  std::vector<std::unique_ptr<row_worker>> others_;
  std::optional<state_array> looks_;  // Nothing where every state looks like itself.
};

}  // namespace

std::unique_ptr<array_stepper> stepper_by_links(const bound_rule& rule, unsigned threads) {
  return std::make_unique<link_stepper>(rule, threads);
}

}  // namespace topolife::detail
