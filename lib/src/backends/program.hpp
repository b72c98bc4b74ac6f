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

  void run(std::span<const word* const> from, std::span<word* const> to, unsigned threads) const;
  void run(const planes& from, planes& to, unsigned threads) const;

  /// Writes only the words from `first` to just before `end`, which are multiples of `vector_words`.
  void run_range(const planes& from, planes& to, std::size_t first, std::size_t end) const;

 private:
  void run_words(std::span<const word* const> from, std::span<word* const> to, std::size_t first,
                 std::size_t end) const;

  buffer_numbers numbers_;
  planes constants_;
  std::size_t words_;
  compiled_circuit code_;
};

}  // namespace topolife::detail
