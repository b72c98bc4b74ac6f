// One runner takes the world a generation at a time, and a hash of each is kept. Two equal hashes say where to look,
// and comparing the two worlds whole then proves the cycle. No earlier repeat can have been missed, since equal worlds
// have equal hashes. The earlier world is made again from a recent one, for which the run is cut into legs.
#include "world/cycles/fingerprints.hpp"

#include "base/threads/interruption.hpp"
#include "topology/directions.hpp"
#include "world/cycles/repeats.hpp"
#include "world/running/choice.hpp"
#include "world/running/stand_in.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

class fingerprint_search {
 public:
  fingerprint_search(const world_data& start, const evolution& step)
      : step_(step),
        rule_(bind(step.rule, start.topology)),
        start_(start),
        earlier_(start),
        recent_(start),
        now_(start) {}

  fingerprint_result run(std::int64_t limit, const world_visitor& on_the_way) {
    if (rule_->is_learnt_by_running() || rule_->data().is_timed || rule_->data().is_positional)
      return no_fingerprints{};
    const engine which = choose(size_of(*start_.cells), *rule_, {start_.generation, limit}, step_.options.engine).best;
    while (elapsed() < limit && !step_.options.stop.stop_requested()) {
      earlier_ = std::exchange(recent_, now_);
      const runner_ptr walker =
          interface_of(which).start({now_.cells, rule_, step_.options.threads, {now_.generation, limit - elapsed()}});
      if (elapsed() == 0) {
        const std::optional<std::uint64_t> first = walker->fingerprint();
        if (!first) return no_fingerprints{};
        note(*first);
      }
      std::optional<std::int64_t> twin;
      for (std::int64_t left = std::min(leg_length(), limit - elapsed()); left > 0 && !twin; --left) {
        now_.generation += walker->advance(now_.generation, 1);
        twin = note(*walker->fingerprint());
        heed_interruption(start_.topology->numbering->slots());
      }
      now_.cells = walker->finish();
      now_.made_by = which;
      if (twin) return prove(*twin);
      if (step_.options.progress) step_.options.progress(now_.generation);
      if (on_the_way) on_the_way(now_);
    }
    return std::nullopt;
  }

 private:
  std::int64_t elapsed() const { return now_.generation - start_.generation; }

  /// A quarter of the way so far, but short enough for the search to be stopped promptly.
  std::int64_t leg_length() const {
    const auto cells = static_cast<std::int64_t>(start_.topology->numbering->slots()) + 1;
    return std::min(std::max<std::int64_t>(128, elapsed() / 4),
                    std::max<std::int64_t>(1, (std::int64_t{1} << 26) / cells));
  }

  /// The earlier generation that had this hash, if any did.
  std::optional<std::int64_t> note(std::uint64_t hash) {
    const std::optional<std::int64_t> twin = log_.find(hash, [](std::int64_t /*generation*/) { return true; });
    log_.add(hash, now_.generation);
    return twin;
  }

  world_data at(std::int64_t generation) const {
    const world_data* from = &start_;
    for (const world_data* kept : {&earlier_, &recent_}) from = kept->generation <= generation ? kept : from;
    return evolution{step_.rule, generation - from->generation, step_.options}.run(*from);
  }

  fingerprint_result prove(std::int64_t twin) const {
    const std::int64_t period = now_.generation - twin;
    const bool is_repeat = same_cells(at(twin), now_);
    if (step_.options.stop.stop_requested()) return std::nullopt;
    if (!is_repeat) return no_fingerprints{};
    return cycle{twin, period, any_point::filled(dimensions_of(*start_.topology))};
  }

  const evolution& step_;
  rule_ptr rule_;
  world_data start_;
  world_data earlier_;  // Where the leg before this one began.
  world_data recent_;   // Where this one began.
  world_data now_;
  sighting_log log_;
};

/// A runner cannot start again on the topology itself, so any rule that might want that is left to the other search.
fingerprint_result search_with_weights(const world_data& start, const evolution& step, std::int64_t limit,
                                       const world_visitor& on_the_way) {
  const rule_ptr rule = bind(step.rule, start.topology);
  const std::optional<stand_in> repeated = stand_in::of(rule, step.options.engine);
  if (!repeated) return fingerprint_search(start, step).run(limit, on_the_way);
  if (!rule->data().takes_count) return no_fingerprints{};
  const world_visitor carrying_back = [&](const world_data& now) { on_the_way(repeated->back(now)); };
  const evolution own_step{repeated->rule(), 1, step.options};
  return fingerprint_search(repeated->there(start), own_step).run(limit, on_the_way ? carrying_back : nullptr);
}

}  // namespace

fingerprint_result find_cycle_by_fingerprints(const world_data& start, const evolution& step, std::int64_t limit,
                                              const world_visitor& on_the_way) {
  // A hash takes some tens of bytes, and a search that might need many more than this is left to a way that takes none.
  constexpr std::int64_t most_generations = 1 << 24;
  if (!start.topology->numbering || limit > most_generations || start.generation + limit >= coordinate_limit)
    return no_fingerprints{};
  const interruptible own_run(nullptr);
  try {
    if (start.topology->has_weights()) return search_with_weights(start, step, limit, on_the_way);
    return fingerprint_search(start, step).run(limit, on_the_way);
  } catch (const limit_error&) {
    return no_fingerprints{};
  }
}

}  // namespace topolife::detail
