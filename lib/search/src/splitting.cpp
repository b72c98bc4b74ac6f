// A pattern is first cut into *islands*, which links join. Two blocks side by side are two islands, and each stands by
// itself; the halves of a beacon are one island, since they touch in one phase; and an aircraft carrier is two that
// need each other. So sets of islands are tried, the smallest first, for one that keeps in step with the whole when
// alone.
#include "splitting.hpp"

#include "remainder.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace topolife::detail {
namespace {

/// The first phase's cells in each island.
std::vector<cell_list> islands_of(const habitat& home, const orbit& whole) {
  const cell_list ground = footprint_of(std::span(whole.phases).first(whole.moves ? 1 : whole.phases.size()));
  disjoint_sets sets = home.join_linked(ground);
  std::map<std::size_t, cell_list> by_root;
  auto place = ground.begin();
  for (const placed_state& one : whole.phases.front()) {
    place = std::ranges::find(place, ground.end(), one.cell, &placed_state::cell);
    by_root[sets.root_of(static_cast<std::size_t>(place - ground.begin()))].push_back(one);
  }
  std::vector<cell_list> islands;
  islands.reserve(by_root.size());
  for (auto& [root, cells] : by_root) islands.push_back(std::move(cells));
  return islands;
}

class splitter {
 public:
  splitter(const habitat& home, const orbit& whole) : home_(home), whole_(whole), islands_(islands_of(home, whole)) {}

  /// Two or more parts, which may split further; or none.
  std::vector<cell_list> split() {
    constexpr std::size_t many_islands = 32;
    if (islands_.size() == 1) return {};
    std::set<island_set> candidates;
    for (std::size_t island = 0; island < islands_.size(); ++island) candidates.insert({island});
    return islands_.size() > many_islands ? peel(std::move(candidates)) : cut(std::move(candidates));
  }

 private:
  using island_set = std::set<std::size_t>;

  /// Stops at the first way that it finds.
  std::vector<cell_list> cut(std::set<island_set> candidates) {
    std::vector<island_set> standing;
    for (std::size_t size = 1; 2 * size <= islands_.size() && !is_tired(); ++size, candidates = grown(candidates)) {
      for (const island_set& one : candidates) {
        if (is_tired() || !stands(one)) continue;
        if (std::vector<island_set> parts{one}; completes(parts)) return cells_of(parts);
        standing.push_back(one);
      }
    }
    // Some patterns fall into three or four parts, though into no two.
    std::vector<island_set> parts;
    return gathers(standing, parts) ? cells_of(parts) : std::vector<cell_list>{};
  }

  /// Takes away all the small parts that can be spared, of the fewest islands that any has.
  std::vector<cell_list> peel(std::set<island_set> candidates) {
    remainder_of_orbit left(home_, whole_);
    std::vector<island_set> parts;
    for (; !candidates.empty() && !is_tired(); candidates = grown(candidates)) {
      std::erase_if(candidates, [this](const island_set& one) { return is_large(one); });
      for (const island_set& one : candidates) {
        if (!is_tired() && stands(one) && left.spares(history_of(one))) parts.push_back(one);
      }
      if (parts.empty()) continue;
      if (island_set rest = islands_not_in(parts); !rest.empty()) parts.push_back(std::move(rest));
      break;
    }
    return cells_of(parts);
  }

  bool is_large(const island_set& part) const {
    std::size_t cells = 0;
    for (const std::size_t island : part) cells += islands_[island].size();
    return 2 * cells > whole_.phases.front().size();
  }

  island_set islands_not_in(const std::vector<island_set>& parts) const {
    island_set rest;
    for (std::size_t island = 0; island < islands_.size(); ++island) rest.insert(rest.end(), island);
    for (const island_set& part : parts) {
      for (const std::size_t island : part) rest.erase(island);
    }
    return rest;
  }

  /// A pattern of very many islands that all need each other is taken to be one.
  bool is_tired() const {
    constexpr std::size_t most_trials = 400;
    return trials_ > most_trials + (2 * islands_.size());
  }

  cell_list cells_of(const island_set& part) const {
    cell_list cells;
    for (const std::size_t island : part) cells.insert(cells.end(), islands_[island].begin(), islands_[island].end());
    sort_list(cells);
    return cells;
  }

  std::vector<cell_list> cells_of(const std::vector<island_set>& parts) const {
    std::vector<cell_list> lists(parts.size());
    std::ranges::transform(parts, lists.begin(), [this](const island_set& part) { return cells_of(part); });
    return lists;
  }

  /// Each with one more island that is near it.
  std::set<island_set> grown(const std::set<island_set>& parts) {
    std::set<island_set> larger;
    for (const island_set& part : parts) {
      for (std::size_t island = 0; island < islands_.size() && larger.size() < 1000; ++island) {
        if (part.contains(island) || std::ranges::none_of(part, [&](std::size_t own) { return are_near(own, island); }))
          continue;
        island_set more = part;
        more.insert(island);
        larger.insert(std::move(more));
      }
    }
    return larger;
  }

  bool are_near(std::size_t one, std::size_t other) {
    const auto [known, is_new] = nearness_.try_emplace(std::minmax(one, other), whole_.period > 1);
    if (!is_new || known->second) return known->second;
    const cell_list both = cells_of(island_set{one, other});
    return known->second = home_.groups_of(both).size() == 1;
  }

  /// The part's phases, if alone it never has a cell that the whole has not; and otherwise none.
  const std::vector<cell_list>& history_of(const island_set& part) {
    const auto [known, is_new] = histories_.try_emplace(part);
    if (!is_new) return known->second;
    ++trials_;
    std::vector<cell_list> phases;
    phases.push_back(cells_of(part));
    const auto is_in = [](const cell_list& all, const cell_list& some) {
      return std::ranges::all_of(
          some, [&all](const placed_state& one) { return std::ranges::binary_search(all, one, is_before); });
    };
    for (std::int64_t generation = whole_.generation; const cell_list& phase : std::span(whole_.phases).subspan(1)) {
      phases.push_back(home_.next(phases.back(), generation++));
      if (!is_in(phase, phases.back())) return known->second;
    }
    if (phases.back().size() == phases.front().size()) known->second = std::move(phases);
    return known->second;
  }

  bool stands(const island_set& part) { return !history_of(part).empty(); }

  /// Whether these parts and the rest add up to the whole. If so, the rest is added to them.
  bool completes(std::vector<island_set>& parts) {
    island_set rest = islands_not_in(parts);
    if (rest.empty() || !stands(rest)) return false;
    for (std::size_t time = 0; time < whole_.phases.size(); ++time) {
      std::size_t total = history_of(rest)[time].size();
      for (const island_set& part : parts) total += history_of(part)[time].size();
      if (total != whole_.phases[time].size()) return false;
    }
    parts.push_back(std::move(rest));
    return true;
  }

  bool gathers(std::span<const island_set> standing, std::vector<island_set>& parts) {
    constexpr std::size_t most_parts = 4;
    if (parts.size() > 1 && completes(parts)) return true;
    for (; parts.size() + 1 < most_parts && !standing.empty() && !is_tired(); standing = standing.subspan(1)) {
      const island_set& next = standing.front();
      if (std::ranges::any_of(
              parts, [&next](const island_set& part) { return std::ranges::find_first_of(part, next) != part.end(); }))
        continue;
      parts.push_back(next);
      if (gathers(standing.subspan(1), parts)) return true;
      parts.pop_back();
    }
    return false;
  }

  const habitat& home_;
  const orbit& whole_;
  std::vector<cell_list> islands_;
  std::map<std::pair<std::size_t, std::size_t>, bool> nearness_;
  std::map<island_set, std::vector<cell_list>> histories_;
  std::size_t trials_ = 0;
};

}  // namespace

std::vector<cell_list> parts_of(const habitat& home, const orbit& whole) { return splitter(home, whole).split(); }

}  // namespace topolife::detail
