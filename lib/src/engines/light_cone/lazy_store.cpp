#include "engines/light_cone/lazy_store.hpp"

#include "base/cells/cell_map.hpp"
#include "base/text/message.hpp"
#include "base/threads/stack.hpp"
#include "engines/light_cone/lattice_cone.hpp"

#include <algorithm>
#include <utility>

namespace topolife::detail {
namespace {

/// The cells that were asked about lately.
struct recent_answers {
  static constexpr const char* purpose = "remembering the light cone's answers";

  lattice_cone boxes;
  std::mutex mutex;
  cell_map<any_state> cells{purpose};
};

}  // namespace

lazy_store::lazy_store(topology_ptr topology, std::shared_ptr<const predicate> start, episode_list past)
    : store(std::move(topology)), start_(std::move(start)), history_(std::move(past)) {}

lazy_store::~lazy_store() { release_flatly(std::move(start_)); }

std::shared_ptr<const lazy_store> as_lazy(const store_ptr& cells) {
  if (const auto* lazy = cells->held_as<lazy_store>()) return {cells, lazy};
  const predicate state{.at = [cells](const any_cell& cell) { return cells->at(cell); }};
  return std::make_shared<const lazy_store>(cells->topology(), std::make_shared<const predicate>(state));
}

store_ptr lazy_store::derived(topology_ptr topology, const batch_function& states_of) {
  const predicate state{.at = [states_of](const any_cell& cell) { return states_of({&cell, 1}).front(); },
                        .at_each = states_of};
  return std::make_shared<const lazy_store>(std::move(topology), std::make_shared<const predicate>(state));
}

store_ptr lazy_store::on(topology_ptr other) const {
  if (history_.empty()) return std::make_shared<const lazy_store>(std::move(other), start_);
  return derived(std::move(other), std::bind_front(&store::at_each, shared_from_this()));
}

store_ptr lazy_store::then(episode latest) const {
  return std::make_shared<const lazy_store>(topology(), start_, history_.then(std::move(latest)));
}

std::vector<any_state> lazy_store::at_each(std::span<const any_cell> cells) const {
  require_stack();
  if (history_.empty()) return sample_cells(*start_, cells);
  std::vector<any_state> states(cells.size());
  const auto recent = answers_.get<recent_answers>([] { return std::make_shared<recent_answers>(); });
  if (auto found = recent->boxes.states(*topology(), *start_, history_.in_order(), cells)) return *std::move(found);

  budgeted_vector<any_cell> unknown("the light cone");
  budgeted_vector<std::size_t> places("the light cone");
  std::unique_lock lock(recent->mutex);
  for (std::size_t place = 0; place < cells.size(); ++place) {
    if (const any_state* known = recent->cells.find(cells[place])) {
      states[place] = *known;
    } else {
      unknown.push_back(cells[place]);
      places.push_back(place);
    }
  }
  if (unknown.empty()) return states;

  lock.unlock();
  const std::vector<any_state> found = trace_light_cone(*topology(), *start_, history_.in_order(), unknown);
  lock.lock();
  constexpr std::size_t most_answers = 1 << 16;
  if (recent->cells.size() > most_answers) recent->cells = cell_map<any_state>(recent_answers::purpose);
  for (std::size_t i = 0; i < found.size(); ++i) {
    states[places[i]] = found[i];
    if (i < most_answers) recent->cells[unknown[i]] = found[i];
  }
  return states;
}

store_ptr lazy_store::with(std::span<const placed_state> changes) const {
  auto changed = std::make_shared<cell_map<any_state>>("the list of changed cells");
  for (const auto& [cell, state] : changes) (*changed)[cell] = state;
  return then({.edit = [changed](const any_cell& cell, any_state before) {
    const any_state* after = changed->find(cell);
    return after != nullptr ? *after : before;
  }});
}

void refuse_listing() {
  fail("this world may have infinitely many live cells, so the question has no finite answer: its state is a ",
       "predicate, or its rule may bring empty space to life. Ask about some cells, or give a window");
}

}  // namespace topolife::detail
