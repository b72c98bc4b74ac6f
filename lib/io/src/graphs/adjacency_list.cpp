// A table whose rows are each a node and all its neighbours.
#include "graphs/tables.hpp"

#include <algorithm>
#include <set>

namespace topolife::detail {
namespace {

/// What the shape of a table says for its being lists of neighbours.
struct list_evidence {
  bool is_ragged = false;
  /// Every node that is mentioned starts a row.
  bool is_closed = true;
  bool is_mutual = true;
};

/// Nothing if it cannot be: a node starts two rows, or every row is a pair.
std::optional<list_evidence> evidence_in(const table_rows& start) {
  std::vector<std::string> ignored;
  graph_draft owners(topologies::edges_are::undirected, ignored);
  std::set<std::ptrdiff_t> lengths;
  for (table_rows rows = start; rows.next();) {
    const std::size_t known = owners.node_count();
    if (rows.fields().front().empty() || std::cmp_not_equal(owners.node(rows.fields().front()), known))
      return std::nullopt;
    lengths.insert(filled(rows.fields()));
  }
  if (lengths.empty() || *lengths.rbegin() <= 2) return std::nullopt;

  list_evidence found{lengths.size() > 1};
  const std::size_t nodes = owners.node_count();
  budgeted_vector<std::pair<int, int>> links("the graph's edges");
  for (table_rows rows = start; rows.next() && found.is_closed;) {
    for (const std::string_view field : rows.fields().subspan(1)) {
      if (!field.empty()) links.emplace_back(owners.node(rows.fields().front()), owners.node(field));
    }
    found.is_closed = owners.node_count() == nodes;
  }
  std::ranges::sort(links);
  found.is_mutual = found.is_closed && std::ranges::adjacent_find(links) == links.end() &&
                    std::ranges::all_of(links, [&links](auto link) {
                      return std::ranges::binary_search(links, std::pair(link.second, link.first));
                    });
  return found;
}

/// As in "a: b, c".
bool has_colons(table_rows rows) {
  return rows.next() && rows.separator() == table_rows::blanks && rows.fields().front().ends_with(':');
}

}  // namespace

list_likeness likeness_to_lists(const table_rows& start) {
  if (has_colons(start)) return list_likeness::marked;
  const std::optional<list_evidence> evidence = evidence_in(start);
  if (!evidence) return list_likeness::none;
  if (evidence->is_mutual || (evidence->is_closed && evidence->is_ragged)) return list_likeness::likely;
  return evidence->is_ragged || evidence->is_closed ? list_likeness::possible : list_likeness::none;
}

void read_adjacency_list(const table_rows& start, graph_draft& graph) {
  const auto bare = [is_punctuated = has_colons(start)](std::string_view field) {
    return is_punctuated ? field.substr(0, field.find_last_not_of(":,") + 1) : field;
  };
  table_rows rows = start;
  bool has_warned = false;
  while (rows.next()) {
    if (bare(rows.fields().front()).empty())
      rows.refuse("a row should start with its node, but this is ", rows.quoted());
    if (rows.has_attributes() && !std::exchange(has_warned, true))
      graph.warn("line ", rows.line(), ": what stands in braces, here and below, was left out");
    const int owner = graph.node(bare(rows.fields().front()));
    for (const std::string_view field : rows.values().subspan(1)) {
      if (!bare(field).empty()) graph.edge(owner, graph.node(bare(field)), {"", rows.line()});
    }
  }
  if (rows.doubtful_comment() != 0)
    graph.warn("line ", rows.doubtful_comment(), " and any like it were taken as comments");
}

}  // namespace topolife::detail
