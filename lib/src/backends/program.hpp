#pragma once

#include "backends/back_end.hpp"

namespace topolife::detail {

/// A circuit in a form that runs. The planes are taken a chunk at a time through all its gates, so that what lies
/// between them stays in the cache.
class program {
 public:
  /// By the best back end that this machine has.
  explicit program(netlist circuit);

  std::size_t words() const { return words_; }

  /// Whether its scratch fits the space that each thread keeps, so that running it allocates nothing.
  bool is_compact() const;

  /// About how many times as long as Life it takes over a word.
  std::size_t cost() const;

  /// What it must be given as `sides`, in order.
  const std::vector<side_input>& side_inputs() const { return side_inputs_; }

  void run(plane_list from, std::span<word* const> to, unsigned threads, plane_list sides = {}) const;
  void run(const planes& from, planes& to, unsigned threads, plane_list sides = {}) const;

  /// Writes only the words from `first` to just before `end`, which are multiples of `vector_words`.
  void run_range(const planes& from, planes& to, std::size_t first, std::size_t end, plane_list sides = {}) const;

 private:
  void run_words(plane_list from, std::span<word* const> to, plane_list sides, std::size_t first,
                 std::size_t end) const;

  buffer_numbers numbers_;
  std::vector<extra_plane> extras_;
  std::vector<side_input> side_inputs_;
  std::size_t words_;
  compiled_circuit code_;
};

}  // namespace topolife::detail
