#include "engines/cell_draws.hpp"

#include "base/threads/interruption.hpp"
#include "base/threads/parallel.hpp"
#include "layouts/bit_runs.hpp"
#include "layouts/graph_layout.hpp"

#include <bit>
#include <climits>

namespace topolife::detail {

namespace {

/// Finds each slot's bit among the groups.
class group_numbering {
 public:
  group_numbering(const topology_data& topology, budgeted_vector<std::uint64_t>& groups)
      : numbers_(*topology.numbering),
        row_(topology.lattice ? static_cast<std::size_t>(topology.lattice->axes()[0].length) : 1),
        groups_(groups) {
    // In the order of the slots, a row's groups are side by side, so its bits are consecutive.
    for (std::size_t slot = 0; slot < numbers_.slots(); slot += row_) {
      heed_interruption();
      const std::uint64_t first = numbers_.is_vacant(slot) ? 0 : place_in_draws(numbers_.cell_at(slot));
      first_of_row_.push_back(first);
      for (std::size_t x = 0; x < row_; x += cells_a_group) groups_.bit_of(first + x);
      groups_.bit_of(first + row_ - 1);
    }
  }

  /// The slot's bit, and how many from there on are in its row and its group.
  std::pair<std::size_t, std::size_t> locate(std::size_t slot) {
    const std::uint64_t place = first_of_row_[slot / row_] + (slot % row_);
    return {groups_.bit_of(place),
            std::min<std::size_t>(row_ - (slot % row_), cells_a_group - (place % cells_a_group))};
  }

 private:
  const numbering& numbers_;
  std::size_t row_;
  draw_groups groups_;
  budgeted_vector<std::uint64_t> first_of_row_{"the draws"};
};

}  // namespace

bool is_shuffled(const topology_data& topology) {
  return !topology.lattice && topology.numbering && !graph_layout_of(topology)->regularity();
}

std::size_t draw_groups::bit_of(std::uint64_t place) {
  const std::uint64_t group = place / cells_a_group;
  const auto is_wanted = [&](std::size_t other) { return groups_[other] == group; };
  const std::size_t number =
      index_.find_or_add(hash_index::shorten(group), is_wanted, [&] { groups_.push_back(group); });
  return (number * cells_a_group) + (place % cells_a_group);
}

cell_draws::cell_draws(const topology_data& topology) {
  group_numbering bits(topology, groups_);
  if (is_shuffled(topology)) {
    const std::shared_ptr<const layout> places = layout_of(topology);
    draw_of_bit_.resize(places->words() * word_bits);
    for (std::size_t slot = 0; slot < topology.numbering->slots(); ++slot)
      draw_of_bit_[places->locate(slot).bit] = bits.locate(slot).first;
    return;
  }
  write_bit_runs(topology, [&](std::span<const bit_run> runs) {
    for (const bit_run& run : runs) {
      for (std::size_t done = 0; done < run.count;) {
        const auto [bit, most] = bits.locate(run.slot + done);
        if (done == 0 || pieces_.back().bit + pieces_.back().count != bit) pieces_.push_back({bit, 0});
        pieces_.back().count += std::min(most, run.count - done);
        done += most;
      }
    }
  });
}

/// The cells may be in any order, so each one's first digits are fetched as a byte, once for all the thresholds.
planes cell_draws::below_by_bytes(const draw_stream& stream, std::span<const std::uint64_t> thresholds) const {
  const std::size_t words = draw_of_bit_.size() / word_bits;
  plane by_group = plane::to_overwrite(groups_.size() * cells_a_group / sizeof(word), vector_words);
  plane by_bit = plane::to_overwrite(draw_of_bit_.size() / sizeof(word), 0);
  auto* const drawn = reinterpret_cast<std::uint8_t*>(by_group.data());
  const std::span bytes(reinterpret_cast<std::uint8_t*>(by_bit.data()), draw_of_bit_.size());
  draw_bytes(stream, groups_, 0, drawn);
  std::ranges::transform(draw_of_bit_, bytes.begin(), [drawn](std::size_t draw) { return drawn[draw]; });

  planes results;
  plane tied = plane::to_overwrite(words, 0);
  lazy_digits digits;
  for (const std::uint64_t threshold : thresholds) {
    word* const below = results.emplace_back(plane::to_overwrite(words, vector_words)).data();
    compare_bytes(bytes, static_cast<std::uint8_t>(threshold >> 56), below, tied.data());
    for (std::size_t k = 0; k < words && threshold << 8 != 0; ++k) {
      for (word left = tied.data()[k]; left != 0; left &= left - 1) {
        const auto bit = static_cast<std::size_t>(std::countr_zero(left));
        const std::size_t draw = draw_of_bit_[(k * word_bits) + bit];
        if (digits.is_below(stream, groups_[draw / cells_a_group], draw % cells_a_group, threshold, CHAR_BIT))
          below[k] |= word{1} << bit;
      }
    }
  }
  return results;
}

planes cell_draws::below(const topology_data& topology, const draw_stream& stream,
                         std::span<const std::uint64_t> thresholds, unsigned threads) const {
  if (!draw_of_bit_.empty()) return below_by_bytes(stream, thresholds);
  planes by_group;
  while (by_group.size() < thresholds.size()) by_group.push_back(plane::to_overwrite(2 * groups_.size(), vector_words));
  constexpr std::size_t work_a_group = 32;
  share_out(groups_.size(), work_a_group, threads, [&](std::size_t first, std::size_t end) {
    std::vector<word*> starts;
    for (plane& one : by_group) starts.push_back(one.data() + (2 * first));
    draw_below(stream, std::span(groups_).subspan(first, end - first), thresholds, starts);
  });

  for (plane& one : by_group) {
    const piece* next = pieces_.data();
    one = write_bit_runs(topology, [&next, drawn = one.data()](std::span<bit_run> runs) {
      const piece* at = next;
      for (bit_run& run : runs) {
        word bits = bits_from(drawn, at->bit);
        for (std::size_t done = at++->count; done < run.count; done += at++->count)
          bits = (bits & lowest_bits(done)) | bits_from(drawn, at->bit) << done;
        run.bits = bits;
      }
      next = at;
    });
  }
  return by_group;
}

}  // namespace topolife::detail
