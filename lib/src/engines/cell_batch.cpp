#include "engines/cell_batch.hpp"

#include "base/random/draws.hpp"
#include "rule/space_trial.hpp"
#include "stores/state_array.hpp"
#include "topology/geometry.hpp"

#include <numeric>

namespace topolife::detail {

cell_batch::cell_batch(const bound_rule& rule, space_trial* trial)
    : rule_(rule),
      trial_(trial),
      time_(rule.data().seed, rule.at(0).clock, trial),
      lists_cells_(rule.tells_cells_apart()),
      selves_(rule.type()),
      next_(rule.type()) {
  if (const std::optional<lattice>& grid = rule.topology()->lattice)
    lists_cells_ |= grid->stencil().classes() > 1 || has_open_edge(*grid);
}

void cell_batch::begin(const any_state* states, std::int64_t generation) {
  states_ = states;
  generation_ = generation;
  cells_.clear();
  results_.clear();
  links_.clear();
  weights_.clear();
  selves_.resize(0);
}

void cell_batch::add(const any_cell& cell, std::size_t place, std::span<const array_link> links,
                     std::span<const double> weights, any_state* result) {
  constexpr std::size_t most_links = 1 << 16;
  const bool has_same_degree = links.size() * cells_.size() == links_.size();
  if (!has_same_degree || cells_.size() == longest_row || links_.size() > most_links) flush();
  cells_.push_back(&cell);
  results_.push_back(result);
  links_.insert(links_.end(), links.begin(), links.end());
  weights_.insert(weights_.end(), weights.begin(), weights.end());
  selves_.push_back(states_ + (place * rule_.type().size));
}

void cell_batch::flush() {
  if (cells_.empty()) return;
  const topology_data& topology = *rule_.topology();
  const std::size_t degree = links_.size() / cells_.size();
  next_.resize(cells_.size());
  cell_row row{{.topology = &topology,
                .length = cells_.size(),
                .degree = degree,
                .links = links_.data(),
                .weights = weights_.empty() ? nullptr : weights_.data(),
                .weights_a_cell = weights_.empty() ? 0 : degree,
                .cell = cells_.front(),
                .trial = trial_,
                .was_measured = trial_ != nullptr && !topology.lattice ? &trial_->was_measured : nullptr},
               states_,
               selves_[0],
               next_[0]};
  if (rule_.data().is_timed) give_moment(row);
  if (lists_cells_) list_cells(row);
  try {
    rule_.next(row);
  } catch (const surroundings::unknown_cell&) {
    lists_cells_ = true;
    list_cells(row);
    rule_.next(row);
  }
  const std::size_t size = rule_.type().size;
  for (std::size_t place = 0; place < cells_.size(); ++place) copy_state(next_[place], results_[place], size);
  begin(states_, generation_);
}

void cell_batch::step_one(const any_cell& cell, const value_buffer& states, std::int64_t generation,
                          any_state* result) {
  std::vector<array_link> links(states.size() - 1);
  std::iota(links.begin(), links.end(), 1U);
  std::vector<double> weights;
  if (!links.empty()) rule_.topology()->weights_of(cell, weights);
  begin(states[0], generation);
  add(cell, 0, links, weights, result);
  flush();
}

void cell_batch::give_moment(row_shape& row) {
  groups_.clear();
  draw_places_.clear();
  for (const any_cell* const cell : cells_) {
    const std::uint64_t place = place_in_draws(*cell);
    if (groups_.empty() || groups_.back() != place / cells_a_group) groups_.push_back(place / cells_a_group);
    draw_places_.push_back(((groups_.size() - 1) * cells_a_group) + (place % cells_a_group));
  }
  time_.select(generation_, groups_);
  row.time = &time_;
  row.draw_places = draw_places_.data();
}

void cell_batch::list_cells(row_shape& row) {
  listed_.clear();
  for (const any_cell* const cell : cells_) listed_.push_back(*cell);
  row.each = listed_.data();
}

}  // namespace topolife::detail
