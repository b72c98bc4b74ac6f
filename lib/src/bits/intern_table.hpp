#pragma once

#include <topolife/detail/hash_index.hpp>

#include "base/text/message.hpp"
#include "bits/plane.hpp"

#include <array>
#include <cstring>

namespace topolife::detail {

/// Records of 32-bit values that start with a key, each held once and known by its number.
class intern_table {
 public:
  /// Both sizes count values.
  intern_table(std::size_t key_size, std::size_t record_size) : key_size_(key_size), record_size_(record_size) {}

  std::uint32_t* operator[](std::uint32_t number) const {
    return reinterpret_cast<std::uint32_t*>(records_.data()) + (number * record_size_);
  }

  std::size_t size() const { return index_.size(); }
  std::size_t bytes() const { return (records_.words() * sizeof(word)) + index_.bytes(); }

  /// `Size` is the key's, where the caller knows it at compile time.
  template <std::size_t Size = 0>
  [[gnu::always_inline]] std::uint32_t hash(const std::uint32_t* key) const {
    // The products do not depend on one another, so a long key is hashed at full speed.
    std::uint64_t sum = 0;
    for (std::size_t i = 0, size = Size != 0 ? Size : key_size_; i < size; ++i)
      sum += std::uint64_t{key[i]} * multipliers[i];
    return hash_index::shorten(sum);
  }

  void prefetch(std::uint32_t hash) const { index_.prefetch(hash); }

  /// A new record is zero after its key. Adding may move them all.
  template <std::size_t Size = 0>
  [[gnu::always_inline]] std::uint32_t find_or_add(const std::uint32_t* key, std::uint32_t hash) {
    const std::size_t key_bytes = (Size != 0 ? Size : key_size_) * sizeof(std::uint32_t);
    const auto is_wanted = [&](std::uint32_t number) { return std::memcmp((*this)[number], key, key_bytes) == 0; };
    return index_.find_or_add(hash, is_wanted, [&] {
      if (size() == capacity_) grow();
      std::memcpy((*this)[index_.size()], key, key_bytes);
    });
  }

  std::uint32_t find_or_add(const std::uint32_t* key) { return find_or_add(key, hash(key)); }

  /// Frees the index. The records can then only be read.
  void drop_index() { index_.clear(); }

 private:
  static constexpr std::size_t longest_key = 513;
  static constexpr auto multipliers = [] {
    std::array<std::uint32_t, longest_key> odd{};
    for (std::size_t i = 0; i < longest_key; ++i) odd[i] = static_cast<std::uint32_t>(mix(golden_ratio * (i + 1))) | 1;
    return odd;
  }();

  [[gnu::noinline]] void grow() {
    const std::size_t capacity = std::max<std::size_t>(2 * capacity_, 64);
    if (capacity > std::size_t{1} << 30) fail<limit_error>("a tree of cells is limited to 2^30 distinct parts");
    records_.lengthen(capacity * record_size_ / 2);
    capacity_ = capacity;
  }

  std::size_t key_size_;
  std::size_t record_size_;
  std::size_t capacity_ = 0;
  word_block records_;
  hash_index index_{"the tree of cells"};
};

}  // namespace topolife::detail
