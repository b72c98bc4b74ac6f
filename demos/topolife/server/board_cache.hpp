#pragma once

#include "server/board.hpp"

#include <list>

namespace server {

/// A world as the page names it: the change that began it, and the generations since.
struct world_name {
  std::string step;
  std::int64_t elapsed = 0;

  friend bool operator==(const world_name&, const world_name&) = default;
};

/// A board, and how far it is from the change that began it.
struct dated_board {
  board table;
  std::int64_t elapsed = 0;
};

/// The boards that were last asked about. The page can rebuild any of them, so forgetting one costs only time.
class board_cache {
 public:
  void keep(const std::string& step, board made);

  /// The board of that name, or one on the way to it if a moment's work does not get there; asking again goes further.
  /// Nothing if the step has been forgotten.
  std::optional<dated_board> toward(const world_name& wanted);

  /// Gives back the memory of all but the last step to be used. False if there were no others.
  bool forget_others();

 private:
  struct entry {
    std::string step;
    board first;
    /// The last few that were reached, newest first.
    std::list<dated_board> later{};
  };

  std::list<entry> entries_;  // The last to be used comes first.
};

}  // namespace server
