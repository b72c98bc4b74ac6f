#include <topolife/detail/numbering.hpp>

#include "cell_map.hpp"

namespace topolife::detail {
namespace {

class hashed_numbering final : public numbering {
 public:
  hashed_numbering(const std::vector<any_cell>& cells, const cell_relation& neighbours)
      : cells_(number(cells)), links_(static_cast<double>(cells_.size())) {
    std::vector<any_cell> around;
    std::vector<link_table::step> steps;
    for (std::size_t from = 0; from < cells_.size(); ++from) {
      neighbours(cells_[from], around);
      steps.clear();
      for (const any_cell& neighbour : around) {
        if (const std::size_t* to = slots_.find(neighbour)) steps.push_back(static_cast<link_table::step>(*to - from));
      }
      links_.record(from, steps);
    }
    links_.finish();
  }

  std::size_t cells() const override { return cells_.size(); }
  std::size_t slots() const override { return cells_.size(); }
  const link_table* links() const override { return &links_; }
  any_cell cell_at(std::size_t slot) const override { return cells_[slot]; }
  std::optional<std::size_t> slot_of(const any_cell& cell) const override {
    const std::size_t* slot = slots_.find(cell);
    return slot != nullptr ? std::optional(*slot) : std::nullopt;
  }

 private:
  /// Fills `slots_`, and gives the cells without repeats.
  std::vector<any_cell> number(const std::vector<any_cell>& cells) {
    std::vector<any_cell> distinct;
    for (const any_cell& cell : cells) {
      if (slots_.insert(cell, distinct.size()).second) distinct.push_back(cell);
    }
    return distinct;
  }

  cell_map<std::size_t> slots_{"numbering the topology's cells"};
  std::vector<any_cell> cells_;
  link_table links_;
};

}  // namespace

std::shared_ptr<const numbering> number_in_order(const std::vector<any_cell>& cells, const cell_relation& neighbours) {
  return std::make_shared<const hashed_numbering>(cells, neighbours);
}

}  // namespace topolife::detail
