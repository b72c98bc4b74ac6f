#include "rule_files/transitions.hpp"

#include "base/text/message.hpp"

#include <algorithm>
#include <utility>

namespace topolife::detail {

transition_list::transition_list(int states, bool any_order) : states_(states), any_order_(any_order) {
  number_of(state_set().set() >> static_cast<std::size_t>(max_states - states));
}

transition_list::set_number transition_list::number_of(const state_set& states) {
  const auto [entry, is_new] = set_numbers_.try_emplace(states, sets_.size());
  if (is_new) sets_.push_back(states);
  return entry->second;
}

std::uint32_t transition_list::keep(remainder made) {
  constexpr std::size_t most_remainders = 1 << 22;
  constexpr double bytes_each = 200;
  if (remainders_.size() == most_remainders)
    fail<limit_error>("with its variables and symmetries written out, the table passes the limit of 2^22 parts");
  memory_.grow_to(bytes_each * static_cast<double>(remainders_.size()), "the rule's table");
  remainders_.push_back(std::move(made));
  return static_cast<std::uint32_t>(remainders_.size() - 1);
}

std::uint32_t transition_list::remainder_for(std::vector<set_number> sets, any_state result) {
  if (any_order_) std::ranges::sort(sets);
  std::vector<std::uint32_t> key = sets;
  key.push_back(result);
  if (const auto known = remainder_numbers_.find(key); known != remainder_numbers_.end()) return known->second;

  remainder made{{}, result, std::ranges::count(sets, every_state) == std::ssize(sets)};
  for (std::size_t taken = 0; taken < sets.size() && (taken == 0 || any_order_); ++taken) {
    if (taken > 0 && sets[taken] == sets[taken - 1]) continue;
    std::vector<set_number> rest = sets;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(taken));
    made.ways.push_back({sets[taken], remainder_for(std::move(rest), result)});
  }
  return remainder_numbers_[key] = keep(std::move(made));
}

void transition_list::add(std::span<const set_number> sets, any_state result) {
  const std::uint32_t rest = remainder_for({sets.begin() + 1, sets.end()}, result);
  transitions_.push_back(keep({{{sets.front(), rest}}, result, false}));
}

void transition_list::finish(std::size_t neighbours) {
  std::vector<set_number> sets(neighbours + 1, every_state);
  for (std::size_t state = 0; std::cmp_less(state, states_); ++state) {
    sets.front() = number_of(state_set().set(state));
    add(sets, static_cast<any_state>(state));
  }
  remainder_numbers_ = {};
}

transition_list::summary transition_list::after(const summary& so_far, std::size_t /*place*/, any_state state) const {
  static thread_local std::vector<bool> is_listed;
  is_listed.resize(std::max(is_listed.size(), remainders_.size()));
  summary next;
  for (const std::uint32_t number : so_far) {
    for (const auto [accepted, rest] : remainders_[number].ways) {
      const bool is_decided = !next.empty() && remainders_[next.back()].is_sure;
      if (is_decided || !sets_[accepted][state] || is_listed[rest]) continue;
      next.push_back(rest);
      is_listed[rest] = true;
    }
  }
  for (const std::uint32_t number : next) is_listed[number] = false;
  // Among transitions that follow one another with one result, the order does not matter.
  for (auto run = next.begin(); run != next.end();) {
    const auto end = std::find_if(
        run, next.end(), [&](std::uint32_t number) { return remainders_[number].result != remainders_[*run].result; });
    if (remainders_[*(end - 1)].is_sure) {
      next.erase(run, end - 1);
      break;
    }
    std::sort(run, end);
    run = end;
  }
  return next;
}

std::vector<std::size_t> transition_list::first_alike(const summary& so_far) const {
  std::vector<set_number> asked;
  for (const std::uint32_t number : so_far)
    std::ranges::transform(remainders_[number].ways, std::back_inserter(asked), &way_on::accepted);
  std::ranges::sort(asked);
  asked.erase(std::ranges::unique(asked).begin(), asked.end());

  std::vector<std::size_t> first(static_cast<std::size_t>(states_));
  state_set unplaced = sets_[every_state];
  for (std::size_t state = 0; state < first.size(); ++state) {
    if (!unplaced[state]) continue;
    state_set alike = unplaced;
    for (const set_number set : asked) alike &= sets_[set][state] ? sets_[set] : ~sets_[set];
    for (std::size_t other = state; other < first.size(); ++other) first[other] = alike[other] ? state : first[other];
    unplaced ^= alike;
  }
  return first;
}

any_state transition_list::answer(std::span<const any_state> states) const {
  summary so_far = after(transitions_, 0, states.front());
  for (const any_state state : states.subspan(1)) so_far = after(so_far, 0, state);
  return result(so_far);
}

}  // namespace topolife::detail
