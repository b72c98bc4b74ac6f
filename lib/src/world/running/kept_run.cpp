#include <topolife/detail/kept_run.hpp>

#include "world/running/choice.hpp"

namespace topolife::detail {

std::unique_ptr<kept_run> kept_run::resume(const any_world& w, const any_rule& rule) {
  const world_data& start = access::data(w);
  if (start.made_by != engine::tiles || start.topology->numbering || start.topology->has_weights()) return nullptr;
  const rule_ptr bound = bind(rule, start.topology);
  if (bound->is_learnt_by_running() || bound->data().is_timed) return nullptr;
  runner_ptr resumed = interface_of(engine::tiles)
                           .start({start.cells, bound, 1, {start.generation, coordinate_limit - 1 - start.generation}});
  return resumed->population() ? std::make_unique<kept_run>(start, std::move(resumed)) : nullptr;
}

kept_run::kept_run(world_data start, std::unique_ptr<runner> engine_state)
    : now_(std::move(start)), runner_(std::move(engine_state)) {}

kept_run::~kept_run() = default;

std::int64_t kept_run::advance(std::int64_t steps) {
  for (const std::int64_t last = now_.generation + steps; now_.generation < last;)
    now_.generation += runner_->advance(now_.generation, last - now_.generation);
  return runner_->population().value();
}

any_world kept_run::finish() && {
  now_.cells = runner_->finish();
  return access::face<any_world>(std::move(now_));
}

}  // namespace topolife::detail
