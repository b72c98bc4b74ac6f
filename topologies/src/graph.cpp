#include <topolife/topologies/graph.hpp>

#include <algorithm>
#include <unordered_map>

namespace topolife::detail {
namespace {

class listed_graph {
 public:
  listed_graph(const edge_list& edges, topologies::edges_are direction, std::string name) : name_(std::move(name)) {
    for (const auto& [from, to] : edges) {
      const std::size_t first = number(from);
      const std::size_t second = number(to);
      links_[first].push_back(second);
      if (direction == topologies::edges_are::undirected) links_[second].push_back(first);
    }
    for (std::vector<std::size_t>& around : links_) {
      std::ranges::sort(around);
      around.erase(std::ranges::unique(around).begin(), around.end());
    }
  }

  std::vector<any_cell> operator()(const any_cell& node) const {
    std::vector<any_cell> around;
    for (const std::size_t other : links_[numbers_.at(node)]) around.push_back(nodes_[other]);
    return around;
  }
  const std::vector<any_cell>& cells() const { return nodes_; }
  const std::string& name() const { return name_; }

 private:
  std::size_t number(const any_cell& node) {
    const auto [entry, is_new] = numbers_.try_emplace(node, nodes_.size());
    if (is_new) {
      nodes_.push_back(node);
      links_.emplace_back();
    }
    return entry->second;
  }

  std::string name_;
  std::vector<any_cell> nodes_;
  std::unordered_map<any_cell, std::size_t> numbers_;
  std::vector<std::vector<std::size_t>> links_;
};

}  // namespace

any_space graph_of(const edge_list& edges, topologies::edges_are direction, std::string name) {
  return listed_graph(edges, direction, std::move(name));
}

}  // namespace topolife::detail
