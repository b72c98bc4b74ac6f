#include "layouts/regularity.hpp"

#include <algorithm>
#include <map>

namespace topolife::detail {
namespace {

// Costs in processor cycles for each cell of the topology, as measured to within a factor of two.
constexpr double cost_of_tap = 0.01;
constexpr double cost_of_mask = 0.005;
constexpr double cost_of_patched_link = 3;
constexpr double cost_of_gathering = 1.5;

/// What patching all the cells of each kind would cost, in cells. A run of them is patched a word at a time.
std::vector<std::size_t> cells_of_each_kind(const link_table& links, double& occupied) {
  std::vector<std::size_t> cells(links.kinds());
  links.for_each_run([&](std::size_t /*first*/, std::size_t count, link_table::kind kind) {
    if (kind == link_table::vacant) return;
    cells[kind] += std::min(count, shortest_run_by_words * ((count + 63) / 64));
    occupied += static_cast<double>(count);
  });
  return cells;
}

/// Neighbours are a multiset, so the second link by one step is told from the first.
using repeated_step = std::pair<link_table::step, std::uint32_t>;

std::vector<repeated_step> repeated_steps(std::span<const link_table::step> steps) {
  std::vector<repeated_step> result;
  result.reserve(steps.size());
  for (const link_table::step step : steps) result.emplace_back(step, 0);
  std::ranges::sort(result);
  for (std::size_t i = 1; i < result.size(); ++i) {
    if (result[i].first == result[i - 1].first) result[i].second = result[i - 1].second + 1;
  }
  return result;
}

}  // namespace

std::optional<regularity> find_regularity(const link_table& links) {
  double occupied = 0;
  const std::vector<std::size_t> cells = cells_of_each_kind(links, occupied);
  const auto slots = static_cast<double>(links.slots());

  double all_cells = 0;
  double all_links = 0;
  // Each step that any cell has, and how many have it.
  hash_index steps_met(regularity::purpose);
  budgeted_vector<std::pair<double, repeated_step>> users(regularity::purpose);
  for (link_table::kind kind = 0; kind < links.kinds(); ++kind) {
    all_cells += static_cast<double>(cells[kind]);
    all_links += static_cast<double>(cells[kind] * links.steps(kind).size());
    for (const repeated_step& step : repeated_steps(links.steps(kind))) {
      const auto is_wanted = [&](std::size_t known) { return users[known].second == step; };
      const std::size_t which =
          steps_met.find_or_add(hash_index::shorten(cell_hash(step)), is_wanted, [&] { users.emplace_back(0, step); });
      users[which].first += static_cast<double>(cells[kind]);
    }
  }
  const double cost_of_patch = cost_of_patched_link * (1 + (all_links / std::max(all_cells, 1.0)));

  // A cell that needs patching usually has several rare steps, so a tap for one saves only a share of the patch.
  std::vector<std::pair<double, repeated_step>> popular;
  std::ranges::copy_if(users, std::back_inserter(popular),
                       [&](const auto& use) { return use.first * cost_of_patched_link > cost_of_tap * slots; });
  std::ranges::sort(popular, std::greater{});
  popular.resize(std::min(popular.size(), most_taps));

  regularity found;
  std::map<repeated_step, std::size_t> bit_of;
  tap_set unmasked;
  for (const auto& [count, step] : popular) {
    bit_of[step] = found.taps.size();
    found.taps.push_back({step.first, (all_cells - count) * cost_of_patched_link > cost_of_mask * slots});
    if (!found.taps.back().is_masked) unmasked.set(bit_of[step]);
  }

  double cost = cost_of_tap * static_cast<double>(found.taps.size()) * slots;
  for (link_table::kind kind = 0; kind < links.kinds(); ++kind) {
    tap_set taps;
    bool is_described = true;
    for (const repeated_step& step : repeated_steps(links.steps(kind))) {
      const auto bit = bit_of.find(step);
      is_described = is_described && bit != bit_of.end();
      if (is_described) taps.set(bit->second);
    }
    is_described = kind == link_table::vacant || (is_described && (taps & unmasked) == unmasked);
    found.taps_of_kind.push_back(is_described ? std::optional(taps) : std::nullopt);
    if (!is_described) cost += cost_of_patch * static_cast<double>(cells[kind]);
    if (cost > cost_of_gathering * occupied) return std::nullopt;
  }
  return found;
}

}  // namespace topolife::detail
