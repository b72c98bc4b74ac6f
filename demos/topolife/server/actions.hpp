#pragma once

#include "server/board_cache.hpp"
#include "server/settler.hpp"

// The page holds the whole of its work, as a list of changes. The server holds nothing that matters: it works out
// worlds from those changes, and remembers the last few. A question names its world, and the status of the reply is:
//
//   200  here is the answer
//   202  it takes more than a moment, so ask again; `elapsed` says how far a world that is on its way has come
//   400  it cannot be done, and here is why
//   409  that world's change is not remembered, so send it and ask again
namespace server {

/// All that lasts from one question to the next. Only one at a time may use it.
struct workshop {
  board_cache boards;
  settler settling;
};

answer perform(workshop& shop, const std::string& action, std::string_view fields, std::string_view file);

}  // namespace server
