#include "backends/buffer_plan.hpp"

#include "base/arithmetic.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>

namespace topolife::detail {
namespace {

constexpr overhang unwanted{std::numeric_limits<int>::min(), std::numeric_limits<int>::min()};

void widen(overhang& range, const overhang& other) {
  range = {std::max(range.before, other.before), std::max(range.after, other.after)};
}

/// Goes backward, since a pass must cover whatever later ones read of it.
void find_overhangs(const netlist& circuit, std::span<const pass> passes, buffer_plan& plan) {
  const std::size_t first_scratch = buffer_numbers(circuit).first_scratch;
  const auto in_vectors = [](std::ptrdiff_t words) {
    return -floor_div(-words, vector_words) * std::ptrdiff_t{vector_words};
  };
  const auto whole = static_cast<std::ptrdiff_t>(circuit.words);
  std::vector<overhang> wanted(plan.buffer_of.size(), unwanted);
  for (std::size_t index = passes.size(); index-- > 0;) {
    overhang own = unwanted;
    for (const std::size_t buffer : passes[index].writes)
      widen(own, buffer < first_scratch ? overhang{} : wanted[buffer]);
    own = plan.overhangs[index] = {std::min(own.before, whole), std::min(own.after, whole)};
    for (const auto [buffer, offset] : passes[index].reads) {
      if (buffer < first_scratch) continue;
      widen(wanted[buffer], {in_vectors(own.before - offset), in_vectors(own.after + offset)});
      const std::ptrdiff_t furthest = std::max({wanted[buffer].before, wanted[buffer].after, std::ptrdiff_t{0}});
      plan.margin = std::max(plan.margin, static_cast<std::size_t>(furthest));
    }
  }
}

/// Goes forward, and takes each buffer back after the last pass that uses it.
void hand_out_buffers(std::size_t first_scratch, std::span<const pass> passes, buffer_plan& plan) {
  std::vector<std::size_t> last_use(plan.buffer_of.size(), passes.size());
  for (std::size_t index = 0; index < passes.size(); ++index) {
    for (const std::size_t buffer : passes[index].writes) last_use[buffer] = index;
    for (const buffer_place& place : passes[index].reads) {
      assert(place.buffer < first_scratch || last_use[place.buffer] < passes.size());
      last_use[place.buffer] = index;
    }
  }
  std::vector<std::size_t> free;
  for (std::size_t index = 0; index < passes.size(); ++index) {
    for (const std::size_t buffer : passes[index].writes) {
      if (buffer < first_scratch) continue;
      if (free.empty()) free.push_back(first_scratch + plan.scratch++);
      plan.buffer_of[buffer] = free.back();
      free.pop_back();
    }
    const auto release = [&](std::size_t buffer) {
      if (buffer < first_scratch || last_use[buffer] != index) return;
      free.push_back(plan.buffer_of[buffer]);
      last_use[buffer] = passes.size();
    };
    std::ranges::for_each(passes[index].reads, release, &buffer_place::buffer);
    std::ranges::for_each(passes[index].writes, release);
  }
}

/// Short chunks stay in the first-level cache, but the overhang of each is computed twice.
void size_chunks(std::size_t words, std::span<const pass> passes, buffer_plan& plan) {
  constexpr std::size_t cached_words = 2048;
  constexpr std::size_t shortest_chunk = 256;
  std::size_t repeated_work = 0;
  for (std::size_t index = 0; index < passes.size(); ++index) {
    const auto [before, after] = plan.overhangs[index];
    plan.work += passes[index].work;
    repeated_work += passes[index].work * static_cast<std::size_t>(std::max<std::ptrdiff_t>(before + after, 0));
  }
  const std::size_t chunk =
      std::max({shortest_chunk, cached_words / (plan.scratch + 2), 6 * repeated_work / plan.work});
  plan.chunk = std::min(round_up(chunk, vector_words), words);
}

}  // namespace

buffer_plan plan_buffers(const netlist& circuit, std::span<const pass> passes) {
  const std::size_t first_scratch = buffer_numbers(circuit).first_scratch;
  buffer_plan plan{std::vector<std::size_t>(first_scratch + circuit.gates.size()),
                   std::vector<overhang>(passes.size())};
  std::iota(plan.buffer_of.begin(), plan.buffer_of.end(), 0);
  find_overhangs(circuit, passes, plan);
  hand_out_buffers(first_scratch, passes, plan);
  size_chunks(circuit.words, passes, plan);
  return plan;
}

}  // namespace topolife::detail
