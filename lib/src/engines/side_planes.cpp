#include "engines/side_planes.hpp"

#include "stores/packed_store.hpp"

namespace topolife::detail {
namespace {

predicate digit_of_class(const stencil& shape, std::size_t digit) {
  const auto along_row = [&shape, digit](any_point cell, std::span<any_state> row) {
    const auto period = static_cast<std::size_t>(shape.period(0));
    for (std::size_t x = 0; x < row.size(); ++x, ++cell[0]) {
      row[x] = x < period ? shape.class_of(cell) >> digit & 1 : row[x - period];
    }
  };
  return {.at = {}, .along_row = along_row};
}

}  // namespace

side_planes::side_planes(const topology_ptr& topology, std::span<const side_input> wanted) {
  for (const side_input& one : wanted) {
    const predicate is_set = digit_of_class(topology->lattice->stencil(), one.digit);
    starts_.push_back(fixed_.emplace_back(packed_store::sampled(topology, is_set)->bits()[0].clone()).data());
  }
}

}  // namespace topolife::detail
