#include "spreading.hpp"

#include "base/text/message.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <chrono>

namespace topolife::detail {
namespace {

const lattice& bounded_lattice_of(const team& ranks, const topology_data& topology) {
  require_bounded_lattice(topology);
  const any_region extent = *topology.lattice->extent();
  ranks.confer(concat("spreading a lattice from ", extent.min, " to ", extent.max));
  return *topology.lattice;
}

topology_ptr slab_topology(const slabs& cut, std::size_t rank) {
  const std::optional<any_region> share = cut.share_of(rank);
  if (!share) return nullptr;
  topology_data slab = lattice_topology(cut.slab_around(*share));
  slab.share = share;
  require_memory(volume(*slab.lattice->extent()) / CHAR_BIT, "one rank's share of the grid");
  return std::make_shared<const topology_data>(std::move(slab));
}

using row_rule = std::function<bool(const cell_row&)>;

bool call_within(const row_rule& rule, const any_region& share, cell_row row) {
  if (row.each == nullptr && is_inside(share, row.cell->coordinates()) &&
      is_inside(share, row.cell_at(row.length - 1).coordinates()))
    return rule(row);
  std::fill_n(row.next, row.length, 0);
  std::vector<std::uint16_t> own;
  auto cell = row.cell->get<any_point>();
  for (std::size_t place = 0; place < row.length; ++place, ++cell[0]) {
    if (is_inside(share, row.each != nullptr ? row.each[place].coordinates() : cell))
      own.push_back(static_cast<std::uint16_t>(place));
  }
  row.picked = own;
  return !own.empty() && rule(row);
}

/// How many steps this rule can take between two refreshments of the halo.
std::int64_t steps_a_halo(const rule_data& rule, const slabs& cut) {
  // A copy has other coordinates than its original, and so other draws too.
  return rule.is_positional || rule.is_timed || !rule.tests.empty() ? 1 : cut.depth();
}

/// The rule for one slab. If it takes the cell, it is never called on the halo, whose points may be off the lattice.
any_rule rule_for_slab(const rule_data& rule, const slabs& cut, const any_region& share) {
  if (cut.has_gaps() && !counts_neighbours(rule))
    fail("where a seam shifts cells past an open edge, a spread world needs a rule that only counts live neighbours");

  rule_data own = rule;
  if (!rule.is_positional) return access::face<any_rule>(std::move(own));
  own.is_defined_by_name = false;
  own.by_neighbourhood = [share, call = rule.by_neighbourhood](any_state self, const surroundings& around) {
    return is_inside(share, around.cell->coordinates()) ? call(self, around) : any_state{0};
  };
  if (rule.by_row) own.by_row = std::bind_front(call_within, rule.by_row, share);
  return access::face<any_rule>(std::move(own));
}

}  // namespace

void require_bounded_lattice(const topology_data& topology) {
  if (topology.lattice && topology.numbering) return;
  fail("only a bounded lattice, such as a torus or a box, can be spread over ranks, and this topology is ",
       topology.lattice ? "unbounded" : "no lattice");
}

spreading::spreading(team_ptr ranks, topology_ptr whole)
    : ranks_(std::move(ranks)),
      whole_(std::move(whole)),
      cut_(bounded_lattice_of(*ranks_, *whole_), ranks_->size()),
      slab_(slab_topology(cut_, ranks_->rank())),
      post_(*ranks_, cut_, slab_.get()) {}

slab_cells spreading::sample(const predicate& state) const {
  return slab_ ? packed_store::sampled(slab_, confined(state, *slab_->share)) : nullptr;
}

const any_rule& spreading::slab_rule(const rule_ptr& rule) const {
  if (rule != last_rule_) last_slab_rule_ = rule_for_slab(rule->data(), cut_, *slab_->share);
  last_rule_ = rule;
  return *last_slab_rule_;
}

engine spreading::engine_for(const rule_ptr& rule, engine wanted) const {
  engine own = engine::automatic;
  if (slab_) {
    const world_data empty = world_from(slab_, std::span<const placed_state>{});
    const auto choose = [&, local = slab_rule(rule)](engine which) {
      return evolution{local, 1, {.engine = which}}.choose(empty, state_type_of<any_state>()).engine;
    };
    try {
      own = choose(wanted == engine::automatic ? engine::dense : wanted);
    } catch (const error&) {
      if (wanted != engine::automatic) throw;
      own = choose(engine::loop);
    }
  }
  return static_cast<engine>(ranks_->confer("choosing an engine", {static_cast<std::int64_t>(own)})[0]);
}

spreading::progress spreading::run(progress now, const rule_ptr& rule, engine which, const evolution& task) const {
  using clock = std::chrono::steady_clock;
  const std::int64_t last = now.generation + task.steps;
  const std::string topic = concat("evolving to generation ", last, " under the rule ", quote(rule->data().name),
                                   " with the seed ", rule->data().seed);
  clock::time_point next_report = clock::now();
  while (true) {
    if (task.options.progress && (clock::now() >= next_report || now.generation == last)) {
      task.options.progress(now.generation);
      next_report = clock::now() + std::chrono::milliseconds(20);
    }
    // Where a rule declares no number of states, one slab may have met more than another.
    const int own_states = now.cells ? now.cells->states() : 2;
    planes bits = now.cells ? packed_store::take_bits(std::move(now.cells)) : planes{};
    const auto own_planes = static_cast<std::int64_t>(slab_ ? bits.size() : word_bits);
    const auto [is_stopped, most_states, fewest_planes_negated] =
        ranks_->confer(topic, {task.options.stop.stop_requested() ? 1 : 0, own_states, -own_planes});
    const auto states = static_cast<int>(most_states);
    if (std::cmp_less(-fewest_planes_negated, planes_for(states))) {
      if (slab_) layout_of(*slab_)->extend(bits, states);
      ranks_->confer(topic);
    }

    const bool is_over = is_stopped != 0 || now.generation == last;
    for (plane& one : bits) is_over ? post_.clear(one.data()) : post_.refresh(*ranks_, one.data());
    if (slab_) now.cells = packed_store::sealing(slab_, std::move(bits), states);
    if (is_over) return now;

    const std::int64_t steps = std::min(steps_a_halo(rule->data(), cut_), last - now.generation);
    if (slab_) {
      const evolution leap{slab_rule(rule), steps, {.engine = which, .threads = task.options.threads}};
      now.cells = as_packed(leap.run({slab_, std::move(now.cells), now.generation}).cells);
    }
    now.generation += steps;
  }
}

}  // namespace topolife::detail
