#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace topolife::detail {

/// The symmetries of the tiling {p, q}, which three mirrors make: `a` through the centre of a tile and the middle of
/// one of its edges, `b` through the centre and an end of that edge, and `c` along the edge. A symmetry is written as
/// the shortest word in those letters, and the first in the alphabet among the shortest, so each has one spelling.
class reflection_group {
 public:
  reflection_group(int p, int q);

  /// Appends a mirror to a word, and brings the word back to that form.
  void multiply(std::string& word, char mirror) const;

  /// Multiplies only if that shortens the word, and says whether it did.
  bool shorten(std::string& word, char mirror) const;

 private:
  static constexpr std::size_t mirrors = 3;

  /// Multiplying deletes one letter or inserts one.
  struct edit {
    std::size_t place;
    char inserted;  // Zero for a deletion.
  };
  edit find_edit(const std::string& word, char mirror) const;

  /// For each minimal root, its image in each mirror.
  std::vector<std::array<std::size_t, mirrors>> images_;
};

}  // namespace topolife::detail
