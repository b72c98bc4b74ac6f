#pragma once

#include <topolife/detail/cell_hash.hpp>
#include <topolife/detail/message.hpp>

#include "bits/plane.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <optional>

namespace topolife::detail {

/// Records of 32-bit values that start with a key, each held once and known by a 32-bit number. The index keeps half of
/// each hash beside the number, so that a search seldom touches any record but the one it finds.
class intern_table {
 public:
  /// Both sizes count values.
  intern_table(std::size_t key_size, std::size_t record_size) : key_size_(key_size), record_size_(record_size) {
    grow();
  }

  std::uint32_t* operator[](std::uint32_t number) {
    return reinterpret_cast<std::uint32_t*>(records_.data()) + (number * record_size_);
  }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return capacity_ * ((record_size_ * sizeof(std::uint32_t)) + (2 * sizeof(word))); }

  /// `Size` is the key's, where the caller knows it at compile time.
  template <std::size_t Size = 0>
  std::uint32_t hash(const std::uint32_t* key) const {
    // The products do not depend on one another, so a long key is hashed at full speed.
    std::uint64_t sum = 0;
    for (std::size_t i = 0, size = Size != 0 ? Size : key_size_; i < size; ++i)
      sum += std::uint64_t{key[i]} * multipliers[i];
    return static_cast<std::uint32_t>(mix(sum) >> 32);
  }

  void prefetch(std::uint32_t hash) const { __builtin_prefetch(index_->data() + (hash & mask_)); }

  /// A new record is zero after its key. Adding may move them all.
  template <std::size_t Size = 0>
  std::uint32_t find_or_add(const std::uint32_t* key, std::uint32_t hash) {
    const std::size_t key_bytes = (Size != 0 ? Size : key_size_) * sizeof(std::uint32_t);
    word* const index = index_->data();
    std::size_t slot = hash & mask_;
    for (; index[slot] != 0; slot = (slot + 1) & mask_) {
      const auto number = static_cast<std::uint32_t>(index[slot]) - 1;
      if (index[slot] >> 32 == hash && std::memcmp((*this)[number], key, key_bytes) == 0) return number;
    }
    if (size_ == capacity_) {
      grow();
      return find_or_add<Size>(key, hash);
    }
    std::memcpy((*this)[size_], key, key_bytes);
    index[slot] = word{hash} << 32 | ++size_;
    return size_ - 1;
  }

  /// Frees the index. The records can then only be read.
  void drop_index() { index_.reset(); }

 private:
  static constexpr std::size_t longest_key = 512;
  static constexpr auto multipliers = [] {
    std::array<std::uint32_t, longest_key> odd{};
    for (std::size_t i = 0; i < longest_key; ++i) odd[i] = static_cast<std::uint32_t>(mix(golden_ratio * (i + 1))) | 1;
    return odd;
  }();

  void grow() {
    const std::size_t capacity = std::max<std::size_t>(2 * capacity_, 256);
    if (capacity > std::size_t{1} << 30) fail<limit_error>("HashLife is limited to 2^30 parts");
    plane index = plane::zeroed(2 * capacity, 0);
    const std::size_t mask = (2 * capacity) - 1;
    records_.lengthen(capacity * record_size_ / 2);
    for (std::size_t old = 0; old < 2 * capacity_; ++old) {
      const word entry = index_->data()[old];
      std::size_t slot = entry >> 32 & mask;
      while (entry != 0 && index.data()[slot] != 0) slot = (slot + 1) & mask;
      if (entry != 0) index.data()[slot] = entry;
    }
    index_ = std::move(index);
    capacity_ = capacity;
    mask_ = mask;
  }

  std::size_t key_size_;
  std::size_t record_size_;
  std::size_t capacity_ = 0;
  std::size_t mask_ = 0;
  std::uint32_t size_ = 0;
  plane records_ = plane::zeroed(0, 0);
  std::optional<plane> index_;
};

}  // namespace topolife::detail
