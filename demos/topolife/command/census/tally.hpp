#pragma once

#include <topolife/search/census.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace command {

/// A census without its examples, which can be added to another and kept in a file.
struct tally {
  struct kind {
    std::string code;
    std::int64_t count = 0;
    std::int64_t period = 0;
    bool moves = false;
    std::vector<topolife::coordinate> shift;
    std::int64_t population = 0;
    /// The seed of the first that makes it.
    std::uint64_t soup = 0;

    bool grows() const { return code.starts_with("yl"); }
  };

  /// Version 1 has other codes for objects with very many twins, and for some on a glued lattice. It does not count a
  /// soup that has a gun or a puffer.
  static constexpr int current_version = 2;

  std::int64_t soups = 0;
  std::map<std::string, kind> kinds;
  std::vector<std::uint64_t> unsettled;
  /// All that decides what each soup leaves, as a JSON object.
  std::string settings = "{}";
  int version = current_version;

  /// Adds other soups.
  void add(const tally& later);

  std::vector<kind> commonest_first() const;
};

tally tally_of(const topolife::search::census_result& found);

std::string table_of(const tally& counted);
std::string json_of(const tally& counted);

/// The reverse of `json_of`. Throws if the text is anything else.
tally parse_tally(const std::string& text);

}  // namespace command
