#include "base/memory/pages.hpp"

#include "base/arithmetic.hpp"
#include "base/text/message.hpp"

#include <sys/mman.h>

namespace topolife::detail {
namespace {

std::size_t in_whole_pages(std::size_t bytes) { return round_up(bytes, huge_page_bytes); }

/// Huge pages are far faster to fault in and to reach.
void* with_huge_pages(void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  madvise(block, in_whole_pages(bytes), MADV_HUGEPAGE);
#endif
  return block;
}

}  // namespace

void* map_pages(std::size_t bytes) {
  void* const block = mmap(nullptr, in_whole_pages(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) fail<limit_error>("the system has no ", bytes, " bytes of memory to give");
  return with_huge_pages(block, bytes);
}

void unmap_pages(void* block, std::size_t bytes) noexcept { munmap(block, in_whole_pages(bytes)); }

void* remap_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes,
                  [[maybe_unused]] std::size_t new_bytes) {
#ifdef MREMAP_MAYMOVE
  void* const moved = mremap(block, in_whole_pages(bytes), in_whole_pages(new_bytes), MREMAP_MAYMOVE);
  if (moved != MAP_FAILED) return with_huge_pages(moved, new_bytes);
#endif
  return nullptr;
}

}  // namespace topolife::detail
