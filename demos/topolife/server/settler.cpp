#include "server/settler.hpp"

#include "server/replies.hpp"

#include <algorithm>

namespace server {

using namespace std::chrono_literals;

settler::errand::errand(world_name of, const board& table)
    : name(std::move(of)),
      patience([this] {
        is_abandoned = clock::now() > last_asked.load() + 1s;
        return is_abandoned || clock::now() > began + 10s;
      }),
      result(std::async(std::launch::async, objects_of, table, patience.token())) {}

answer settler::objects_in(const world_name& name, const board& table) {
  constexpr std::size_t most_at_once = 4;
  errands_.remove_if([](const errand& one) { return one.is_abandoned || clock::now() > one.last_asked.load() + 10s; });
  auto found = std::ranges::find(errands_, name, &errand::name);
  if (found == errands_.end()) {
    if (errands_.size() == most_at_once) throw topolife::error("other tabs are settling their worlds; try again soon");
    found = errands_.emplace(errands_.end(), name, table);
  }
  found->last_asked = clock::now();
  if (found->result.wait_for(100ms) != std::future_status::ready || found->is_abandoned) return {.status = 202};
  std::future<answer> result = std::move(found->result);
  errands_.erase(found);
  return result.get();
}

}  // namespace server
