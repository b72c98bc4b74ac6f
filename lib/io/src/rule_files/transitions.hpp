#pragma once

#include <topolife/detail/cell_hash.hpp>
#include <topolife/memory.hpp>
#include <topolife/state.hpp>

#include <bitset>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

namespace topolife::detail {

using state_set = std::bitset<max_states>;

/// The transitions of a rule table, as a `cell_reader`. Each gives a set of states for the centre and for each
/// neighbour, and the first that matches decides.
///
/// What is left of a transition, once some cells have matched it, is a *remainder*. Equal remainders are one, and the
/// summary is those that are still in the running, best first.
class transition_list {
 public:
  using summary = std::vector<std::uint32_t>;
  using set_number = std::uint32_t;

  /// Under `any_order`, the neighbours may match a transition's sets in any order.
  transition_list(int states, bool any_order);

  set_number number_of(const state_set& states);

  /// `sets` has the centre's and then the neighbours'.
  void add(std::span<const set_number> sets, any_state result);

  /// Adds the last transitions, which leave a cell as it is.
  void finish(std::size_t neighbours);

  summary start() const { return transitions_; }
  summary after(const summary& so_far, std::size_t place, any_state state) const;
  std::vector<std::size_t> first_alike(const summary& so_far) const;
  any_state result(const summary& so_far) const { return remainders_[so_far.front()].result; }

  /// The next state of a cell, from its own and its neighbours'.
  any_state answer(std::span<const any_state> states) const;

 private:
  struct way_on {
    set_number accepted;
    std::uint32_t rest;
  };

  struct remainder {
    std::vector<way_on> ways;
    any_state result;
    /// Whatever comes will match, so no later transition matters.
    bool is_sure;
  };

  struct hasher {
    std::size_t operator()(const std::vector<std::uint32_t>& key) const { return cell_hash(key); }
  };

  std::uint32_t remainder_for(std::vector<set_number> sets, any_state result);
  std::uint32_t keep(remainder made);

  static constexpr set_number every_state = 0;

  int states_;
  bool any_order_;
  std::vector<state_set> sets_;
  std::unordered_map<state_set, set_number> set_numbers_;
  std::vector<remainder> remainders_;
  std::unordered_map<std::vector<std::uint32_t>, std::uint32_t, hasher> remainder_numbers_;
  summary transitions_;
  reservation memory_;
};

}  // namespace topolife::detail
