#pragma once

#include <topolife/point.hpp>

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

// What the page sends, and what it is sent back.
namespace server {

using nlohmann::json;

struct question {
  json fields;
  /// A pattern, a graph or a mesh.
  std::string_view file;
};

/// It is sent as one line of JSON, and then the bytes.
struct answer {
  json fields = json::object();
  std::string bytes{};
  int status = 200;
};

/// Counts travel as strings, since they may be past what JavaScript's numbers hold.
std::int64_t count_from(const json& text);

topolife::any_point point_from(const json& coordinates);
json json_of(const topolife::any_point& p);

/// The pair of its first point and its last.
topolife::any_region region_from(const json& corners);
json json_of(const topolife::any_region& box);

}  // namespace server
