#pragma once

#include "layouts/layout.hpp"
#include "layouts/regularity.hpp"

#include <optional>

namespace topolife::detail {

/// A bit a cell. Where the topology is regular they are in slot order, which is what makes it so; otherwise they are
/// in breadth-first order, which puts each cell's neighbours close together.
class graph_layout final : public layout {
 public:
  explicit graph_layout(const link_table& links);

  const std::optional<detail::regularity>& regularity() const { return regularity_; }

  std::size_t words() const override { return words_; }
  std::size_t margin() const override { return margin_; }
  placement locate(std::size_t slot) const override {
    return bit_of_slot_.empty() ? placement{slot, 1, slots_ - slot} : placement{bit_of_slot_[slot], 1, 1};
  }
  void seal(word* bits) const override;

 private:
  std::size_t slots_;
  std::size_t words_;
  std::size_t margin_ = 2 * vector_words;
  std::optional<detail::regularity> regularity_;
  budgeted_vector<std::uint32_t> bit_of_slot_{"ordering the topology's cells"};
  plane occupied_;
  std::size_t first_partial_word_ = 0;
};

/// The topology must be finite, and no lattice.
std::shared_ptr<const graph_layout> graph_layout_of(const topology_data& topology);

}  // namespace topolife::detail
