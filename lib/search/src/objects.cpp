#include <topolife/questions.hpp>
#include <topolife/search/objects.hpp>

#include "base/text/message.hpp"
#include "finder.hpp"

namespace topolife::search {
namespace {

std::vector<object> objects_in(const detail::object_finder& finder, const detail::settled_world& found) {
  std::vector<object> all;
  all.reserve(found.objects.size());
  for (const detail::sighted_object& one : found.objects) all.push_back(finder.as_object(one, found.generation));
  return all;
}

void require_empty_background(const any_world& w) {
  if (background(w) != 0) detail::fail("objects can be told apart only in empty space, and this world's is alive");
}

}  // namespace

std::vector<object> objects(const any_world& w, const any_rule& rule, const settling_limits& limits) {
  require_empty_background(w);
  detail::object_finder finder(w.topology(), rule, limits);
  for (const std::int64_t horizon : detail::object_finder::horizons) {
    if (const std::optional<detail::settled_world> found =
            finder.look_at(detail::live_list(w), w.generation(), horizon))
      return objects_in(finder, *found);
  }
  detail::fail("the world is not only objects of periods up to ", detail::object_finder::horizons.back(),
               ", or its ships could not be followed for ", limits.generations,
               " generations; settle runs it until it is");
}

std::optional<settlement> settle(const any_world& w, const any_rule& rule, const settling_limits& limits) {
  if (limits.generations < 0)
    detail::fail("the limit on settling is ", limits.generations, " generations, but cannot be negative");
  require_empty_background(w);
  detail::object_finder finder(w.topology(), rule, limits);
  std::optional<detail::settled_world> found =
      finder.run_until_settled(detail::live_list(w), w.generation(), detail::growth_is::unsettled);
  if (found) found = finder.earliest(w, *std::move(found));
  if (!found || limits.stop.stop_requested()) return std::nullopt;
  return settlement{found->generation, objects_in(finder, *found)};
}

}  // namespace topolife::search
