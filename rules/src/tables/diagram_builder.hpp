#pragma once

#include <topolife/detail/cell_hash.hpp>
#include <topolife/detail/rule_diagram.hpp>
#include <topolife/memory.hpp>

#include <concepts>
#include <optional>
#include <unordered_map>
#include <vector>

namespace topolife::detail {

/// Reads a cell and its neighbours one at a time, and keeps only a *summary* of what it has seen. It may also offer
/// `first_alike(summary)`: for each state, the lowest that would lead to the same summary.
template <class T>
concept cell_reader = requires(T& reader, const typename T::summary& so_far, std::size_t place, any_state state) {
  { reader.start() } -> std::same_as<typename T::summary>;
  { reader.after(so_far, place, state) } -> std::same_as<typename T::summary>;
  { reader.result(so_far) } -> std::same_as<any_state>;
};

/// Makes a node for each summary that a reader can have, and shares those that prove equal.
template <cell_reader Reader>
class diagram_builder {
 public:
  diagram_builder(Reader& reader, int states, std::vector<point<2>> order)
      : reader_(reader), made_{states, std::move(order), {}}, levels_(made_.order.size()) {}

  /// Nothing if it would be too large.
  std::optional<rule_diagram> build() && {
    made_.root = node_for(reader_.start(), 0);
    return is_too_large() ? std::nullopt : std::optional(std::move(made_));
  }

 private:
  using summary = Reader::summary;
  using node = std::vector<std::uint32_t>;

  struct hasher {
    template <class Key>
    std::size_t operator()(const Key& key) const {
      return cell_hash(key);
    }
  };

  struct level {
    std::unordered_map<summary, std::uint32_t, hasher> by_summary;
    std::unordered_map<node, std::uint32_t, hasher> by_entries;
  };

  bool is_too_large() const {
    constexpr std::size_t most_work = std::size_t{1} << 25;
    return work_ > most_work;
  }

  std::uint32_t node_for(const summary& so_far, std::size_t place) {
    if (place == levels_.size()) return reader_.result(so_far);
    level& here = levels_[place];
    if (const auto known = here.by_summary.find(so_far); known != here.by_summary.end()) return known->second;
    node entries(static_cast<std::size_t>(made_.states));
    std::size_t length = 1;
    if constexpr (std::ranges::sized_range<summary>) length += so_far.size();
    work_ += entries.size() * (1 + (length / 16));
    bytes_ += static_cast<double>(128 + (4 * length) + (12 * entries.size()));
    memory_.grow_to(bytes_, "the rule's table");
    std::vector<std::size_t> first_alike;
    if constexpr (requires { reader_.first_alike(so_far); }) first_alike = reader_.first_alike(so_far);
    for (std::size_t state = 0; state < entries.size() && !is_too_large(); ++state) {
      const bool is_new = first_alike.empty() || first_alike[state] == state;
      entries[state] = is_new ? node_for(reader_.after(so_far, place, static_cast<any_state>(state)), place + 1)
                              : entries[first_alike[state]];
    }

    const auto [shared, is_new] = here.by_entries.try_emplace(entries, made_.entries.size());
    if (is_new) made_.entries.insert(made_.entries.end(), entries.begin(), entries.end());
    return here.by_summary[so_far] = shared->second;
  }

  Reader& reader_;
  rule_diagram made_;
  std::vector<level> levels_;
  std::size_t work_ = 0;
  double bytes_ = 0;
  reservation memory_;
};

}  // namespace topolife::detail
