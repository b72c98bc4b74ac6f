#include "server/board_cache.hpp"

#include <topolife/core.hpp>

#include "terminal/alarm.hpp"

namespace server {
namespace {

using namespace topolife;

/// However far was asked for, it stops at the end of a leap after a moment, and in the middle of one after a while.
any_world run_briefly(const document& contents, std::int64_t generations) {
  // The sparse engine is the slowest, and a hyperbolic world can treble at every step.
  constexpr std::int64_t most_sparse_cells = 50'000;
  if (last_engine(contents.world) == engine::sparse && population(contents.world) > most_sparse_cells)
    throw error("the page follows at most 50000 live cells on this topology; the command can go further");
  // Its work would be done only when the cells are asked for, where nothing could stop it.
  if (choose_engine(contents.world, contents.rule).engine == engine::light_cone)
    throw error("this rule would bring endless cells to life here, which the page cannot follow");

  terminal::alarm patience(std::chrono::seconds(10));
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
  const auto watch_clock = [&](std::int64_t generation) {
    if (generation > contents.world.generation() && std::chrono::steady_clock::now() > deadline) patience.ring();
  };
  any_world reached =
      contents.world | evolve(contents.rule, generations, {.progress = watch_clock, .stop = patience.token()});
  if (reached.generation() == contents.world.generation())
    throw error("this world is too slow for the page; the command can go further");
  return reached;
}

}  // namespace

void board_cache::keep(const std::string& step, board made) {
  constexpr std::size_t most_steps = 256;
  std::erase_if(entries_, [&step](const entry& one) { return one.step == step; });
  if (entries_.size() == most_steps) entries_.pop_back();
  entries_.push_front({step, std::move(made)});
}

std::optional<dated_board> board_cache::toward(const world_name& wanted) {
  const auto found = std::ranges::find(entries_, wanted.step, &entry::step);
  if (found == entries_.end()) return std::nullopt;
  entries_.splice(entries_.begin(), entries_, found);

  dated_board nearest{found->first};
  for (const dated_board& other : found->later) {
    if (other.elapsed > nearest.elapsed && other.elapsed <= wanted.elapsed) nearest = other;
  }
  if (nearest.elapsed == wanted.elapsed) return nearest;

  const any_world reached = run_briefly(nearest.table.contents, wanted.elapsed - nearest.elapsed);
  // A page that is playing may draw on the world before the one that it has just asked for.
  constexpr std::size_t most_later = 3;
  if (found->later.size() == most_later) found->later.pop_back();
  found->later.push_front(
      {found->first.holding(reached), reached.generation() - found->first.contents.world.generation()});
  return found->later.front();
}

bool board_cache::forget_others() {
  if (entries_.size() <= 1) return false;
  entries_.erase(std::next(entries_.begin()), entries_.end());
  return true;
}

}  // namespace server
