#include "bytes/fields.hpp"
#include "formats.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <utility>

namespace topolife::detail {
namespace {

std::string_view name_of(const pugi::xml_node& element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

/// Nested graphs are taken as part of the whole.
class graphml_walker final : public pugi::xml_tree_walker {
 public:
  graphml_walker(std::string_view text, const graph_visitor& visit) : text_(text), lines_(text), visit_(visit) {}

  bool for_each(pugi::xml_node& element) override {
    const std::string_view name = name_of(element);
    if (name == "graph" && depth() == 1 && std::exchange(has_graph_, true))
      refuse(element, "this is a second graph, and only one can be read");
    if (name == "key") note_key(element);
    if (name_of(element.parent()) != "graph") return true;
    if (name == "hyperedge") refuse(element, "a hyperedge joins more than two nodes, and so is not a link");
    if (name == "node") visit_.node(required(element, "id"));
    if (name != "edge") return true;
    const bool is_usually_directed = std::string_view(element.parent().attribute("edgedefault").value()) == "directed";
    visit_.edge(required(element, "source"), required(element, "target"),
                element.attribute("directed").as_bool(is_usually_directed), weight_of(element),
                lines_.line_at(static_cast<std::size_t>(element.offset_debug())));
    return true;
  }

  [[noreturn]] void refuse_at(std::ptrdiff_t offset, std::string_view cause) const {
    fail("line ", 1 + std::ranges::count(text_.substr(0, static_cast<std::size_t>(offset)), '\n'), ": ", cause);
  }

 private:
  [[noreturn]] void refuse(const pugi::xml_node& element, std::string_view cause) const {
    refuse_at(element.offset_debug(), cause);
  }

  std::string_view required(const pugi::xml_node& element, const char* attribute) const {
    if (element.attribute(attribute).empty()) refuse(element, concat("this ", name_of(element), " has no ", attribute));
    return element.attribute(attribute).value();
  }

  void note_key(const pugi::xml_node& key) {
    const std::string_view owner = key.attribute("for").as_string("all");
    if (lower_case(key.attribute("attr.name").value()) != "weight" || (owner != "edge" && owner != "all")) return;
    weight_keys_.emplace_back(key.attribute("id").value());
    for (const pugi::xml_node& child : key.children()) {
      if (name_of(child) == "default") default_weight_ = trimmed(child.child_value());
    }
  }

  std::string_view weight_of(const pugi::xml_node& edge) const {
    for (const pugi::xml_node& child : edge.children()) {
      if (name_of(child) == "data" &&
          std::ranges::count(weight_keys_, std::string_view(child.attribute("key").value())) > 0)
        return trimmed(child.child_value());
    }
    return default_weight_;
  }

  std::string_view text_;
  line_counter lines_;
  const graph_visitor& visit_;
  bool has_graph_ = false;
  std::vector<std::string_view> weight_keys_;  // NetworkX writes one for each type of number.
  std::string_view default_weight_;
};

}  // namespace

void read_graphml(std::string_view text, const graph_visitor& visit) {
  constexpr double bytes_a_mark = 64;  // What an element or an attribute takes in the tree.
  const auto marks = std::ranges::count(text, '<') + std::ranges::count(text, '=');
  const reservation memory(static_cast<double>(text.size()) + (bytes_a_mark * static_cast<double>(marks)),
                           "the file's XML");
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  graphml_walker walker(text, visit);
  if (!parsed) walker.refuse_at(parsed.offset, concat("the XML is broken or cut short: ", parsed.description()));
  document.traverse(walker);
}

}  // namespace topolife::detail
