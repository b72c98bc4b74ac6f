#include "server/question.hpp"

#include "base/text/text.hpp"
#include "topology/geometry.hpp"

namespace server {

using namespace topolife;

std::int64_t count_from(const json& text) {
  const auto count = detail::read_whole<std::int64_t>(text.get<std::string>());
  if (count < 0) throw error("a count cannot be negative");
  return count;
}

any_point point_from(const json& coordinates) {
  std::vector<coordinate> values;
  for (const double value : coordinates.get<std::vector<double>>()) {
    const auto furthest = static_cast<double>(coordinate_limit - 1024);
    values.push_back(static_cast<coordinate>(std::clamp(value, -furthest, furthest)));
  }
  return any_point(values);
}

json json_of(const any_point& p) { return std::vector(p.begin(), p.end()); }

any_region region_from(const json& corners) {
  const any_region box{point_from(corners.at("min")), point_from(corners.at("max"))};
  detail::require_window(box.min.size(), box);
  return box;
}

json json_of(const any_region& box) { return {{"min", json_of(box.min)}, {"max", json_of(box.max)}}; }

}  // namespace server
