#include "graphs/graph_reading.hpp"

#include "base/text/text.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace topolife::detail {
namespace {

using topologies::graph_format;

/// In the order of `graph_format`.
constexpr auto format_names = std::to_array<std::string_view>(
    {"auto", "edge-list", "edge-table", "adjacency-list", "matrix", "multiline-list", "metis"});

}  // namespace

std::optional<graph_format> graph_format_named(std::string_view name) {
  const auto* const found = std::ranges::find(format_names, name);
  return found != format_names.end() ? std::optional(static_cast<graph_format>(found - format_names.begin()))
                                     : std::nullopt;
}

std::string graph_format_names() { return joined(std::span(format_names).subspan(1), ", "); }

graph_reading parse_graph_reading(std::string_view text) {
  graph_reading reading;
  if (text.empty()) return reading;
  const std::vector<std::string_view> parts = split(text, ",");
  if (parts.size() != 2) {
    const std::optional<graph_format> format = parts.size() <= 3 ? graph_format_named(parts[0]) : std::nullopt;
    if (!format)
      fail("a graph may be read as ", graph_format_names(), ", or from two columns such as 2,3; not as ", quote(text));
    reading.format = *format;
  }
  if (parts.size() >= 2) reading.columns = {std::string(parts[parts.size() - 2]), std::string(parts.back())};
  return reading;
}

std::string spell_graph_reading(const graph_reading& reading) {
  std::string text;
  if (reading.format != graph_format::automatic) text = format_names.at(static_cast<std::size_t>(reading.format));
  if (!reading.columns) return text;
  for (const std::string& column : {reading.columns->from, reading.columns->to}) {
    if (column.empty() || column.find_first_of(",:") != std::string::npos)
      fail("the column ", quote(column), " cannot be part of a topology's name; give its number");
    text += concat(text.empty() ? "" : ",", column);
  }
  return text;
}

}  // namespace topolife::detail
