// The three stages of stencil_sums.hpp, on vectors. Each keeps several totals in registers, which hides how long an
// addition takes.
#include "engines/loop/stencil_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/loop/sum_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t most_vectors = 8;

template <std::floating_point Real>
using reals_tag = hn::CappedTag<Real, bytes_summed_together / most_vectors / sizeof(Real)>;

/// The constructor of a `std::array` is not compiled for the target, and so on Arm cannot make vectors.
template <std::floating_point Real, std::size_t Vectors>
using totals_of = hn::Vec<reals_tag<Real>>[Vectors];

/// Makes so many vectors of each output, with no weights. Those are `pitch` apart.
template <std::size_t Vectors, std::floating_point Real>
HWY_INLINE void add_rows(const row_mixes<Real>& mixes, const Real* from, Real* to, std::size_t pitch) {
  const reals_tag<Real> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto* term = mixes.terms.data();
  for (const std::size_t end : mixes.ends) {
    totals_of<Real, Vectors> totals;
    for (std::size_t k = 0; k < Vectors; ++k) totals[k] = hn::Zero(tag);
    for (const auto* const last = mixes.terms.data() + end; term != last; ++term) {
      const Real* const row = from + term->offset;
      for (std::size_t k = 0; k < Vectors; ++k) totals[k] = hn::Add(totals[k], hn::LoadU(tag, row + (k * lanes)));
    }
    for (std::size_t k = 0; k < Vectors; ++k) hn::StoreU(totals[k], tag, to + (k * lanes));
    to += pitch;
  }
}

/// Makes half a block of each kind of column. A group's totals and weights then just fill the registers of AVX2.
template <std::floating_point Real>
HWY_INLINE void weigh_bands(const column_mixes<Real>& mixes, const Real* bands, Real* to, std::size_t pitch) {
  constexpr std::size_t vectors = most_vectors / 2;
  const reals_tag<Real> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto* shared = mixes.shared.data();
  const auto* own = mixes.own.terms.data();
  const std::size_t* own_end = mixes.own.ends.data();
  for (const std::size_t end : mixes.ends) {
    totals_of<Real, vectors> totals[kinds_together];
    for (totals_of<Real, vectors>& of_kind : totals) {
      for (auto& total : of_kind) total = hn::Zero(tag);
    }
    for (const auto* const last = mixes.shared.data() + end; shared != last; ++shared) {
      totals_of<Real, kinds_together> weights;
      for (std::size_t kind = 0; kind < kinds_together; ++kind) weights[kind] = hn::Set(tag, shared->weights[kind]);
      for (std::size_t k = 0; k < vectors; ++k) {
        const auto states = hn::LoadU(tag, bands + shared->offset + (k * lanes));
        for (std::size_t kind = 0; kind < kinds_together; ++kind)
          totals[kind][k] = hn::MulAdd(weights[kind], states, totals[kind][k]);
      }
    }
    const auto finish = [&](totals_of<Real, vectors>& of_kind) HWY_ATTR {
      for (const auto* const last = mixes.own.terms.data() + *own_end++; own != last; ++own) {
        const auto weight = hn::Set(tag, own->weight);
        for (std::size_t k = 0; k < vectors; ++k)
          of_kind[k] = hn::MulAdd(weight, hn::LoadU(tag, bands + own->offset + (k * lanes)), of_kind[k]);
      }
      for (std::size_t k = 0; k < vectors; ++k) hn::StoreU(of_kind[k], tag, to + (k * lanes));
      to += pitch;
    };
    // A loop here would keep the totals out of registers.
    static_assert(kinds_together == 3);
    finish(totals[0]);
    finish(totals[1]);
    finish(totals[2]);
  }
}

template <std::size_t Vectors, std::floating_point Real>
HWY_INLINE void find_columns(const sum_job<Real>& task, std::size_t x) {
  add_rows<Vectors>(task.stages.bands, task.first + x, task.bands, bytes_summed_together / sizeof(Real));
  const std::size_t lanes = hn::Lanes(reals_tag<Real>{});
  for (std::size_t done = 0; done < Vectors * lanes; done += most_vectors / 2 * lanes)
    weigh_bands(task.stages.columns, task.bands + done, task.columns + x + done, task.pitch);
}

template <std::floating_point Real>
HWY_FLATTEN void run_stages(const sum_job<Real>& task) {
  const std::size_t block = most_vectors * hn::Lanes(reals_tag<Real>{});
  const std::size_t width = task.length + (2 * task.reach);
  std::size_t x = 0;
  for (; x + (block / 2) < width; x += block) find_columns<most_vectors>(task, x);
  if (x < width) find_columns<most_vectors / 2>(task, x);
  for (x = 0; x < task.length; x += block)
    add_rows<most_vectors>(task.stages.cells, task.columns + x, task.sums + x, 0);
}

void sum_floats(const sum_job<float>& task) { run_stages(task); }
void sum_doubles(const sum_job<double>& task) { run_stages(task); }

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(sum_floats);
HWY_EXPORT(sum_doubles);

void run_sum_job(const sum_job<float>& task) { HWY_DYNAMIC_DISPATCH(sum_floats)(task); }
void run_sum_job(const sum_job<double>& task) { HWY_DYNAMIC_DISPATCH(sum_doubles)(task); }

}  // namespace topolife::detail
#endif
