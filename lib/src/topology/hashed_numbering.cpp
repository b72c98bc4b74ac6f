#include <topolife/detail/integer_index.hpp>
#include <topolife/detail/numbering.hpp>

namespace topolife::detail {
namespace {

template <class T>
concept index_of_cells = std::same_as<T, cell_index> || std::same_as<T, integer_index>;

template <index_of_cells Index>
class hashed_numbering final : public numbering {
 public:
  hashed_numbering(Index cells, link_table links) : cells_(std::move(cells)), links_(std::move(links)) {
    links_.finish();
  }

  std::size_t cells() const override { return cells_.size(); }
  std::size_t slots() const override { return cells_.size(); }
  const link_table* links() const override { return &links_; }
  any_cell cell_at(std::size_t slot) const override { return cells_[slot]; }
  std::optional<std::size_t> slot_of(const any_cell& cell) const override { return cells_.find(cell); }

 private:
  Index cells_;
  link_table links_;
};

class relinked_numbering final : public numbering {
 public:
  relinked_numbering(std::shared_ptr<const numbering> cells, link_table links)
      : cells_(std::move(cells)), links_(std::move(links)) {
    links_.finish();
  }

  std::size_t cells() const override { return cells_->cells(); }
  std::size_t slots() const override { return cells_->slots(); }
  const link_table* links() const override { return &links_; }
  any_cell cell_at(std::size_t slot) const override { return cells_->cell_at(slot); }
  std::optional<std::size_t> slot_of(const any_cell& cell) const override { return cells_->slot_of(cell); }

 private:
  std::shared_ptr<const numbering> cells_;
  link_table links_;
};

}  // namespace

std::shared_ptr<const numbering> relinked(std::shared_ptr<const numbering> cells, link_table links) {
  return std::make_shared<const relinked_numbering>(std::move(cells), std::move(links));
}

std::shared_ptr<const numbering> number_in_order(cell_index cells, link_table links) {
  return std::make_shared<const hashed_numbering<cell_index>>(std::move(cells), std::move(links));
}

std::shared_ptr<const numbering> number_in_order(integer_index cells, link_table links) {
  return std::make_shared<const hashed_numbering<integer_index>>(std::move(cells), std::move(links));
}

std::shared_ptr<const numbering> number_in_order(cell_index cells, const cell_relation& neighbours) {
  link_table links(static_cast<double>(cells.size()));
  std::vector<any_cell> around;
  std::vector<link_table::step> steps;
  for (std::size_t from = 0; from < cells.size(); ++from) {
    neighbours(cells[from], around);
    steps.clear();
    for (const any_cell& neighbour : around) {
      if (const auto to = cells.find(neighbour)) steps.push_back(static_cast<link_table::step>(*to - from));
    }
    links.record(from, steps);
  }
  return number_in_order(std::move(cells), std::move(links));
}

}  // namespace topolife::detail
