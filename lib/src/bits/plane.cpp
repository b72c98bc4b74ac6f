#include "bits/plane.hpp"

#include <topolife/detail/message.hpp>

#include "topology/geometry.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>

namespace topolife::detail {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Zeroed. Large blocks are mapped directly, since malloc would keep what is freed and so outgrow the budget.
word* allocate(std::size_t words) {
  const std::size_t bytes = round_up(std::max(words, vector_words), vector_words) * sizeof(word);
  if (bytes < huge_page_bytes) {
    auto* const block = static_cast<word*>(std::aligned_alloc(vector_words * sizeof(word), bytes));
    if (block != nullptr) return std::fill_n(block, words, 0) - words;
  } else if (void* const block = mmap(nullptr, round_up(bytes, huge_page_bytes), PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
             block != MAP_FAILED) {
    prefer_huge_pages(block, round_up(bytes, huge_page_bytes));
    return static_cast<word*>(block);
  }
  fail<limit_error>("the system has no ", bytes, " bytes of memory to give");
}

void release(word* block, std::size_t words) {
  const std::size_t bytes = round_up(words, vector_words) * sizeof(word);
  if (bytes < huge_page_bytes) {
    std::free(block);
  } else {
    munmap(block, round_up(bytes, huge_page_bytes));
  }
}

/// The last few blocks to be freed. Smaller ones are left to malloc, and larger ones are not worth hoarding.
class spare_blocks {
 public:
  static spare_blocks& shared() {
    static auto* const spares = new spare_blocks;  // Never destroyed, as a static world may outlive any static here.
    return *spares;
  }

  static bool keeps(std::size_t words) { return words >= (1 << 11) && words <= (1 << 21); }

  /// Spares are outside the budget, so together they stay a small share of it.
  static bool can_afford(std::size_t words) { return most * words * sizeof(word) <= memory_budget() / 8; }

  word* take(std::size_t words) {
    const std::scoped_lock lock(mutex_);
    const auto match = std::ranges::find(blocks_.rbegin(), blocks_.rend(), words, &spare::words);
    if (match == blocks_.rend()) return nullptr;
    word* const block = match->block;
    blocks_.erase(match.base() - 1);
    return block;
  }

  void give(word* block, std::size_t words) {
    const std::scoped_lock lock(mutex_);
    if (blocks_.size() == most) {
      release(blocks_.front().block, blocks_.front().words);
      blocks_.erase(blocks_.begin());
    }
    blocks_.push_back({block, words});
  }

 private:
  struct spare {
    word* block;
    std::size_t words;
  };
  static constexpr std::size_t most = 8;

  spare_blocks() { blocks_.reserve(most); }

  std::mutex mutex_;
  std::vector<spare> blocks_;
};

}  // namespace

void plane::recycler::operator()(word* block) const {
  if (spare_blocks::keeps(words) && spare_blocks::can_afford(words)) {
    spare_blocks::shared().give(block, words);
  } else {
    release(block, words);
  }
}

plane::plane(std::size_t words, std::size_t margin) : words_(words), margin_(round_up(margin, vector_words)) {
  memory_.grow_to((static_cast<double>(words_) + (2 * static_cast<double>(margin_))) * sizeof(word), "the grid");
  const std::size_t total = words_ + (2 * margin_);
  word* const spare = spare_blocks::keeps(total) ? spare_blocks::shared().take(total) : nullptr;
  block_ = {spare != nullptr ? spare : allocate(total), recycler{total}};
}

plane plane::to_overwrite(std::size_t words, std::size_t margin) { return {words, margin}; }

plane plane::zeroed(std::size_t words, std::size_t margin) {
  plane result(words, margin);
  if (spare_blocks::keeps(result.block_.get_deleter().words)) std::fill_n(result.data(), words, 0);
  return result;
}

plane plane::clone() const {
  plane copy(words_, margin_);
  std::copy_n(data(), words_, copy.data());
  return copy;
}

void plane::lengthen(std::size_t words) {
#ifdef MREMAP_MAYMOVE
  const auto mapped_bytes = [](std::size_t count) { return round_up(count * sizeof(word), huge_page_bytes); };
  if (words_ * sizeof(word) >= huge_page_bytes) {
    reservation more(static_cast<double>(words - words_) * sizeof(word), "the grid");
    if (void* const block = mremap(block_.get(), mapped_bytes(words_), mapped_bytes(words), MREMAP_MAYMOVE);
        block != MAP_FAILED) {
      prefer_huge_pages(block, mapped_bytes(words));
      std::ignore = block_.release();
      block_ = {static_cast<word*>(block), recycler{words}};
      words_ = words;
      more = {};
      memory_.grow_to(static_cast<double>(words) * sizeof(word), "the grid");
      return;
    }
  }
#endif
  plane longer = zeroed(words, 0);
  std::copy_n(data(), words_, longer.data());
  *this = std::move(longer);
}

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  // Advice on only part of a mapping would split it, and it could then not be remapped.
  const auto page = static_cast<std::size_t>(getpagesize());
  if (bytes >= huge_page_bytes && std::align(page, page, block, bytes) != nullptr) {
    madvise(block, bytes / page * page, MADV_HUGEPAGE);
  }
#endif
}

void set_bits(word* words, std::size_t first, std::size_t count) {
  while (count > 0) {
    const std::size_t here = std::min(count, word_bits - (first % word_bits));
    words[first / word_bits] |= ~word{0} >> (word_bits - here) << first % word_bits;
    first += here;
    count -= here;
  }
}

}  // namespace topolife::detail
