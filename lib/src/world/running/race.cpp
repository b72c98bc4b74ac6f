// Nothing tells in advance whether a pattern is regular enough for HashLife. On a gun it is a million times as fast as
// tiles, and on a fresh soup many times as slow. Tiles take a steady time, though, so their cost can be *forecast* from
// a short sample. The race lets the challenger waste a fifth of what tiles have taken and are forecast to take.
//
// Say that tiles have done 100 of 100,000 generations in 10 ms. The forecast is 10 s, so HashLife gets a turn of 2 s.
// Each generation that it completes *earns* it the 0.1 ms that tiles would have spent, so it keeps the run for as long
// as it is the faster. If it falls 2 s behind, it is interrupted, and tiles go on from the last world that it reached.
// They keep measuring. Should the pattern grow until the whole passes 20 s, HashLife gets another turn, with all that
// it learnt in the first. So a run takes little longer than the better engine would have taken alone.
//
// Times are the thread's own, so a pause misleads neither side. The accounts go with the world, and the next call of
// `evolve` takes them up.
#include "base/threads/thread_clock.hpp"
#include "world/running/choice.hpp"
#include "world/running/journey.hpp"
#include "world/running/lap_watch.hpp"
#include "world/running/learning.hpp"

namespace topolife::detail {
namespace {

class contest {
 public:
  contest(journey& trip, engine steady, engine challenger)
      : trip_(trip), record_(trip.now().race), steady_(steady), challenger_(challenger) {}

  void run() {
    while (!trip_.is_done()) {
      if (record_.lead <= 0) run_steady();
      try {
        if (!trip_.is_done()) run_challenger();
      } catch (const outgrown_error&) {
        return retire_challenger();
      } catch (const cannot_learn&) {
        return retire_challenger();
      }
    }
  }

 private:
  double cells_held() const { return trip_.cells().cells_held() + 1; }

  double generations_since(std::int64_t generation) const {
    return static_cast<double>(std::max<std::int64_t>(trip_.now().generation - generation, 1));
  }

  /// What the challenger may waste, if the steady engine would take so long for the rest. Zero unless that is more than
  /// it has wasted already.
  double turn_for(double forecast) const {
    constexpr double share = 0.2;
    constexpr double shortest_turn = 0.001;
    const double turn = (share * (record_.spent + forecast)) - record_.wasted;
    return turn > record_.wasted + shortest_turn ? turn : 0;
  }

  /// Until the challenger is due a turn.
  void run_steady() {
    // A world in another form, such as a tree, may be too large even to convert. Then the estimate must do.
    const estimate cost = interface_of(steady_).estimate_cost(size_of(trip_.cells()), trip_.rule());
    double a_generation = std::max(cost.a_generation, record_.rate * cells_held());
    double turn = 0;
    if (cost.conversion > 0) turn = turn_for(cost.conversion + (a_generation * static_cast<double>(trip_.remaining())));
    if (turn == 0) std::tie(a_generation, turn) = sample_steady();
    record_.rate = static_cast<float>(a_generation / cells_held());
    record_.lead = static_cast<float>(turn);
  }

  /// Gives what a generation took at the end, and the challenger's turn.
  std::pair<double, double> sample_steady() {
    constexpr double shortest_sample = 0.0005;
    thread_clock clock;
    const std::int64_t first = trip_.now().generation;
    std::optional<std::pair<double, std::int64_t>> sample_began;
    double last_sample = 0;
    double a_generation = 0;
    const auto forecast = [&] { return a_generation * static_cast<double>(trip_.remaining()); };
    const auto is_due = [&] {
      const double time = clock.roughly();
      if (sample_began && time - sample_began->first < shortest_sample) return false;
      if (const auto began = std::exchange(sample_began, {{time, trip_.now().generation}})) {
        // One sample may have met a delay, such as for fresh memory.
        const double sample = (time - began->first) / generations_since(began->second);
        a_generation = std::min(sample, std::exchange(last_sample, sample));
      }
      return a_generation > 0 && turn_for(time + forecast()) > 0;
    };
    trip_.run(steady_, {.should_yield = is_due});

    const double time = clock.exactly();
    record_.spent += static_cast<float>(time);
    // A short call is mostly the cost of starting, which the next one would pay again.
    if (a_generation == 0) a_generation = time / generations_since(first);
    return {a_generation, turn_for(forecast())};
  }

  /// A challenger that is short of memory takes many small leaps where it would have taken a few, so laps are looked
  /// for between them.
  void run_challenger() {
    constexpr int leaps_between_looks = 256;
    thread_clock clock;
    const double a_generation = record_.rate * cells_held();
    const auto lost = [&, first = trip_.now().generation](double time) {
      return time - (a_generation * static_cast<double>(trip_.now().generation - first));
    };
    const double lead = record_.lead;
    int leaps = 0;
    const auto should_yield = [&, last_seen = trip_.now().generation]() mutable {
      if (std::exchange(last_seen, trip_.now().generation) != trip_.now().generation) ++leaps;
      return leaps >= leaps_between_looks || lost(clock.roughly()) > lead;
    };
    trip_.run(challenger_, {laps_.steps_to_proof(trip_), should_yield, true});
    const double loss = lost(clock.exactly());
    record_.lead = static_cast<float>(lead - loss);
    record_.wasted = std::max(0.0F, record_.wasted + static_cast<float>(loss));
    if (!trip_.is_done() && record_.lead > 0) laps_.look(trip_, 1);
  }

  void retire_challenger() {
    record_.lead = 0;
    record_.wasted += record_.spent;
  }

  journey& trip_;
  race_record& record_;
  engine steady_;
  engine challenger_;
  lap_watch laps_{trip_.now().generation};
};

}  // namespace

void race(journey& trip, engine steady, engine challenger) { contest(trip, steady, challenger).run(); }

}  // namespace topolife::detail
