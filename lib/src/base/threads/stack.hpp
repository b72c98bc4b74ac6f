// A lazy world may be made from one that is made from another, to any depth, and a user's function may start a run
// inside a run. These keep such nesting from overflowing the stack.
#pragma once

#include <memory>

namespace topolife::detail {

/// Throws `limit_error` if little of this thread's stack is left. Costs a few cycles.
void require_stack();

/// Lets go of something that may own the next link of a long chain. If this is called from that link's destructor, the
/// work is left to the outermost call, which does it in a loop.
void release_flatly(std::shared_ptr<const void> owner) noexcept;

}  // namespace topolife::detail
