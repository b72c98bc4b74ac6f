#pragma once

#include <topolife/cycle.hpp>
#include <topolife/search/objects.hpp>

#include <map>

// Many soups. Their results never depend on the number of threads. The topology and the rule are called from all of
// them.
namespace topolife::search {

/// What one soup left: how many of each code, or nothing if it did not settle.
using soup_result = std::optional<std::map<std::string, std::int64_t>>;

struct soup_options {
  double density = 0.5;
  /// A soup fills a box of this side on a lattice, and elsewhere its square in cells, nearest the origin. Zero means
  /// all of a finite topology; and on an endless one 16, or 6 past three dimensions.
  coordinate side = 0;
  std::int64_t soups = 1000;
  /// That of the first soup. The others follow it.
  std::uint64_t seed = 0;
  /// If this is given, the soups are Catagolue's for it: 16 x 16, from the SHA-256 of the prefix and the seed.
  std::optional<std::string> prefix{};
  settling_limits limits{};
  /// The most to use, or 0 for all.
  unsigned threads = 0;
  /// For `census`: called for each soup in turn, from any of the threads.
  std::function<void(std::uint64_t seed, const soup_result& left)> each{};
  /// One of Catagolue's for the square plane, such as "C2_4", "D8_1" or "8x32". The soup's square is then copied.
  std::string symmetry{};
  /// Maps of cells, on any topology, under each of which the soup is to be the same. Each of its cells, and all that
  /// they take that to, have one state.
  std::vector<std::function<any_cell(const any_cell&)>> invariant_under{};
};

struct kind {
  std::int64_t count = 0;
  /// From the first soup that makes it.
  object example;
  std::uint64_t seed = 0;
};

struct census_result {
  /// Fewer than were asked for, if it was stopped.
  std::int64_t soups = 0;
  /// The commonest first.
  std::vector<kind> kinds;
  /// The seeds of the soups that passed a limit. Their objects are not counted.
  std::vector<std::uint64_t> unsettled;
};

/// The soup that has this seed.
any_world soup_of(const any_space& where, const soup_options& options, std::uint64_t seed);

/// Counts the objects that soups leave. A gun or a puffer is one, whose code starts "yl".
census_result census(const any_space& where, const any_rule& rule, const soup_options& options = {});

/// What `find_cycle` gives for each soup, within `limits.generations`. Whole soups of a small finite topology, under a
/// rule that has a table, are run hundreds at a time.
std::vector<std::optional<cycle>> cycles_of_soups(const any_space& where, const any_rule& rule,
                                                  const soup_options& options = {});

}  // namespace topolife::search
