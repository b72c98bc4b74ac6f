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

/// Makes so many vectors of each output. Those are `pitch` apart.
template <std::size_t Vectors, std::floating_point Real>
HWY_INLINE void mix_rows(const row_mixes<Real>& mixes, const Real* from, Real* to, std::size_t pitch) {
  const reals_tag<Real> tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto* term = mixes.terms.data();
  for (const std::size_t end : mixes.ends) {
    std::array<hn::Vec<reals_tag<Real>>, Vectors> totals;
    for (std::size_t k = 0; k < Vectors; ++k) totals[k] = hn::Zero(tag);
    for (const auto* const last = mixes.terms.data() + end; term != last; ++term) {
      const auto weight = hn::Set(tag, term->weight);
      const Real* const row = from + term->offset;
      for (std::size_t k = 0; k < Vectors; ++k)
        totals[k] = hn::MulAdd(weight, hn::LoadU(tag, row + (k * lanes)), totals[k]);
    }
    for (std::size_t k = 0; k < Vectors; ++k) hn::StoreU(totals[k], tag, to + (k * lanes));
    to += pitch;
  }
}

template <std::size_t Vectors, std::floating_point Real>
HWY_INLINE void find_columns(const sum_job<Real>& task, std::size_t x) {
  mix_rows<Vectors>(task.stages.bands, task.first + x, task.bands, bytes_summed_together / sizeof(Real));
  mix_rows<Vectors>(task.stages.columns, task.bands, task.columns + x, task.pitch);
}

template <std::floating_point Real>
void run_stages(const sum_job<Real>& task) {
  const std::size_t block = most_vectors * hn::Lanes(reals_tag<Real>{});
  const std::size_t width = task.length + (2 * task.reach);
  std::size_t x = 0;
  for (; x + (block / 2) < width; x += block) find_columns<most_vectors>(task, x);
  if (x < width) find_columns<most_vectors / 2>(task, x);
  for (x = 0; x < task.length; x += block)
    mix_rows<most_vectors>(task.stages.cells, task.columns + x, task.sums + x, 0);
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
