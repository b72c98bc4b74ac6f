#include "command/options/lists.hpp"

#include <topolife/io/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iostream>

namespace command {
namespace {

void print_table(std::string_view title, const std::vector<topolife::catalogue_entry>& entries) {
  std::size_t name_width = 0;
  std::size_t example_width = 0;
  for (const auto& entry : entries) {
    name_width = std::max(name_width, entry.name.size());
    example_width = std::max(example_width, entry.example.size());
  }
  std::cout << title << '\n';
  for (const auto& [name, example, summary] : entries) {
    std::cout << fmt::format("  {:{}}  {:{}}  {}\n", name, name_width, example, example_width, summary);
  }
}

}  // namespace

void list_rules() {
  print_table("Rule strings, for --rule:", topolife::rule_families());
  print_table("\nNames:", topolife::named_rules());
}

void list_topologies() {
  print_table("Topologies, for --topology:", topolife::named_topologies());
  print_table("\nNeighbours, for --neighbours:", topolife::named_neighbours());
}

void list_patterns() { print_table("Patterns, in place of a file:", topolife::named_patterns()); }

}  // namespace command
