#pragma once

#include "bits/plane.hpp"
#include "rule/bound_rule.hpp"

#include <array>
#include <variant>

// The weighted sums of a wide stencil, for a row of real states at a time. A kernel's symmetries save most of the work:
//
//   1. The stencil's rows that have the same weights form a *band*, and the states in them are added first.
//   2. Columns with the same weight in every band are of one kind. For each kind, the bands are weighed and added,
//      at every place along the row.
//   3. A cell's sum is that of one such total for each column.
//
// A disc of radius 13 so takes 140 products for a cell, in place of 516, and the gain grows with the dimensions.

namespace topolife::detail {

/// Each of its outputs is a sum of some rows of numbers. Only the second stage heeds their weights.
template <std::floating_point Real>
struct row_mixes {
  struct term {
    std::ptrdiff_t offset;
    Real weight;
  };

  std::vector<term> terms;
  /// Where each output's terms end.
  std::vector<std::size_t> ends;
};

/// Kinds of column are made so many at a time, so that a band which they all have is loaded once for them.
inline constexpr std::size_t kinds_together = 3;

template <std::floating_point Real>
struct column_mixes {
  struct shared_term {
    std::ptrdiff_t offset;
    std::array<Real, kinds_together> weights;
  };

  std::vector<shared_term> shared;
  /// Where each group's shared terms end.
  std::vector<std::size_t> ends;
  /// The rest. The last group is filled up with kinds that have no terms.
  row_mixes<Real> own;
};

/// Those three stages, for one class of cell.
template <std::floating_point Real>
struct sum_stages {
  row_mixes<Real> bands;
  column_mixes<Real> columns;
  row_mixes<Real> cells;
};

/// Eight of the widest vectors.
inline constexpr std::size_t bytes_summed_together = 512;

/// `first` is `reach` before the first cell. A band is `bytes_summed_together` long in `bands`, and a kind of column is
/// `pitch` long in `columns`.
template <std::floating_point Real>
struct sum_job {
  const sum_stages<Real>& stages;
  const Real* first;
  std::size_t length;
  std::size_t reach;
  std::size_t pitch;
  Real* bands;
  Real* columns;
  Real* sums;
};

void run_sum_job(const sum_job<float>& task);
void run_sum_job(const sum_job<double>& task);

struct stencil_bands;

/// Each thread needs its own.
class row_summer {
 public:
  /// So much may be read, and ignored, past the last neighbour of a row.
  static constexpr std::size_t bytes_read_beyond = bytes_summed_together;

  /// It takes a sum of floats or doubles, on a lattice whose stencil is wide enough to gain.
  static bool suits(const bound_rule& rule);

  explicit row_summer(const bound_rule& rule);

  /// How far apart, in states, neighbours along each axis are in the array.
  void set_strides(std::span<const std::size_t> strides);

  /// For up to `longest_row` cells from `cell` on, whose states start at `states`. They last until the next call.
  const any_state* sums(const any_state* states, std::span<const coordinate> cell, std::size_t length);

 private:
  template <std::floating_point Real>
  using stages_by_class = std::vector<sum_stages<Real>>;

  template <std::floating_point Real>
  const Real* sums_by(const stages_by_class<Real>& stages, const Real* states, any_point cell, std::size_t length);

  const stencil& shape_;
  std::shared_ptr<const std::vector<stencil_bands>> bands_;  // For each class.
  std::size_t reach_;
  std::size_t pitch_;
  std::variant<stages_by_class<float>, stages_by_class<double>> stages_;
  std::vector<std::size_t> strides_;
  word_block scratch_;
};

}  // namespace topolife::detail
