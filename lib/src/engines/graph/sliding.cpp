// A regular topology. Most cells find their neighbours at the same few differences in slot number, which are the
// *taps*. For each tap the whole plane is slid along at once, under a mask if many cells lack it, and the results are
// added by the same circuits as a lattice's. The few cells whose links differ, at seams and edges, are then recomputed
// one by one.
#include "backends/program.hpp"
#include "base/threads/parallel.hpp"
#include "circuit/rule_circuit.hpp"
#include "engines/graph/steppers.hpp"
#include "engines/side_planes.hpp"
#include "rule/count_table.hpp"
#include "topology/geometry.hpp"

#include <algorithm>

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

/// They are right at each cell that the taps describe.
class slid_wires final : public neighbour_wires {
 public:
  slid_wires(const link_table& links, const regularity& pattern, std::size_t words)
      : highest_degree_(links.highest_degree()),
        pattern_(pattern),
        masks_(masks_of(links, pattern, words)),
        inputs_(shared_inputs(pattern)) {}

  std::size_t places() const override { return inputs_.size(); }

  wire look(circuit& gates, wire from, std::size_t place) const override {
    wire input = low;
    for (const std::size_t k : inputs_[place]) {
      const auto mask = [&] { return masks_[k].clone(); };
      const wire has_it = pattern_.taps[k].is_masked ? gates.constant({static_cast<std::int64_t>(k)}, mask) : high;
      input = gates.select(has_it, gates.moved(from, pattern_.taps[k].step), input);
    }
    return input;
  }

  tally count(circuit& gates, const question& asked, wire counted, std::size_t width) const override {
    if (asked.what == question::kind::degree) return tally::told(gates, asked, highest_degree_);
    return neighbour_wires::count(gates, asked, counted, width);
  }

 private:
  std::size_t highest_degree_;
  const regularity& pattern_;
  planes masks_;
  std::vector<std::vector<std::size_t>> inputs_;
};

class sliding_stepper final : public stepper {
 public:
  sliding_stepper(const topology_ptr& topology, const link_table& links,
                  const std::shared_ptr<const graph_layout>& places, graph_ptr graph)
      : stepper(places),
        graph_(std::move(graph)),
        table_(count_table::of(*graph_)),
        code_(rule_circuit(circuit(places->words(), planes_for(graph_->states)),
                           slid_wires(links, *places->regularity(), places->words()), *graph_)),
        sides_(topology, code_.side_inputs()) {
    const regularity& pattern = *places->regularity();
    links.for_each_run([&](std::size_t first, std::size_t count, link_table::kind kind) {
      if (pattern.taps_of_kind[kind]) return;
      for (std::size_t slot = first, end = first + count; slot < end; slot += exceptions_.back().count) {
        const std::size_t in_word = std::min(end - slot, word_bits - (slot % word_bits));
        exceptions_.push_back(
            {slot, table_ && graph_->states == 2 && in_word >= shortest_run_by_words ? in_word : 1, links.steps(kind)});
      }
    });
  }

  void step(const planes& from, planes& to, step_time when, unsigned threads) const override {
    const side_planes::of_generation sides = sides_.at(when, threads);
    code_.run(from, to, threads, sides.starts);
    // Shared out by words, since cells in one word cannot be written side by side.
    constexpr std::size_t words_an_exception = 64;
    share_out(code_.words(), ceil_div(words_an_exception * exceptions_.size(), code_.words()), threads,
              [&](std::size_t first, std::size_t end) {
                const auto from_word = [this](std::size_t index) {
                  return std::ranges::lower_bound(exceptions_, index * word_bits, {}, &exception::slot);
                };
                const std::span share(from_word(first), from_word(end));
                if (!table_) {
                  for (const exception& cell : share)
                    set_state_at_bit(to, cell.slot, walk_graph(from, sides.starts, cell));
                } else if (from.size() == 1) {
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

  std::size_t told_at(plane_list sides, const question& asked, std::size_t slot) const {
    std::size_t answer = 0;
    for (std::size_t input = 0; input < sides.size(); ++input) {
      const side_input& one = code_.side_inputs()[input];
      if (one.asked == asked) answer |= (sides[input][slot / word_bits] >> slot % word_bits & 1) << one.digit;
    }
    return answer;
  }

  any_state walk_graph(const planes& from, plane_list sides, const exception& cell) const {
    const auto answer = [&](const question& asked) {
      if (asked.what == question::kind::own_state) return std::size_t{state_at_bit(from, cell.slot)};
      if (!asked.is_count()) return told_at(sides, asked, cell.slot);
      return static_cast<std::size_t>(std::ranges::count_if(cell.steps, [&](link_table::step step) {
        return graph_->counts(asked, state_at_bit(from, link_table::follow(cell.slot, step)));
      }));
    };
    return graph_->next(answer);
  }

  /// For two states: a counter with a word for each binary digit, and then each count in turn.
  void patch_word(const word* from, word* to, const exception& cells) const {
    const auto window = std::bind_front(bits_from, from);
    const std::size_t width = digits_in(cells.steps.size());
    std::array<word, digits_in(most_gathered_neighbours)> digits{};
    for (const link_table::step step : cells.steps) {
      word carry = table_->is_counted[1] == 0 ? 0 : window(link_table::follow(cells.slot, step));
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
    for (const exception& cells : share) {
      const auto& [slot, count, steps] = cells;
      if (count > 1) {
        patch_word(from[0].data(), to[0].data(), cells);
        continue;
      }
      std::size_t seen = 0;
      for (const link_table::step step : steps) seen += table_->is_counted[state_at(link_table::follow(slot, step))];
      set_state_at_bit(to, slot, table_->at(static_cast<any_state>(state_at(slot)), seen));
    }
  }

  graph_ptr graph_;
  std::optional<count_table> table_;
  program code_;
  side_planes sides_;
  std::vector<exception> exceptions_;
};

}  // namespace

std::shared_ptr<const stepper> make_sliding_stepper(const topology_ptr& topology, const graph_ptr& graph) {
  return std::make_shared<const sliding_stepper>(topology, *topology->numbering->links(), graph_layout_of(*topology),
                                                 graph);
}

}  // namespace topolife::detail
