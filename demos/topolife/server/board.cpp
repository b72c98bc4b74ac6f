#include "server/board.hpp"

#include <topolife/questions.hpp>

#include "base/text/message.hpp"

namespace server {

using namespace topolife;

std::int64_t board::cells_left_out() const {
  return background(original.world) == 0 ? population(original.world) - population(contents.world) : 0;
}

board board::holding(const any_world& cells) const {
  const document next{cells, contents.rule, contents.about};
  board after{next, next, from_file, shown};
  if (const std::int64_t lost = cells_left_out(); lost > 0) {
    after.contents.warnings.push_back(
        detail::concat("only Undo can now bring back the ", detail::counted(lost, "cell"), " that did not fit"));
  }
  return after;
}

}  // namespace server
