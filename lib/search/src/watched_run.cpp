#include "watched_run.hpp"

#include <topolife/questions.hpp>

#include <algorithm>

namespace topolife::detail {
namespace {

/// The common periods divide both.
constexpr std::int64_t short_stride = 24;
constexpr std::int64_t long_stride = 840;
constexpr std::int64_t age_for_long_strides = 8 * long_stride;

}  // namespace

watched_run::watched_run(const habitat& home, any_world start, const search::settling_limits& limits)
    : home_(home),
      limits_(limits),
      world_(std::move(start)),
      first_generation_(world_.generation()),
      most_cells_(world_.topology().is_finite() ? coordinate_limit
                                                : std::max(limits.population, topolife::population(world_))),
      populations_{topolife::population(world_)} {}

void watched_run::take_stride() {
  if (age_ == age_for_long_strides) populations_ = {population()};
  const std::int64_t stride = age_ < age_for_long_strides ? short_stride : long_stride;
  const std::int64_t end = std::min(age_ + stride, limits_.generations);
  if (!kept_ && stride == short_stride) kept_ = kept_run::resume(world_, home_.rule());
  if (kept_ && stride == short_stride) return populations_.push_back(kept_->advance(end - std::exchange(age_, end)));

  world_ = home_.advance(world(), end - age_, limits_);
  age_ = world_.generation() - first_generation_;
  populations_.push_back(topolife::population(world_));
  if (!has_growing_cells(world_.topology())) return;
  for_each_live(access::data(world_), [&](const any_cell& cell, any_state /*state*/) {
    bytes_stepped_ += static_cast<double>(stride) * static_cast<double>(cell_access::heap_bytes(cell));
  });
}

bool watched_run::is_steady() const {
  constexpr std::ptrdiff_t longest_lag = 64;
  const auto latest = populations_.rbegin();
  for (std::ptrdiff_t lag = 1; lag <= longest_lag && (2 * lag) + 1 <= std::ssize(populations_); ++lag) {
    if (std::equal(latest, latest + lag + 1, latest + lag)) return true;
  }
  return population() == 0;
}

bool watched_run::has_outgrown() const {
  return population() > most_cells_ ||
         bytes_stepped_ > static_cast<double>(limits_.generations) * static_cast<double>(limits_.population) / 1000;
}

const any_world& watched_run::world() {
  if (const std::unique_ptr<kept_run> done = std::move(kept_)) world_ = std::move(*done).finish();
  return world_;
}

}  // namespace topolife::detail
