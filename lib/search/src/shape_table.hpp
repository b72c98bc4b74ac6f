#pragma once

#include <topolife/detail/hash_index.hpp>

#include "cell_list.hpp"

#include <deque>

namespace topolife::detail {

/// Some cells wherever they are, and a number for whatever else tells two such apart.
struct shape_view {
  std::span<const placed_state> cells;
  /// What to take from each. It has no coordinates where cells cannot be moved.
  const any_point& offset;
  std::int64_t tag;
};

std::uint64_t hash_of_shape(const shape_view& shape);

/// Whether these are the shape's cells with its offset taken from them.
bool is_shape(const cell_list& cells, const shape_view& shape);

/// What is known of each shape. Looking one up copies nothing, since a census does so for every object.
template <std::movable Value>
class shape_table {
 public:
  const Value* find(const shape_view& shape) const {
    const auto found = index_.find(hash_index::shorten(hash_of_shape(shape)), matching(shape));
    return found ? &entries_[*found].value : nullptr;
  }

  /// A shape that is known keeps its value.
  const Value& add(const shape_view& shape, Value value) {
    const auto append = [&] {
      entries_.push_back(
          {shifted_list({shape.cells.begin(), shape.cells.end()}, -shape.offset), shape.tag, std::move(value)});
    };
    return entries_[index_.find_or_add(hash_index::shorten(hash_of_shape(shape)), matching(shape), append)].value;
  }

  void clear() {
    index_.clear();
    entries_.clear();
  }

 private:
  struct entry {
    cell_list cells;
    std::int64_t tag;
    Value value;
  };

  auto matching(const shape_view& shape) const {
    return [this, &shape](std::size_t number) {
      return entries_[number].tag == shape.tag && is_shape(entries_[number].cells, shape);
    };
  }

  hash_index index_{"the shapes that have been met"};
  std::deque<entry> entries_;
};

}  // namespace topolife::detail
