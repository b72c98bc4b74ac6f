#include "engines/tiles/slat_stepper.hpp"

#include "base/arithmetic.hpp"
#include "base/threads/parallel.hpp"
#include "topology/topology_cache.hpp"

namespace topolife::detail {
namespace {

constexpr std::size_t most_in_batch = 64;
/// More than so many words of tiles are not in the nearer caches when they are wanted.
constexpr std::size_t most_words_unfetched = 1 << 14;

/// It has room for a batch, and for one block more. That one is never stepped: it holds the side inputs of a whole
/// block, for those of slats to be copied from.
std::shared_ptr<const block_stepper> kernel_for(const bound_rule& rule, const block_plan& plan) {
  return rule.topology()->cache->get<const block_stepper>(rule.graph(), [&] {
    constexpr std::size_t batch_words = 448;
    const auto block_words = static_cast<std::size_t>(volume(box_of_size(plan.sides))) / word_bits;
    const std::size_t batch = std::clamp<std::size_t>(batch_words / block_words, 1, most_in_batch);
    return std::make_shared<const block_stepper>(*rule.topology()->lattice, *rule.graph(), plan.sides, batch + 1);
  });
}

}  // namespace

slat_stepper::slat_stepper(const bound_rule& rule, linked_tiles& linked, unsigned threads)
    : stencil_(rule.topology()->lattice->stencil()),
      linked_(linked),
      tiles_(linked.cells()),
      plan_(linked.plan()),
      threads_(threads),
      kernel_(kernel_for(rule, plan_)),
      tiles_a_batch_(kernel_->blocks() - 1),
      has_phases_(!phases().is_constant(linked.cells().sides())),
      workspace_(make_workspace()) {}

block_stepper::workspace slat_stepper::make_workspace() const {
  return kernel_->make_workspace(phases().of(plan_.corner));
}

leap_margins slat_stepper::margins_of(std::int64_t steps) const {
  const std::size_t last = plan_.sides.size() - 1;
  const coordinate rise = last == 0 ? 0 : stencil_.reach(last) * steps;
  return {stencil_.reach(0) * steps, static_cast<std::size_t>(ceil_div(rise, plan_.thickness))};
}

std::span<const tile_change> slat_stepper::step(const tile_list& list, const tile_leap& leap) {
  const std::size_t count = list.tiles().size();
  if (changes_.size() < count) changes_.resize(2 * count);
  if (count > tiles_a_batch_) {
    step_in_batches(list, leap);
  } else if (count > 0) {
    step_batch(list, {0, count}, leap, workspace_, nullptr);
  }
  return {changes_.data(), count};
}

/// No tile may change until every batch has read it.
void slat_stepper::step_in_batches(const tile_list& list, const tile_leap& leap) {
  const std::size_t count = list.tiles().size();
  const std::size_t tile_words = tiles_.tile_words();
  if (results_.size() < count * tile_words) results_.resize(count * tile_words);
  const auto step_share = [&](std::size_t first, std::size_t end) {
    std::optional<block_stepper::workspace> own;
    block_stepper::workspace& bits = first == 0 ? workspace_ : own.emplace(make_workspace());
    for (std::size_t start = first * tiles_a_batch_; start < end * tiles_a_batch_; start += tiles_a_batch_) {
      const std::size_t next = std::min(start + tiles_a_batch_, count);
      if (count * tile_words > most_words_unfetched)
        prefetch(list.tiles().subspan(next, std::min(tiles_a_batch_, count - next)));
      step_batch(list, {start, next}, leap, bits, &results_[start * tile_words]);
    }
  };
  const std::size_t work = tiles_a_batch_ * kernel_->block_words() * static_cast<std::size_t>(leap.run.steps);
  share_out(ceil_div(count, tiles_a_batch_), work, threads_, std::cref(step_share));

  const auto copy_share = [&](std::size_t first, std::size_t end) {
    for (std::size_t place = first; place < end; ++place) {
      word* const tile = tiles_.words(list.tiles()[place]).data();
      for (std::size_t row = 0; row < tile_words; row += tiles_.rows())
        copy_slats(plan_, changes_[place].anywhere, &results_[(place * tile_words) + row], tile + row);
    }
  };
  share_out(count, tile_words, threads_, std::cref(copy_share));
}

/// Each tile, and the one to its right, which the list may not come to in time.
void slat_stepper::prefetch(std::span<const std::uint32_t> batch) const {
  constexpr std::size_t words_a_line = 8;
  for (const std::uint32_t tile : batch) {
    const std::uint32_t right = linked_.links_of(tile)[(plan_.direction_count / 2) + 1];
    for (std::size_t place = 0; place < tiles_.rows(); place += words_a_line) {
      __builtin_prefetch(tiles_.words_or_blank(tile) + place);
      __builtin_prefetch(tiles_.words_or_blank(right) + place);
    }
  }
}

/// `results` has a tile's worth of words for each. With none, they go straight back to the tiles.
void slat_stepper::step_batch(const tile_list& list, word_range places, const tile_leap& leap,
                              block_stepper::workspace& bits, word* results) {
  const std::span<const std::uint32_t> members = list.tiles().subspan(places.first, places.end - places.first);
  const auto batch_of = [&](std::size_t plane) {
    const word* const blank = tiles_.words_or_blank(tile_set::absent) + (plane * tiles_.rows());
    return tile_batch{plan_, list, members, leap.margins, blank, static_cast<std::uint32_t>(tiles_.tile_words())};
  };

  std::size_t words = 0;
  for (std::size_t plane = 0; plane < tiles_.depth(); ++plane)
    words = fill_slats(batch_of(plane), linked_.links_of(0), fill_of(leap.background_before, plane),
                       bits.now[plane].data());
  if (linked_.has_edges() || !bits.sides.empty()) complete_block(batch_of(0), bits);

  const std::size_t margin = leap.margins.slats * plan_.words_a_slat;
  kernel_->step(bits, std::array{word_range{margin, words - margin}}, leap.run);

  std::array<word*, most_in_batch> targets;  // NOLINT(*-member-init): most of it is seldom used.
  for (std::size_t plane = 0; plane < tiles_.depth(); ++plane) {
    for (std::size_t member = 0; member < members.size(); ++member) {
      word* const whole =
          results != nullptr ? results + (member * tiles_.tile_words()) : tiles_.words(members[member]).data();
      targets[member] = whole + (plane * tiles_.rows());
      if (plane == 0) changes_[places.first + member] = {};
    }
    trim_slats(batch_of(plane), bits.now[plane].data(), fill_of(leap.background_after, plane), targets.data(),
               &changes_[places.first]);
  }
}

/// Gives a block its side inputs, and the cells that lie past an edge.
void slat_stepper::complete_block(const tile_batch& batch, block_stepper::workspace& bits) const {
  for (std::size_t place = 0; const std::uint32_t tile : batch.members) {
    const slat_set slats = batch.packed_slats(tile);
    if (!bits.sides.empty()) pack_side_inputs(tile, slats, bits, place);
    for (std::size_t plane = 0; linked_.is_near_edge(tile) && plane < tiles_.depth(); ++plane)
      linked_.fill_past_edge(tile, plane, slats, bits.now[plane].data() + place);
    place += static_cast<std::size_t>(std::popcount(slats)) * plan_.words_a_slat;
  }
}

void slat_stepper::pack_side_inputs(std::uint32_t tile, slat_set slats, block_stepper::workspace& bits,
                                    std::size_t place) const {
  if (has_phases_) kernel_->set_phase(bits, tiles_a_batch_, phases().of(tiles_.corner(tile) + plan_.corner));
  for (plane& input : bits.sides) {
    const word* const whole = input.data() + (tiles_a_batch_ * kernel_->block_words());
    word* to = input.data() + place;
    // A run of slats at a time.
    for (unsigned left = slats; left != 0; left &= left + (left & -left)) {
      const auto first = static_cast<std::size_t>(std::countr_zero(left));
      const auto run = static_cast<std::size_t>(std::countr_one(left >> first));
      to = std::copy_n(whole + (first * plan_.words_a_slat), run * plan_.words_a_slat, to);
    }
  }
}

}  // namespace topolife::detail
