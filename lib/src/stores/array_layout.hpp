#pragma once

#include <topolife/detail/topology_data.hpp>

#include <cstdint>
#include <memory>

namespace topolife::detail {

/// Where each slot of a finite topology is in an array of states.
///
/// If a lattice's rows wrap round, each has a *margin* at both ends with copies of the cells at the other, so that all
/// the cells of a row find their neighbours alike. Where few cells of a graph are linked like the ones beside them,
/// they are put in order of degree, so that those which the loop takes together lie together.
class array_layout {
 public:
  /// Fewer cells than this are not worth a loop of their own.
  static constexpr std::size_t shortest_run = 12;

  /// Kept with the topology.
  static std::shared_ptr<const array_layout> of(const topology_data& topology);

  explicit array_layout(const topology_data& topology);

  /// Without margins, all the slots are one row.
  std::size_t rows() const { return rows_; }
  std::size_t row_length() const { return row_length_; }
  std::size_t margin() const { return margin_; }
  std::size_t pitch() const { return row_length_ + (2 * margin_); }
  std::size_t size() const { return rows_ * pitch(); }

  bool is_by_degree() const { return !index_of_slot_.empty(); }

  std::size_t index_of(std::size_t slot) const {
    if (is_by_degree()) return index_of_slot_[slot];
    return margin_ == 0 ? slot : slot + (((2 * (slot / row_length_)) + 1) * margin_);
  }

  std::size_t slot_at(std::size_t index) const {
    if (is_by_degree()) return slot_at_index_[index];
    return margin_ == 0 ? index : index - (((2 * (index / pitch())) + 1) * margin_);
  }

 private:
  static constexpr const char* purpose = "the order of the topology's cells";

  void add_margins(const lattice& grid);
  void sort_if_irregular(const link_table& links);

  std::size_t row_length_;
  std::size_t rows_ = 1;
  std::size_t margin_ = 0;
  budgeted_vector<std::uint32_t> index_of_slot_{purpose};
  budgeted_vector<std::uint32_t> slot_at_index_{purpose};
};

}  // namespace topolife::detail
