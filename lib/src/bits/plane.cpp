#include "bits/plane.hpp"

#include "base/arithmetic.hpp"
#include "base/memory/cache.hpp"
#include "base/memory/pages.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <new>

namespace topolife::detail {
namespace {

bool is_mapped(std::size_t words) { return words * sizeof(word) >= huge_page_bytes; }

/// The last few blocks to be freed, which still count against the budget.
class spare_blocks {
 public:
  static std::shared_ptr<spare_blocks> shared() {
    static const auto* const holder = new cache;  // Never destroyed, as a static world may outlive any static here.
    return holder->get<spare_blocks>([] { return std::make_shared<spare_blocks>(); });
  }

  /// Smaller ones are left to malloc, and larger ones are not worth hoarding.
  static bool keeps(std::size_t words) { return words >= (1 << 11) && words <= (1 << 21); }

  /// Empty if there is none of that size.
  word_block take(std::size_t words) {
    const std::scoped_lock lock(mutex_);
    const auto match = std::ranges::find(blocks_.rbegin(), blocks_.rend(), words, &word_block::words);
    if (match == blocks_.rend()) return {};
    word_block block = std::move(*match);
    blocks_.erase(match.base() - 1);
    return block;
  }

  void give(word_block block) {
    constexpr std::size_t most = 8;
    const std::scoped_lock lock(mutex_);
    if (blocks_.size() == most) blocks_.erase(blocks_.begin());
    blocks_.push_back(std::move(block));
  }

 private:
  std::mutex mutex_;
  std::vector<word_block> blocks_;
};

}  // namespace

word_block::word_block(std::size_t words) : memory_(static_cast<double>(words) * sizeof(word), "the grid") {
  if (is_mapped(words)) {
    start_ = {static_cast<word*>(map_pages(words * sizeof(word))), {words, nullptr}};
  } else {
    // Aligning by hand is several times as quick as an aligned `new`, which matters to a step of a small world.
    std::size_t room = (words + vector_words) * sizeof(word);
    void* const allocated = ::operator new(room);
    void* start = allocated;
    std::align(vector_words * sizeof(word), words * sizeof(word), start, room);
    start_ = {static_cast<word*>(start), {words, allocated}};
    std::fill_n(data(), words, 0);
  }
}

void word_block::releaser::operator()(word* start) const {
  if (is_mapped(words)) {
    unmap_pages(start, words * sizeof(word));
  } else {
    ::operator delete(allocated);
  }
}

void word_block::lengthen(std::size_t longer) {
  if (is_mapped(words())) {
    memory_.grow_to(static_cast<double>(longer) * sizeof(word), "the grid");
    if (void* const moved = remap_pages(data(), words() * sizeof(word), longer * sizeof(word))) {
      std::ignore = start_.release();
      start_ = {static_cast<word*>(moved), {longer, nullptr}};
      return;
    }
  }
  word_block copy(longer);
  std::copy_n(data(), words(), copy.data());
  *this = std::move(copy);
}

plane::plane(std::size_t words, std::size_t margin) : words_(words), margin_(round_up(margin, vector_words)) {
  // The processor takes a load to depend on a recent store if their places within a page agree. So large planes, which
  // would all start at one place in a page, are staggered.
  constexpr std::size_t page_words = 512;
  constexpr std::size_t stagger = 25 * vector_words;
  const std::size_t slack = is_mapped(words_) ? page_words : 0;
  static thread_local std::size_t made = 0;
  start_ = margin_ + (slack == 0 ? 0 : made++ * stagger % page_words);
  const std::size_t total = round_up(words_, vector_words) + (2 * margin_) + slack;
  if (spare_blocks::keeps(total)) block_ = spare_blocks::shared()->take(total);
  if (block_.data() == nullptr) block_ = word_block(total);
}

plane::~plane() {
  if (spare_blocks::keeps(block_.words())) spare_blocks::shared()->give(std::move(block_));
}

plane plane::to_overwrite(std::size_t words, std::size_t margin) { return {words, margin}; }

plane plane::zeroed(std::size_t words, std::size_t margin) {
  plane result(words, margin);
  if (spare_blocks::keeps(result.block_.words())) std::fill_n(result.data(), words, 0);
  return result;
}

plane plane::clone() const {
  plane copy(words_, margin_);
  std::copy_n(data(), words_, copy.data());
  return copy;
}

std::vector<const word*> list_of(const planes& bits) {
  std::vector<const word*> starts(bits.size());
  std::ranges::transform(bits, starts.begin(), [](const plane& one) { return one.data(); });
  return starts;
}

planes uniform_planes(std::size_t words) {
  planes both;
  for (const word fill : {word{0}, ~word{0}})
    std::fill_n(both.emplace_back(plane::to_overwrite(words, 0)).data(), words, fill);
  return both;
}

planes clone_of(const planes& bits) {
  planes copy;
  for (const plane& one : bits) copy.push_back(one.clone());
  return copy;
}

void set_bits(word* words, std::size_t first, std::size_t count, word fill) {
  while (count > 0) {
    const std::size_t here = std::min(count, word_bits - (first % word_bits));
    const word chosen = lowest_bits(here) << first % word_bits;
    words[first / word_bits] = (words[first / word_bits] & ~chosen) | (fill & chosen);
    first += here;
    count -= here;
  }
}

}  // namespace topolife::detail
