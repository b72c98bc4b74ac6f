#pragma once

#include <topolife/rule.hpp>
#include <topolife/space.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Rules and topologies as the strings that files and the command line use.
namespace topolife {

/// The rule that a string or a common name stands for: "B36/S23", "345/2/4", "highlife". If the string names
/// neighbours ("B2/S34H"), the rule refuses a topology that has others. Its `name()` is its canonical string.
any_rule parse_rule(std::string_view text);

namespace detail {
/// The same, but it looks for no rule table.
any_rule parse_rule_alone(std::string_view text);
}  // namespace detail

/// "torus:30x20", "infinite:4d", "hyperbolic:7,3", or a Golly suffix; with neighbours such as "hex" or "moore:2".
any_space parse_topology(std::string_view name, std::string_view neighbours = {});

/// Where a world lives and how it evolves, in words. What is empty follows from the rest, or takes its default.
struct notation {
  std::string topology{};
  std::string neighbours{};
  std::string rule{};

  friend bool operator==(const notation&, const notation&) = default;
};

/// The same as values.
struct setting {
  any_space topology;
  any_rule rule;
  std::vector<std::string> warnings{};
};

/// How to read the files that a world comes from.
struct reading_options {
  /// For a pattern or a graph that could be two things, as the command's `--as` takes it.
  std::string as{};
  /// Rule tables are looked for after the pattern, beside it, in these, and where Golly is installed.
  std::vector<std::filesystem::path> rule_folders{};
  /// Without this, no file is opened for being named: no rule table, graph or mesh.
  bool opens_named_files = true;
};

/// Reads the three together, since a string such as "B2/S34H:T30,20" speaks for them all.
/// The rule may also be the path of a ".rule" file.
setting parse_setting(const notation& words, const reading_options& options = {});

/// The words that give this topology and rule again. The neighbours are left empty where the rule string implies them,
/// and so is the topology or the rule if it has no name, as a lambda has not.
notation notation_of(const any_space& topology, const any_rule& rule);

/// A row of `topolife rules` or `topolife topologies`.
struct catalogue_entry {
  std::string_view name;
  std::string_view example;
  std::string_view summary;
};

std::vector<catalogue_entry> rule_families();
std::vector<catalogue_entry> named_rules();
std::vector<catalogue_entry> named_topologies();
std::vector<catalogue_entry> named_neighbours();

}  // namespace topolife
