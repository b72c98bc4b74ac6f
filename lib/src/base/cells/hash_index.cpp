#include <topolife/detail/hash_index.hpp>

#include "base/text/message.hpp"

#include <utility>

namespace topolife::detail {

void hash_index::remove(short_hash hash, number record, short_hash hash_of_last) {
  const auto slot_of = [this](short_hash its_hash, number wanted) {
    return search(its_hash, [wanted](number known) { return known == wanted; });
  };
  // A search stops at an empty slot, so the entries that follow the gap are placed again.
  std::size_t slot = slot_of(hash, record);
  slots_[slot] = 0;
  for (slot = (slot + 1) & mask_; slots_[slot] != 0; slot = (slot + 1) & mask_) place(std::exchange(slots_[slot], 0));
  if (record != --size_) slots_[slot_of(hash_of_last, size_)] = entry_for(hash_of_last, record);
}

void hash_index::clear() {
  mask_ = 15;
  size_ = 0;
  slots_.release();
  slots_.resize(mask_ + 1);
}

void hash_index::grow() {
  const char* const purpose = slots_.get_allocator().purpose;
  if (size_ >= number{1} << 31) fail<limit_error>(purpose, " passes the limit of 2^31 entries");
  budgeted_vector<std::uint64_t> old(purpose, 2 * slots_.size());
  slots_.swap(old);
  mask_ = slots_.size() - 1;
  for (const std::uint64_t entry : old) {
    if (entry != 0) place(entry);
  }
}

}  // namespace topolife::detail
