#pragma once

#include <cstddef>

namespace topolife::detail {

/// Blocks of this size or more are mapped directly. `malloc` would keep them once freed, and so outgrow the budget.
inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// A zeroed block of at least `huge_page_bytes`. Throws `limit_error` if the system has none to give.
void* map_pages(std::size_t bytes);
void unmap_pages(void* block, std::size_t bytes) noexcept;

/// Lengthens a block without copying it. Null where the system cannot, and the block is then as it was.
void* remap_pages(void* block, std::size_t bytes, std::size_t new_bytes);

}  // namespace topolife::detail
