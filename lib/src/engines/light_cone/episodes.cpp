#include "engines/light_cone/episodes.hpp"

#include "base/threads/stack.hpp"

namespace topolife::detail {

struct episode_list::link {
  episode latest;
  std::shared_ptr<const link> earlier;

  link(episode last, std::shared_ptr<const link> before) : latest(std::move(last)), earlier(std::move(before)) {}
  link(const link&) = delete;
  link& operator=(const link&) = delete;
  ~link() { release_flatly(std::move(earlier)); }
};

episode_list episode_list::then(episode latest) const {
  std::shared_ptr<const link> earlier = last_;
  const interval before = earlier ? earlier->latest.run : interval{};
  if (earlier && latest.rule && latest.rule == earlier->latest.rule &&
      before.first + before.steps == latest.run.first) {
    latest.run = {before.first, before.steps + latest.run.steps};
    earlier = last_->earlier;
  }
  episode_list longer;
  longer.last_ = std::make_shared<const link>(std::move(latest), std::move(earlier));
  return longer;
}

std::vector<episode> episode_list::in_order() const {
  std::vector<episode> list;
  for (const link* one = last_.get(); one != nullptr; one = one->earlier.get()) list.push_back(one->latest);
  std::ranges::reverse(list);
  return list;
}

}  // namespace topolife::detail
