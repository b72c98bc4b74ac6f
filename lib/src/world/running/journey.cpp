#include "world/running/journey.hpp"

#include <topolife/polling.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "world/running/choice.hpp"
#include "world/running/learning.hpp"

#include <cassert>

namespace topolife::detail {

void journey::run(engine which, const stage& plan) {
  if (is_done()) return;
  const auto must_pause = [&] { return is_stopped() || (plan.should_yield && plan.should_yield()); };
  const std::function<bool()> must_interrupt = [&] { return plan.yields_at_once ? must_pause() : is_stopped(); };
  const std::int64_t last = now_.generation + std::min(plan.steps, remaining());
  runner_ptr engine_state;
  try {
    const interruptible scope(&must_interrupt);
    const interval whole{now_.generation, last - now_.generation};
    engine_state = plan.start != nullptr ? plan.start({now_.cells, rule_, options_.threads, whole})
                                         : start(interface_of(which), whole);
    running_ = engine_state.get();
    do {
      now_.generation += engine_state->advance(now_.generation, last - now_.generation);
      assert(now_.generation <= last);
    } while (now_.generation < last && !must_pause());
  } catch (const interrupted&) {
    if (!engine_state) return;
  } catch (const cannot_learn&) {
    if (engine_state) take_world_from(*engine_state, which);
    throw;
  } catch (const beyond_bytes&) {
    if (engine_state) take_world_from(*engine_state, which);
    throw;
  } catch (const limit_error& problem) {
    if (engine_state) take_world_from(*engine_state, which);
    give_up(problem.what());
  }
  take_world_from(*engine_state, which);
  if (engine_state->generations_lost() > 0) give_up("a later world would not fit the memory budget");
}

void journey::skip_to(world_data later) {
  assert(later.generation <= target_);
  now_.cells = std::move(later.cells);
  cells_generation_ = now_.generation = later.generation;
}

world_data journey::finish() && {
  if (options_.progress) options_.progress(now_.generation);
  return std::move(now_);
}

runner_ptr journey::start(const engine_interface& offers, interval run) {
  const job task{now_.cells, rule_, options_.threads, run};
  if (offers.can_answer == nullptr || !rule_->is_learnt_by_running()) return offers.start(task);
  if (learnt_ == nullptr) throw cannot_learn{};
  return start_learning(*learnt_, offers, task);
}

void journey::take_world_from(runner& engine_state, engine which) {
  try {
    now_.cells = engine_state.finish();
  } catch (const limit_error& problem) {
    now_.generation = cells_generation_;
    give_up(problem.what());
  }
  cells_generation_ = now_.generation -= engine_state.generations_lost();
  now_.made_by = engine_state.is_loop() && options_.engine == engine::automatic ? engine::loop : which;
}

void journey::give_up(std::string_view cause) const {
  const std::string message = concat("the run cannot go past generation ", now_.generation, ": ", cause);
  if (now_.cells->values() != nullptr) throw limit_error(message);
  throw outgrown_error(message, access::face<any_world>(now_));
}

bool journey::is_stopped() {
  polling::poll_if_due();
  if (options_.progress && std::chrono::steady_clock::now() >= next_report_) {
    const interruptible shield(nullptr);  // The callback may use the library.
    options_.progress(now_.generation);
    next_report_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  }
  return options_.stop.stop_requested();
}

}  // namespace topolife::detail
