// Steps 64 cells at once. For each direction, the words of the blocks around are shifted into line, masked by the cells
// that have that link, and added to a counter whose binary digits are words. Only blocks near a change are stepped, a
// batch at a time, so that each of those operations is a short loop which the compiler vectorises.
#include "base/threads/interruption.hpp"
#include "engines/sparse/explored_blocks.hpp"
#include "engines/sparse/terrain.hpp"

namespace topolife::detail {
namespace {

class block_terrain final : public terrain {
 public:
  explicit block_terrain(std::size_t dimensions) : map_(dimensions) {}

  /// The world comes in as changes to an empty one.
  void load(const store& cells, const bound_rule& rule) override {
    rule_ = &rule;
    outcomes_.clear();
    changes_.clear();
    for_each_unordered(cells, [this](const any_cell& cell, any_state /*state*/) {
      const auto [block, bit] = map_.locate(cell);
      cells_.resize(map_.size());
      if (cells_[block] == 0) changes_.push_back({block, 0});
      cells_[block] |= bit;
    });
    for (change& one : changes_) one.flipped = std::exchange(cells_[one.block], 0);
    make_changes();
  }

  bool step(std::int64_t /*generation*/) override {
    heed_interruption(queued_ * word_bits);
    while (outcomes_.size() <= map_.highest_degree()) {
      const auto outcome = [count = static_cast<int>(outcomes_.size()), this](any_state self) {
        return rule_->settled_answer(self, count, 8) != 0 ? ~word{0} : 0;
      };
      outcomes_.push_back({outcome(0), outcome(1)});
    }
    changes_.clear();
    for (std::size_t done = 0; done < queued_; done += batch) {
      find_changes(std::span(queue_).subspan(done, std::min(batch, queued_ - done)));
    }
    make_changes();
    return queued_ != 0;
  }

  cell_listing live_cells() const override {
    cell_listing listing;
    for (const number block : ever_alive_) {
      for (word left = cells_[block]; left != 0; left &= left - 1) {
        listing.cells[map_.cell_at(block, std::countr_zero(left))] = 1;
      }
    }
    return listing;
  }

  std::pair<std::size_t, std::size_t> changes_and_population() const override {
    constexpr std::size_t cells_a_block = 8;
    return {cells_a_block * changes_.size(), cells_a_block * occupied_};
  }

  void clear() override {
    for (const number block : std::span(queue_).first(queued_)) marks_[block].is_queued = false;
    for (const number block : ever_alive_) {
      cells_[block] = 0;
      marks_[block].has_lived = false;
    }
    ever_alive_.clear();
    queued_ = occupied_ = 0;
  }

  bool is_mostly_trail() const override {
    constexpr std::size_t always_kept = 1 << 15;
    constexpr std::size_t explored_an_occupied_block = 32;
    return map_.size() > always_kept + (explored_an_occupied_block * occupied_);
  }

  void forget_links() override { map_.forget_links(); }

 private:
  using number = explored_blocks::number;

  static constexpr const char* purpose = "the cells near changes";
  static constexpr std::size_t batch = 16;

  /// A word for each block of a batch.
  using words = std::array<word, batch>;
  using counter = std::array<words, std::bit_width(explored_blocks::most_directions)>;

  struct change {
    number block;
    word flipped;
  };

  struct marks {
    bool is_queued = false;
    bool has_lived = false;
  };

  /// What a count makes of a dead cell and of a live one, in every bit.
  struct outcome_pair {
    word if_dead;
    word if_alive;
  };

  void find_changes(std::span<const number> some) {
    std::array<number, batch> blocks{};  // Any that are left over are `nowhere`.
    std::ranges::copy(some, blocks.begin());
    for (std::size_t k = 0; k < batch; ++k) {
      for (std::size_t side = 0; side < map_.sides(); ++side) around_[side][k] = cells_[map_[blocks[k]].around[side]];
    }
    const words& now = around_[map_.sides() / 2];
    const words next = apply_rule(now, count_neighbours(blocks));
    for (std::size_t k = 0; k < some.size(); ++k) {
      if (next[k] != now[k]) changes_.push_back({blocks[k], next[k] ^ now[k]});
    }
  }

  counter count_neighbours(const std::array<number, batch>& blocks) const {
    counter count{};
    for (std::size_t direction = 0; direction < map_.directions().size(); ++direction) {
      words carry{};
      for (const explored_blocks::piece part : map_.directions()[direction]) {
        for (std::size_t k = 0; k < batch; ++k) carry[k] |= part.from_neighbours(around_[part.side][k]);
      }
      for (std::size_t k = 0; k < batch; ++k) carry[k] &= map_.links(blocks[k])[direction];
      for (std::size_t digit = 0; (direction + 1) >> digit != 0; ++digit) {
        for (std::size_t k = 0; k < batch; ++k) {
          const word before = count[digit][k];
          count[digit][k] = before ^ carry[k];
          carry[k] &= before;
        }
      }
    }
    return count;
  }

  words apply_rule(const words& now, const counter& count) const {
    words next{};
    for (std::size_t total = 0; total < outcomes_.size(); ++total) {
      const auto [if_dead, if_alive] = outcomes_[total];
      if ((if_dead | if_alive) == 0) continue;
      words lives;
      for (std::size_t k = 0; k < batch; ++k) lives[k] = (now[k] & if_alive) | (~now[k] & if_dead);
      for (std::size_t digit = 0; (outcomes_.size() - 1) >> digit != 0; ++digit) {
        const word inversion = (total >> digit & 1) != 0 ? 0 : ~word{0};
        for (std::size_t k = 0; k < batch; ++k) lives[k] &= count[digit][k] ^ inversion;
      }
      for (std::size_t k = 0; k < batch; ++k) next[k] |= lives[k];
    }
    return next;
  }

  /// Whatever can throw comes first, so that the world changes whole or not at all.
  void make_changes() {
    for (const auto [block, flipped] : changes_) {
      const word first_born = flipped & ~map_[block].surrounded;
      if (first_born != 0) map_.surround(*rule_->topology(), block, first_born);
    }
    cells_.resize(map_.size());
    marks_.resize(map_.size());
    queue_.resize(map_.size() + 1);
    ever_alive_.reserve(queue_.capacity());

    for (const number block : std::span(queue_).first(queued_)) marks_[block].is_queued = false;
    marks_[explored_blocks::nowhere].is_queued = true;
    std::size_t queued = 0;
    for (const auto [block, flipped] : changes_) {
      const word before = std::exchange(cells_[block], cells_[block] ^ flipped);
      occupied_ += static_cast<std::size_t>(before == 0) - static_cast<std::size_t>(before == flipped);
      if (!std::exchange(marks_[block].has_lived, true)) ever_alive_.push_back(block);
      for (std::size_t side = 0; side < map_.sides(); ++side) {
        // A product rather than a branch, since the processor could not guess it.
        const number reader = map_[block].around[side] * static_cast<number>((flipped & map_.read_from(side)) != 0);
        queue_[queued] = reader;
        queued += std::exchange(marks_[reader].is_queued, true) ? 0U : 1U;
      }
    }
    queued_ = queued;
  }

  const bound_rule* rule_ = nullptr;
  std::vector<outcome_pair> outcomes_;  // For each count.
  explored_blocks map_;
  budgeted_vector<word> cells_{purpose};
  budgeted_vector<marks> marks_{purpose};

  budgeted_vector<number> queue_{purpose};  // The first `queued_` are to be stepped next.
  std::size_t queued_ = 0;
  budgeted_vector<change> changes_{purpose};
  budgeted_vector<number> ever_alive_{purpose};
  std::size_t occupied_ = 0;
  std::array<words, explored_blocks::most_sides> around_{};
};

}  // namespace

bool may_suit_blocks(const bound_rule& rule) {
  const cell_type* const type = rule.topology()->cell;
  return type != nullptr && type->dimensions >= 1 && type->dimensions <= explored_blocks::most_dimensions &&
         rule.is_counting() && rule.states() == 2 && rule.seen_as(1) == 1 && !rule.topology()->weighted_readers;
}

std::unique_ptr<terrain> make_block_terrain(const topology_data& topology) {
  return std::make_unique<block_terrain>(topology.cell->dimensions);
}

}  // namespace topolife::detail
