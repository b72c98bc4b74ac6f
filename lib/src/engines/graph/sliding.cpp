// A regular topology. Most cells find their neighbours at the same few differences in slot number, which are the
// *taps*. For each tap the whole plane is slid along at once, under a mask if many cells lack it, and the results are
// added by the same circuits as a lattice's. The few cells whose links differ, at seams and edges, are then recomputed
// one by one.
#include "backends/program.hpp"
#include "base/parallel.hpp"
#include "circuit/rule_circuit.hpp"
#include "engines/graph/steppers.hpp"
#include "topology/geometry.hpp"

namespace topolife::detail {
namespace {

/// For each tap that needs one, the slots that have it.
planes masks_of(const link_table& links, const regularity& pattern, std::size_t words) {
  planes masks;
  for (const tap& one : pattern.taps) masks.push_back(plane::zeroed(one.is_masked ? words : 0, 0));
  links.for_each_run([&](std::size_t first, std::size_t count, link_table::kind kind) {
    const std::optional<tap_set>& taps = pattern.taps_of_kind[kind];
    for (std::size_t k = 0; taps && k < masks.size(); ++k) {
      if ((*taps)[k] && pattern.taps[k].is_masked) set_bits(masks[k].data(), first, count);
    }
  });
  return masks;
}

/// Taps that no cell has together, such as a step along a row and the one that wraps it, can share an adder's input.
std::vector<std::vector<std::size_t>> shared_inputs(const regularity& pattern) {
  std::vector<tap_set> met_with(pattern.taps.size());
  for (const std::optional<tap_set>& taps : pattern.taps_of_kind) {
    for (std::size_t k = 0; taps && k < met_with.size(); ++k) {
      if ((*taps)[k]) met_with[k] |= *taps;
    }
  }
  std::vector<std::vector<std::size_t>> inputs;
  for (std::size_t k = 0; k < met_with.size(); ++k) {
    const auto has_room = [&](const std::vector<std::size_t>& sharers) {
      return pattern.taps[k].is_masked &&
             std::ranges::none_of(sharers, [&](std::size_t other) { return met_with[k][other]; });
    };
    const auto input = std::ranges::find_if(inputs, has_room);
    (input == inputs.end() ? inputs.emplace_back() : *input).push_back(k);
  }
  return inputs;
}

netlist sliding_circuit(const link_table& links, const regularity& pattern, std::size_t words,
                        const rule_table& table) {
  planes masks = masks_of(links, pattern, words);
  circuit gates(words, planes_for(table.states));
  const std::vector<wire> state = gates.inputs();
  std::vector<tally> counts;
  for (int group = 1; group <= table.groups; ++group) {
    const wire counted = is_in_group(gates, table, state, group);
    adder neighbours(gates, count_width(table));
    for (const std::vector<std::size_t>& sharers : shared_inputs(pattern)) {
      wire input = low;
      for (const std::size_t k : sharers) {
        const auto mask = [&] { return std::move(masks[k]); };
        const wire has_it = pattern.taps[k].is_masked ? gates.constant({static_cast<std::int64_t>(k)}, mask) : high;
        input = gates.select(has_it, gates.moved(counted, pattern.taps[k].step), input);
      }
      neighbours.add(tally::of(input));
    }
    counts.push_back(std::move(neighbours).total());
  }
  const std::vector<wire> next = next_state(gates, table, {state, counts});
  return std::move(gates).finish(next);
}

class sliding_stepper final : public stepper {
 public:
  sliding_stepper(const link_table& links, const std::shared_ptr<const graph_layout>& places, table_ptr table)
      : stepper(places),
        table_(std::move(table)),
        code_(sliding_circuit(links, *places->regularity(), places->words(), *table_)) {
    const regularity& pattern = *places->regularity();
    links.for_each_run([&](std::size_t first, std::size_t count, link_table::kind kind) {
      if (pattern.taps_of_kind[kind]) return;
      for (std::size_t slot = first, end = first + count; slot < end; slot += exceptions_.back().count) {
        const std::size_t in_word = std::min(end - slot, word_bits - (slot % word_bits));
        exceptions_.push_back(
            {slot, table_->states == 2 && in_word >= shortest_run_by_words ? in_word : 1, links.steps(kind)});
      }
    });
    for (std::size_t state = 0; state < weights_.size(); ++state) {
      const int group = table_->group_of[state];
      weights_[state] = group == 0 ? 0 : 1;
      for (int lower = 1; lower < group; ++lower) weights_[state] *= table_->radix;
    }
  }

  void step(const planes& from, planes& to, unsigned threads) const override {
    code_.run(from, to, threads);
    // Shared out by words, since cells in one word cannot be written side by side.
    constexpr std::size_t words_an_exception = 64;
    share_out(code_.words(), ceil_div(words_an_exception * exceptions_.size(), code_.words()), threads,
              [&](std::size_t first, std::size_t end) {
                const auto from_word = [this](std::size_t index) {
                  return std::ranges::lower_bound(exceptions_, index * word_bits, {}, &exception::slot);
                };
                const std::span share(from_word(first), from_word(end));
                if (from.size() == 1) {
                  patch(share, from, to, [bits = from[0].data()](std::size_t slot) {
                    return bits[slot / word_bits] >> slot % word_bits & 1;
                  });
                } else {
                  patch(share, from, to, [&from](std::size_t slot) { return state_at_bit(from, slot); });
                }
              });
  }

 private:
  struct exception {
    std::size_t slot;
    std::size_t count;  // Cells of one kind, within one word.
    std::span<const link_table::step> steps;
  };

  /// For two states: a counter with a word for each binary digit, and then each count in turn.
  void patch_word(const word* from, word* to, const exception& cells) const {
    const auto window = [from](std::size_t slot) {
      const word* const first = from + (slot / word_bits);
      return first[0] >> slot % word_bits | first[1] << 1 << (word_bits - 1 - (slot % word_bits));
    };
    const std::size_t width = digits_in(cells.steps.size());
    std::array<word, digits_in(most_gathered_neighbours)> digits{};
    for (const link_table::step step : cells.steps) {
      word carry = weights_[1] == 0 ? 0 : window(link_table::follow(cells.slot, step));
      for (std::size_t k = 0; k < width; ++k) carry &= std::exchange(digits[k], digits[k] ^ carry);
    }

    const word self = window(cells.slot);
    word next = 0;
    for (std::size_t count = 0; count <= cells.steps.size(); ++count) {
      word lives = (table_->at(0, count) == 1 ? ~self : 0) | (table_->at(1, count) == 1 ? self : 0);
      for (std::size_t k = 0; k < width && lives != 0; ++k) lives &= (count >> k & 1) != 0 ? digits[k] : ~digits[k];
      next |= lives;
    }
    const word lanes = ~word{0} >> (word_bits - cells.count) << cells.slot % word_bits;
    word& target = to[cells.slot / word_bits];
    target = (target & ~lanes) | (next << cells.slot % word_bits & lanes);
  }

  template <std::invocable<std::size_t> Reader>
  void patch(std::span<const exception> share, const planes& from, planes& to, const Reader& state_at) const {
    const std::size_t width = table_->width();
    for (const exception& cells : share) {
      const auto& [slot, count, steps] = cells;
      if (count > 1) {
        patch_word(from[0].data(), to[0].data(), cells);
        continue;
      }
      std::size_t seen = 0;
      for (const link_table::step step : steps) seen += weights_[state_at(link_table::follow(slot, step))];
      const rule_table::entry next = table_->next[0][(state_at(slot) * width) + std::min(seen, width - 1)];
      set_state_at_bit(to, slot, static_cast<any_state>(next));
    }
  }

  std::shared_ptr<const rule_table> table_;
  program code_;
  std::vector<exception> exceptions_;
  std::array<std::size_t, max_states> weights_{};  // What a neighbour in each state adds to the index into the table.
};

}  // namespace

std::shared_ptr<const stepper> make_sliding_stepper(const link_table& links,
                                                    const std::shared_ptr<const graph_layout>& places,
                                                    const table_ptr& table) {
  return std::make_shared<const sliding_stepper>(links, places, table);
}

}  // namespace topolife::detail
