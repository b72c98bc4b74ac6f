#pragma once

#include "server/board.hpp"

#include <list>
#include <mutex>

namespace server {

struct reply {
  std::string body;
  /// Not "application/json", which the HTTP library would spend seconds compressing.
  std::string type = "application/x-topolife+json";
  int status = 200;
};

/// What the page can ask for. Each open page has a board, named by its `page` field; only the last few are kept.
class actions {
 public:
  /// One runs at a time. If it fails, the board is as it was and the reply names the field at fault.
  reply perform(const std::string& action, const form& sent);

 private:
  reply dispatch(const std::string& action, const form& sent);
  void forget(const std::string& page);
  board& keep(const std::string& page, board made);
  board& find(const std::string& page);

  std::mutex mutex_;
  std::list<std::pair<std::string, board>> boards_;  // The last to be used comes first.
};

}  // namespace server
