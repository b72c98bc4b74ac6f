// Nothing tells in advance whether a pattern is regular enough for HashLife. On a gun it is a million times as fast as
// tiles, and on a fresh soup many times as slow. Tiles take a steady time, though, so their cost can be *forecast* from
// a short sample. The race lets the challenger waste a fifth of that forecast, and no more.
//
// Say that tiles have done 100 of 100,000 generations in 10 ms. The forecast is 10 s, so HashLife gets a turn of 2 s.
// Each generation that it completes *earns* it the 0.1 ms that tiles would have spent, so it keeps the run for as long
// as it is the faster. If it falls 2 s behind, it is interrupted, and tiles go on from the last world that it reached.
// They keep measuring. Should the pattern grow until the forecast passes 20 s, HashLife gets another turn, with all
// that it learnt in the first. So a run takes little longer than the better engine would have taken alone.
#include "world/choice.hpp"
#include "world/journey.hpp"
#include "world/learning.hpp"

namespace topolife::detail {
namespace {

using race_clock = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

/// Runs the steady engine until its forecast for the rest of the journey passes `enough`, and gives that forecast.
seconds run_while_cheap(journey& trip, engine steady, seconds enough) {
  // A world in another form, such as a tree, may be too large even to convert. Then the estimate must do.
  const estimate cost = interface_of(steady).estimate_cost(size_of(trip.cells()));
  seconds forecast(cost.conversion + (cost.a_generation * static_cast<double>(trip.remaining())));
  if (cost.conversion > 0 && forecast > enough) return forecast;

  constexpr seconds shortest_sample(0.0005);
  std::optional<race_clock::time_point> sample_began;
  std::int64_t remaining_then = 0;
  trip.run(steady, [&] {
    const race_clock::time_point time = race_clock::now();
    if (sample_began && time - *sample_began < shortest_sample) return false;
    forecast = {};
    if (sample_began) {
      forecast = (time - *sample_began) *
                 (static_cast<double>(trip.remaining()) / static_cast<double>(remaining_then - trip.remaining()));
    }
    sample_began = time;
    remaining_then = trip.remaining();
    return forecast > enough;
  });
  return forecast;
}

}  // namespace

void race(journey& trip, engine steady, engine challenger) {
  constexpr double share = 0.2;
  constexpr seconds shortest_turn(0.001);
  seconds wasted{};
  while (!trip.is_done()) {
    const seconds forecast = run_while_cheap(trip, steady, ((2 * wasted) + shortest_turn) / share);
    if (trip.is_done()) return;

    const seconds turn = (share * forecast) - wasted;
    const seconds a_generation = forecast / static_cast<double>(trip.remaining());
    const auto unearned = [&, began = race_clock::now(), remaining_then = trip.remaining()] {
      return race_clock::now() - began - (a_generation * static_cast<double>(remaining_then - trip.remaining()));
    };
    try {
      trip.run(challenger, [&] { return unearned() > turn; }, true);
    } catch (const outgrown_error&) {
      return trip.run(steady);
    } catch (const cannot_learn&) {
      return trip.run(steady);
    }
    wasted += std::max<seconds>(turn, unearned());
  }
}

}  // namespace topolife::detail
