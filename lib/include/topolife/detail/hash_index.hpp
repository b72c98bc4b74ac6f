#pragma once

#include <topolife/detail/cell_hash.hpp>
#include <topolife/memory.hpp>

#include <concepts>
#include <cstdint>
#include <optional>

namespace topolife::detail {

/// Finds records by their hashes. The records themselves are in a list of the caller's, and are known here only by
/// their numbers in it. Each slot has 32 bits of the hash beside the number, so a search seldom looks at any record but
/// the one that it finds, and growing looks at none.
class hash_index {
 public:
  using number = std::uint32_t;
  using short_hash = std::uint32_t;

  explicit hash_index(const char* purpose) : slots_(purpose, 16) {}

  static short_hash shorten(std::uint64_t hash) { return static_cast<short_hash>(mix(hash) >> 32); }

  template <std::predicate<number> Match>
  std::optional<number> find(short_hash hash, const Match& is_wanted) const {
    const std::uint64_t entry = slots_[search(hash, is_wanted)];
    return entry != 0 ? std::optional(number_in(entry)) : std::nullopt;
  }

  /// The record that matches or else, once `append` has put it at the end of the list, a new one. If anything throws,
  /// the index is as it was.
  template <std::predicate<number> Match, std::invocable Append>
  number find_or_add(short_hash hash, const Match& is_wanted, const Append& append) {
    std::size_t slot = search(hash, is_wanted);
    if (slots_[slot] != 0) return number_in(slots_[slot]);
    if (2 * std::size_t{size_} > mask_) [[unlikely]] {
      grow();
      slot = empty_slot(hash);
    }
    append();
    slots_[slot] = entry_for(hash, size_);
    return size_++;
  }

  /// Forgets a record. The last of the list, whose hash is given too, takes its number.
  void remove(short_hash hash, number record, short_hash hash_of_last);

  /// Starts to fetch the slot, for a search that will come soon.
  void prefetch(short_hash hash) const { __builtin_prefetch(&slots_[hash & mask_]); }

  number size() const { return size_; }
  std::size_t bytes() const { return slots_.size() * sizeof(std::uint64_t); }

  /// Forgets every record, and frees nearly all the memory.
  void clear();

 private:
  static std::uint64_t entry_for(short_hash hash, number record) { return std::uint64_t{hash} << 32 | (record + 1); }
  static number number_in(std::uint64_t entry) { return static_cast<number>(entry) - 1; }

  /// The slot of the record that matches, or else the empty one where it would go.
  template <std::predicate<number> Match>
  std::size_t search(short_hash hash, const Match& is_wanted) const {
    std::size_t slot = hash & mask_;
    while (slots_[slot] != 0 && (slots_[slot] >> 32 != hash || !is_wanted(number_in(slots_[slot])))) {
      slot = (slot + 1) & mask_;
    }
    return slot;
  }

  std::size_t empty_slot(short_hash hash) const {
    return search(hash, [](number /*record*/) { return false; });
  }

  void place(std::uint64_t entry) { slots_[empty_slot(static_cast<short_hash>(entry >> 32))] = entry; }
  void grow();

  budgeted_vector<std::uint64_t> slots_;  // Zero where empty. At most half are in use.
  std::size_t mask_ = 15;
  number size_ = 0;
};

}  // namespace topolife::detail
