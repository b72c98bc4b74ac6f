#pragma once

#include "server/board_cache.hpp"
#include "server/question.hpp"

// The page holds the whole of its work, as a list of changes. The server holds nothing that matters: it works out
// worlds from those changes, and remembers the last few. A question names its world, and the status of the reply is:
//
//   200  here is the answer
//   202  that world is further on than a moment's work reaches, so ask again
//   400  it cannot be done, and here is why
//   409  that world's change is not remembered, so send it and ask again
namespace server {

/// Only one call at a time may use the same boards.
answer perform(board_cache& boards, const std::string& action, std::string_view fields, std::string_view file);

}  // namespace server
