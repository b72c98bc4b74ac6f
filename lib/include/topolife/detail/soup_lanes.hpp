#pragma once

#include <topolife/cycle.hpp>

#include <span>

namespace topolife::detail {

/// Enough for the lanes to be nearly always full.
inline constexpr std::uint64_t soups_a_batch_of_lanes = 1 << 15;

struct soup_batch {
  double density;
  std::uint64_t first_seed;
  std::size_t soups;
  std::int64_t limit;
  std::stop_token stop{};
};

/// Whether such soups can be run many at once, each in a bit lane of its own.
bool suits_lanes(const any_space& where, const any_rule& rule, const soup_batch& batch);

/// `number` counts from the batch's first. `states` are those of the cycle's first generation, a byte for each slot;
/// if there is no cycle, they are of no use.
using soup_visitor =
    std::function<void(std::size_t number, const std::optional<cycle>& found, std::span<const any_state> states)>;

/// Gives what `find_cycle` would for each soup, in no particular order.
void find_cycles_in_lanes(const any_space& where, const any_rule& rule, const soup_batch& batch,
                          const soup_visitor& visit);

}  // namespace topolife::detail
