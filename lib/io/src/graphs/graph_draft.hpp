#pragma once

#include <topolife/detail/hash_index.hpp>
#include <topolife/io/shape_files.hpp>

#include "base/text/text.hpp"
#include "graphs/edge_weights.hpp"
#include "graphs/graph_reading.hpp"

#include <span>

// What the readers of graphs share.
namespace topolife::detail {

/// What a file says of an edge's direction.
enum class stated_way : std::uint8_t { unsaid, one_way, both_ways };

/// What a file says of an edge's weight, which may be nothing, and where the edge is.
struct stated_weight {
  std::string_view text;
  std::size_t line;
};

/// A graph whose nodes have names, as it is read.
class graph_draft {
 public:
  graph_draft(topologies::edges_are direction, std::vector<std::string>& warnings,
              topologies::weights_are weights = topologies::weights_are::ignored)
      : direction_(direction), warnings_(warnings), reads_weights_(weights == topologies::weights_are::read) {}

  bool reads_weights() const { return reads_weights_; }

  /// Its number, which is new unless it has been mentioned before.
  int node(std::string_view name);
  std::size_t node_count() const { return ends_.size(); }

  void edge(int from, int to, stated_weight weight, stated_way way = stated_way::unsaid);
  void edge(std::string_view from, std::string_view to, stated_weight weight, stated_way way = stated_way::unsaid) {
    const int first = node(from);
    edge(first, node(to), weight, way);
  }

  /// The nodes from `prefix` and 1 to `prefix` and `count`, whether or not they have edges.
  void numbered_nodes(std::string_view prefix, std::int64_t count);

  template <message_part... Parts>
  void warn(const Parts&... parts) {
    warnings_.push_back(concat(parts...));
  }

  /// Warns, once for the file, if a line has more fields than its format gives a meaning to.
  void leave_out(std::span<const std::string_view> fields, std::size_t most, std::size_t line);

  /// Warns unless a file has as many edges as it says. Some count an edge once for each end.
  void check_edge_count(std::int64_t stated, std::int64_t found);

  any_space finish(std::string name) &&;

 private:
  static constexpr const char* purpose = "the graph's nodes";

  std::string_view name_of(std::size_t number) const;
  int look_up(std::string_view name);
  double note_weight(int from, int to, stated_weight weight, bool runs_both_ways);

  topologies::edges_are direction_;
  std::vector<std::string>& warnings_;
  bool reads_weights_;
  edge_weights weights_;
  budgeted_vector<char> names_{purpose};
  budgeted_vector<std::size_t> ends_{purpose};  // Of each node's name.
  hash_index numbers_{purpose};
  /// Most names are small whole numbers, and are found far sooner here. Each entry is one more than the node's number.
  budgeted_vector<int> by_value_{purpose};
  graph_builder builder_;
  bool has_lost_direction_ = false;
  bool has_left_fields_out_ = false;
};

inline constexpr std::int64_t most_graph_nodes = std::numeric_limits<int>::max();

}  // namespace topolife::detail
