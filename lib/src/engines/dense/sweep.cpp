// Each band of slabs is sealed while it is still in the cache. Where the planes outgrow the cache, the band is also
// taken several generations on, each a halo behind the last. A thread so fills a trapezoid in space and time, and the
// wedges between trapezoids and at the two ends are done afterwards:
//
//     generation 3   w w # # # # w w w w w # # # # w w
//     generation 2   w # # # # # # w w w # # # # # # w
//     generation 1   # # # # # # # # w # # # # # # # #
//
// Two sets of planes are enough, since no generation overwrites a slab that the one between still needs.
#include "engines/dense/sweep.hpp"

#include "base/threads/parallel.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

constexpr coordinate most_generations = 16;
constexpr std::size_t cached_words = 1 << 16;

class sweeper {
 public:
  sweeper(const folded_layout& places, const slab_stepper& step, const leap& task, std::size_t shares, std::size_t cost)
      : places_(places),
        along_(places.axes().back()),
        step_(step),
        task_(task),
        shares_(static_cast<coordinate>(shares)) {
    // Kernels read a little past what they need, so trapezoids keep that far apart.
    gap_ = shares_ == 1 ? 0 : ceil_div(static_cast<coordinate>(places.margin()), along_.stride);
    // Past two dimensions a slab starts and ends with a long stretch of halo, which sealing will overwrite.
    constexpr std::size_t worth_skipping = 128;
    const folded_axis& within = places.axes()[places.axes().size() - 2];
    const std::size_t halo_words = static_cast<std::size_t>(within.halo * within.stride) / vector_words * vector_words;
    if (places.axes().size() > 2 && halo_words >= worth_skipping) skipped_ = halo_words;

    const coordinate narrowest = (along_.last_panel() / shares_) - gap_;
    if (places.words() * task.from.size() > cached_words) {
      // A sweep cannot be interrupted, so it is kept to a fraction of a second.
      constexpr std::size_t most_work = std::size_t{1} << 29;
      const auto prompt = static_cast<coordinate>(most_work / (places.words() * cost));
      generations_ = std::clamp<coordinate>(std::min(narrowest / (8 * along_.halo), prompt), 1,
                                            std::min(most_generations, task.at_most));
    }
  }

  coordinate generations() const { return generations_; }

  void fill_trapezoid(coordinate share) const {
    constexpr coordinate band_words = 1 << 12;
    const auto band = round_up<coordinate>(ceil_div(band_words, along_.stride), places_.axes().size() == 2 ? 16 : 1);
    for (coordinate front = first_of(share); front < end_of(share); front += band) {
      for (coordinate generation = 1, lag = 0; generation <= generations_; ++generation, lag += along_.halo) {
        step_slabs(generation, std::max(front - lag, first_of(share) + lag),
                   std::min(front + band, end_of(share)) - lag);
      }
    }
  }

  void fill_wedges() const {
    for (coordinate generation = 1, lag = 0; generation <= generations_; ++generation, lag += along_.halo) {
      step_slabs(generation, 0, lag);
      for (coordinate share = 0; share < shares_; ++share) {
        step_slabs(generation, end_of(share) - lag, share + 1 < shares_ ? first_of(share + 1) + lag : along_.panel);
      }
      for (plane& one : target(generation)) places_.halo().fill_last_axis(one.data());
    }
  }

 private:
  coordinate first_of(coordinate share) const { return share == 0 ? 0 : end_of(share - 1) + gap_; }
  coordinate end_of(coordinate share) const { return along_.last_panel() * (share + 1) / shares_; }
  planes& target(coordinate generation) const { return generation % 2 != 0 ? task_.odd : task_.even; }

  void step_slabs(coordinate generation, coordinate first, coordinate end) const {
    if (end <= first) return;
    const auto word_of = [this](coordinate slab) {
      return static_cast<std::size_t>((slab + along_.halo) * along_.stride);
    };
    const planes& from = generation == 1 ? task_.from : target(generation - 1);
    if (skipped_ == 0) step_(from, target(generation), word_of(first), word_of(end));
    for (coordinate slab = first; skipped_ != 0 && slab < end; ++slab) {
      step_(from, target(generation), word_of(slab) + skipped_, word_of(slab + 1) - skipped_);
    }
    for (plane& one : target(generation)) places_.halo().fill_slabs(one.data(), word_of(first), word_of(end));
  }

  const folded_layout& places_;
  const folded_axis& along_;
  const slab_stepper& step_;
  const leap& task_;
  coordinate shares_;
  coordinate gap_;
  std::size_t skipped_ = 0;
  coordinate generations_ = 1;
};

}  // namespace

bool can_sweep(const folded_layout& places) {
  const folded_axis& last = places.axes().back();
  return is_plain(places.grid()) && last.stride % coordinate{vector_words} == 0 && last.halo > 0;
}

std::int64_t sweep(const folded_layout& places, const slab_stepper& step, std::size_t cost, const leap& task) {
  const folded_axis& along = places.axes().back();
  const std::size_t thinnest_share = 4 * places.margin();
  const auto words = static_cast<std::size_t>(along.last_panel() * along.stride);
  const std::size_t shares =
      shares_for(std::max<std::size_t>(1, words / thinnest_share), thinnest_share * cost, task.threads);

  const sweeper work(places, step, task, shares, cost);
  run_shares(shares, [&work](std::size_t share) { work.fill_trapezoid(static_cast<coordinate>(share)); });
  work.fill_wedges();
  return work.generations();
}

}  // namespace topolife::detail
