// Each soup has a bit lane, which is given another as soon as it is done. The search has two passes.
//
// In the first, each generation is compared with the one two before. That finds the still lifes and blinkers in which
// most soups end, and says exactly when they began. It is also compared with a marker that moves up after ever longer
// stretches, as in Brent's method, which finds any other period but not its start.
//
// The second pass takes just those other soups. Each runs twice, with one copy a period ahead, until the two agree.
#include <topolife/detail/soup_lanes.hpp>

#include "bits/kernels.hpp"
#include "stores/packed_store.hpp"
#include "topology/directions.hpp"
#include "world/cycles/lane_rule.hpp"
#include "world/cycles/lane_stepper.hpp"
#include "world/running/stand_in.hpp"

#include <bit>
#include <numeric>

namespace topolife::detail {
namespace {

using lane_set = std::array<word, vector_words>;

word bit_of_lane(std::size_t lane) { return word{1} << lane % word_bits; }

template <std::invocable<std::size_t> Visitor>
void for_each_lane(const lane_set& lanes, const Visitor& visit) {
  for (std::size_t k = 0; k < lanes.size(); ++k) {
    for (word rest = lanes[k]; rest != 0; rest &= rest - 1)
      visit((k * word_bits) + static_cast<std::size_t>(std::countr_zero(rest)));
  }
}

class lane_search {
 public:
  lane_search(const bound_rule& rule, const soup_batch& batch, const soup_visitor& visit)
      : stepper_(rule),
        has_phases_(rule.period() > 1),
        batch_(batch),
        visit_(visit),
        no_shift_(any_point::filled(dimensions_of(*rule.topology()))),
        states_(stepper_.slots()) {
    const numbering& numbers = *rule.topology()->numbering;
    for (std::size_t slot = 0; slot < numbers.slots(); ++slot) {
      if (numbers.is_vacant(slot)) vacant_.push_back(slot);
      hashes_.push_back(numbers.is_vacant(slot) ? 0 : cell_access::hash(numbers.cell_at(slot)));
    }
  }

  void run() {
    find_periods();
    find_starts();
  }

 private:
  /// Markers move only at multiples of this, all at once.
  static constexpr std::int64_t marking_interval = 32;

  struct tenant {
    std::size_t soup = 0;
    std::int64_t began = 0;
    std::int64_t marked = 0;
    std::int64_t period = 0;
  };

  static bool is_any(const lane_set& lanes) { return lanes != lane_set{}; }
  bool is_stopped() const { return batch_.stop.stop_requested(); }

  void load(planes& worlds, std::size_t lane, std::size_t number) {
    sample_soup(soup(batch_.density, batch_.first_seed + number), hashes_, states_);
    for (plane& one : worlds) {
      word* bits = one.data() + (lane / word_bits);
      for (const any_state state : states_) {
        *bits = (*bits & ~bit_of_lane(lane)) | word{&one == worlds.data() ? state : 0U} << lane % word_bits;
        bits += vector_words;
      }
    }
    for (std::size_t row = stepper_.clock_row(); row < stepper_.rows(); ++row) {
      word& hand = worlds[0].data()[(row * vector_words) + (lane / word_bits)];
      hand = row == stepper_.clock_row() ? hand | bit_of_lane(lane) : hand & ~bit_of_lane(lane);
    }
  }

  std::span<const any_state> states_in(const planes& worlds, std::size_t lane) {
    std::ranges::fill(states_, 0);
    for (std::size_t k = 0; k < worlds.size(); ++k) {
      const word* const bits = worlds[k].data() + (lane / word_bits);
      any_state* __restrict const states = states_.data();
      for (std::size_t slot = 0, slots = states_.size(); slot < slots; ++slot)
        states[slot] |= static_cast<any_state>((bits[slot * vector_words] >> lane % word_bits & 1) << k);
    }
    return states_;
  }

  /// A slot that is no cell must not come to life, nor be compared.
  void clear_vacant(planes& worlds) const {
    for (plane& one : worlds) {
      for (const std::size_t slot : vacant_) std::fill_n(one.data() + (slot * vector_words), vector_words, 0);
    }
  }

  void step(planes& from, planes& to) {
    clear_vacant(from);
    stepper_.step(from, to);
    clear_vacant(to);
  }

  /// Those of `lanes` in which the two agree.
  lane_set agreeing(const planes& left, const planes& right, lane_set lanes) const {
    lane_set differing{};
    for (std::size_t k = 0; k < left.size(); ++k)
      note_differences(left[k].data(), right[k].data(), stepper_.rows(), differing);
    for (std::size_t k = 0; k < lanes.size(); ++k) lanes[k] &= ~differing[k];
    return lanes;
  }

  void report(std::size_t soup_number, std::int64_t start, std::int64_t period,
              std::span<const any_state> states) const {
    if (start + period > batch_.limit) return visit_(soup_number, std::nullopt, states);
    visit_(soup_number, cycle{start, period, no_shift_}, states);
  }

  void mark(planes& marker, const planes& now, const lane_set& lanes) const {
    for (std::size_t k = 0; k < now.size(); ++k) {
      for (std::size_t i = 0; i < stepper_.rows() * vector_words; ++i)
        marker[k].data()[i] ^= (marker[k].data()[i] ^ now[k].data()[i]) & lanes[i % vector_words];
    }
  }

  void find_periods() {
    std::array<planes, 3> recent{stepper_.make_worlds(), stepper_.make_worlds(),
                                 stepper_.make_worlds()};  // Oldest first.
    planes marker = stepper_.make_worlds();
    lane_set busy{};
    lane_set marked{};
    std::size_t next_soup = 0;
    const auto refill = [&](std::size_t lane, std::int64_t time) {
      marked[lane / word_bits] &= ~bit_of_lane(lane);
      busy[lane / word_bits] &= ~bit_of_lane(lane);
      if (next_soup == batch_.soups) return;
      busy[lane / word_bits] |= bit_of_lane(lane);
      tenants_[lane] = {next_soup, time, time};
      load(recent[2], lane, next_soup++);
    };
    for (std::size_t lane = 0; lane < tenants_.size(); ++lane) refill(lane, 0);

    for (std::int64_t time = 1; is_any(busy) && !is_stopped(); ++time) {
      std::ranges::rotate(recent, recent.begin() + 1);
      step(recent[1], recent[2]);
      for_each_lane(agreeing(recent[2], recent[0], busy), [&](std::size_t lane) {
        if (time - tenants_[lane].began < 2) return;
        states_in(recent[1], lane);
        between_ = states_;
        const bool is_still = std::ranges::equal(states_in(recent[2], lane), between_) && !has_phases_;
        report(tenants_[lane].soup, time - tenants_[lane].began - 2, is_still ? 1 : 2, states_);
        refill(lane, time);
      });
      for_each_lane(agreeing(recent[2], marker, marked), [&](std::size_t lane) {
        if (time - tenants_[lane].marked <= 2) return;
        longer_.emplace_back(tenants_[lane].soup, time - tenants_[lane].marked);
        refill(lane, time);
      });
      if (time % marking_interval != 0) continue;

      lane_set due{};
      for_each_lane(lane_set(busy), [&](std::size_t lane) {
        tenant& one = tenants_[lane];
        // A cycle within the limit is in force by then, and would have been met a limit after the marker.
        const bool is_past_limit = one.marked - one.began >= batch_.limit;
        if (is_past_limit && time - one.marked > std::max<std::int64_t>(batch_.limit, 2)) {
          visit_(one.soup, std::nullopt, states_in(recent[2], lane));
          refill(lane, time);
        } else if (!is_past_limit && 2 * (time - one.marked) >= one.marked - one.began) {
          due[lane / word_bits] |= bit_of_lane(lane);
          one.marked = time;
        }
      });
      mark(marker, recent[2], due);
      for (std::size_t k = 0; k < due.size(); ++k) marked[k] |= due[k];
    }
  }

  void find_starts() {
    if (longer_.empty()) return;
    std::array<planes, 3> worlds{stepper_.make_worlds(), stepper_.make_worlds(), stepper_.make_worlds()};
    auto& [ahead, behind, spare] = worlds;
    lane_set waiting{};  // The copy behind has not set out.
    lane_set racing{};
    const auto refill = [&](std::size_t lane, std::int64_t time) {
      racing[lane / word_bits] &= ~bit_of_lane(lane);
      if (longer_.empty()) return;
      waiting[lane / word_bits] |= bit_of_lane(lane);
      tenants_[lane] = {
          .soup = longer_.back().first, .began = time + longer_.back().second, .period = longer_.back().second};
      longer_.pop_back();
      load(worlds[0], lane, tenants_[lane].soup);
    };
    for (std::size_t lane = 0; lane < tenants_.size(); ++lane) refill(lane, 0);

    for (std::int64_t time = 1; (is_any(waiting) || is_any(racing)) && !is_stopped(); ++time) {
      for (planes* const one : {&ahead, &behind}) {
        step(*one, spare);
        std::swap(*one, spare);
      }
      for_each_lane(lane_set(waiting), [&](std::size_t lane) {
        if (tenants_[lane].began != time) return;
        load(worlds[1], lane, tenants_[lane].soup);
        waiting[lane / word_bits] ^= bit_of_lane(lane);
        racing[lane / word_bits] |= bit_of_lane(lane);
      });
      clear_vacant(behind);
      for_each_lane(agreeing(ahead, behind, racing), [&](std::size_t lane) {
        report(tenants_[lane].soup, time - tenants_[lane].began, tenants_[lane].period, states_in(worlds[1], lane));
        refill(lane, time);
      });
    }
  }

  lane_stepper stepper_;
  bool has_phases_;
  const soup_batch& batch_;
  const soup_visitor& visit_;
  any_point no_shift_;
  std::vector<std::uint64_t> hashes_;
  std::vector<std::size_t> vacant_;
  std::vector<any_state> states_;
  std::vector<any_state> between_;
  std::array<tenant, lane_stepper::lanes> tenants_;
  std::vector<std::pair<std::size_t, std::int64_t>> longer_;  // The soups whose periods are over 2, with those.
};

void find_cycle_alone(const topology_ptr& topology, const any_rule& rule, const soup_batch& batch, std::size_t number,
                      const soup_visitor& visit) {
  const world_data start = soup_in_batch(topology, batch, number);
  const evolve_options options{.threads = 1, .stop = batch.stop};
  const std::optional<cycle> found = find_cycle(start, {rule, 1, options}, batch.limit, state_type_of<any_state>());
  std::vector<any_state> states(topology->numbering->slots());
  if (found) as_packed(evolution{rule, found->start, options}.run(start).cells)->copy_to(states);
  if (!batch.stop.stop_requested()) visit(number, found, states);
}

/// On the topology itself, or on one that stands in for it.
rule_ptr bind_for_lanes(const any_rule& rule, const topology_ptr& topology) {
  const rule_ptr bound = bind(rule, topology);
  const std::optional<stand_in> repeated = stand_in::of_counting(bound);
  return repeated ? bind(repeated->rule(), repeated->topology()) : bound;
}

}  // namespace

bool suits_lanes(const any_space& where, const any_rule& rule, const soup_batch& batch) {
  return rule_for_lanes(bind_for_lanes(rule, access::data(where)), batch) != nullptr;
}

void find_cycles_in_lanes(const any_space& where, const any_rule& rule, const soup_batch& batch,
                          const soup_visitor& visit) {
  const rule_ptr bound = bind_for_lanes(rule, access::data(where));
  const rule_ptr in_lanes = rule_for_lanes(bound, batch);

  // A soup that needed a branch which had not been learnt has a blank in it from then on, and is run again by itself.
  std::vector<std::size_t> left_over(in_lanes ? 0 : batch.soups);
  std::iota(left_over.begin(), left_over.end(), 0);
  const soup_visitor unless_blank = [&](std::size_t number, const std::optional<cycle>& found,
                                        std::span<const any_state> states) {
    if (bound->is_learnt_by_running() && highest_of(states) == in_lanes->states() - 1)
      return left_over.push_back(number);
    visit(number, found, states);
  };
  if (in_lanes) lane_search(*in_lanes, batch, unless_blank).run();
  for (std::size_t k = 0; k < left_over.size() && !batch.stop.stop_requested(); ++k)
    find_cycle_alone(access::data(where), rule, batch, left_over[k], visit);
}

}  // namespace topolife::detail
