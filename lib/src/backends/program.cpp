// The machine that runs a circuit a chunk at a time. Where there is no native code, it is an interpreter whose every
// instruction is a vectorised loop over some hundreds of words, so that the cost of interpreting is lost in the work.
#include "backends/program.hpp"

#include "base/parallel.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <concepts>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/program.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "bits/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace topolife::detail::HWY_NAMESPACE {
namespace {

/// `count` is a multiple of `vector_words`.
template <std::invocable<std::size_t> Body>
HWY_INLINE void for_each_vector(std::size_t count, const Body& body) {
  for (std::size_t block = 0; block < count; block += vector_words) {
    for (std::size_t i = 0; i < vector_words; i += vector_length()) body(block + i);
  }
}

struct operands {
  const word* a;
  const word* b;
  const word* c;
  word* ones;
  word* twos;
};

HWY_INLINE void execute(operation what, int parameter, operands o, std::size_t count) {
  const auto store = [&](const auto& result) HWY_ATTR {
    for_each_vector(count, [&](std::size_t i) HWY_ATTR { put(result(i), o.ones + i); });
  };
  switch (what) {
    case operation::input:
    case operation::carry: return;
    case operation::fill:
      return store([&](std::size_t /*i*/) HWY_ATTR { return hn::Set(words_tag{}, parameter != 0 ? ~word{0} : 0); });
    case operation::slide:
      return store([&](std::size_t i) HWY_ATTR {
        return hn::Or(hn::ShiftRightSame(load(o.a + i), parameter),
                      hn::ShiftLeftSame(load(o.a + i + 1), 64 - parameter));
      });
    case operation::negate: return store([&](std::size_t i) HWY_ATTR { return hn::Not(load(o.a + i)); });
    case operation::both: return store([&](std::size_t i) HWY_ATTR { return hn::And(load(o.a + i), load(o.b + i)); });
    case operation::either: return store([&](std::size_t i) HWY_ATTR { return hn::Or(load(o.a + i), load(o.b + i)); });
    case operation::differ: return store([&](std::size_t i) HWY_ATTR { return hn::Xor(load(o.a + i), load(o.b + i)); });
    case operation::unless:
      return store([&](std::size_t i) HWY_ATTR { return hn::AndNot(load(o.b + i), load(o.a + i)); });
    case operation::select:
      return store([&](std::size_t i) HWY_ATTR { return choose(load(o.a + i), load(o.b + i), load(o.c + i)); });
    case operation::half_add:
      return for_each_vector(count, [&](std::size_t i) HWY_ATTR {
        const bit_vector a = load(o.a + i);
        const bit_vector b = load(o.b + i);
        put(hn::Xor(a, b), o.ones + i);
        put(hn::And(a, b), o.twos + i);
      });
    case operation::full_add:
      return for_each_vector(count, [&](std::size_t i) HWY_ATTR {
        const bit_vector a = load(o.a + i);
        const bit_vector b = load(o.b + i);
        const bit_vector c = load(o.c + i);
        put(parity(a, b, c), o.ones + i);
        put(majority(a, b, c), o.twos + i);
      });
  }
}

void interpret(const program& code, word* const* buffers, const chunk_range& chunk) {
  for (const instruction& step : code.instructions) {
    const std::ptrdiff_t first = chunk.first(step.before);
    const std::ptrdiff_t end = chunk.end(step.after);
    if (end <= first) continue;
    const auto source = [&](std::size_t k) { return buffers[step.in[k].buffer] + (first + step.in[k].offset); };
    execute(step.what, step.parameter,
            {source(0), source(1), source(2), buffers[step.out[0]] + first, buffers[step.out[1]] + first},
            static_cast<std::size_t>(end - first));
  }
}

std::int64_t own_target() { return HWY_TARGET; }

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(interpret);
HWY_EXPORT(own_target);

namespace {

constexpr std::size_t kept_words = 1 << 15;

/// Each thread keeps a workspace, so that a step of a small world allocates nothing.
word* kept_workspace() {
  struct alignas(vector_words * sizeof(word)) block {
    std::array<word, kept_words> words;
  };
  thread_local const std::unique_ptr<block> kept = std::make_unique<block>();
  return kept->words.data();
}

std::size_t workspace_words(const program& code) { return (code.scratch * code.scratch_pitch()) + code.spill_words; }

void run_words(const program& code, std::span<const word* const> from, std::span<word* const> to, std::size_t first,
               std::size_t end) {
  std::optional<plane> large;
  word* const workspace =
      code.is_compact() ? kept_workspace() : large.emplace(plane::to_overwrite(workspace_words(code), 0)).data();

  thread_local std::vector<word*> buffers;
  buffers.resize(code.first_scratch() + code.scratch);
  for (std::size_t k = 0; k < code.scratch; ++k) buffers[code.first_scratch() + k] = workspace + code.scratch_start(k);
  for (std::size_t start = first; start < end; start += code.chunk) {
    // Nothing writes to an input or a constant.
    word** buffer = buffers.data();
    for (const word* input : from.first(code.inputs)) *buffer++ = const_cast<word*>(input) + start;
    for (word* output : to.first(code.outputs)) *buffer++ = output + start;
    for (const plane& constant : code.constants) *buffer++ = const_cast<word*>(constant.data()) + start;

    const chunk_range chunk{static_cast<std::ptrdiff_t>(start),
                            static_cast<std::ptrdiff_t>(std::min(code.chunk, end - start)),
                            static_cast<std::ptrdiff_t>(code.words - start)};
    constexpr auto bytes = static_cast<std::ptrdiff_t>(sizeof(word));
    for (const native_loop& loop : code.native) {
      loop.run(buffers.data(), workspace, bytes * chunk.first(loop.before), bytes * chunk.end(loop.after));
    }
    if (code.native.empty()) HWY_DYNAMIC_DISPATCH(interpret)(code, buffers.data(), chunk);
  }
}

template <class Word, class Planes>
  requires std::same_as<std::remove_const_t<Planes>, planes>
std::array<Word*, planes_for(max_states)> starts_of(Planes& bits) {
  std::array<Word*, planes_for(max_states)> starts{};
  std::ranges::transform(bits, starts.begin(), [](auto& one) { return one.data(); });
  return starts;
}

}  // namespace

std::int64_t dispatched_target() { return HWY_DYNAMIC_DISPATCH(own_target)(); }

void program::add_work(std::size_t operations, std::ptrdiff_t overlap) {
  work += operations;
  repeated_work += operations * static_cast<std::size_t>(std::max<std::ptrdiff_t>(overlap, 0));
}

void program::size_chunks(std::size_t buffers, std::size_t margin) {
  // Short chunks stay in the first-level cache, but whatever is read beyond a chunk is computed twice.
  constexpr std::size_t cached_words = 2048;
  constexpr std::size_t shortest_chunk = 256;
  scratch = buffers;
  scratch_margin = margin;
  chunk = std::max({shortest_chunk, cached_words / (buffers + 2), 6 * repeated_work / work});
  chunk = std::min(round_up(chunk, vector_words), words);
}

bool program::is_compact() const { return workspace_words(*this) <= kept_words; }

std::size_t program::cost() const {
  constexpr std::size_t work_of_life = 16;
  return std::max<std::size_t>(1, work / work_of_life);
}

void program::run(std::span<const word* const> from, std::span<word* const> to, unsigned threads) const {
  if (words == chunk) return run_words(*this, from, to, 0, words);
  share_out(ceil_div(words, chunk), chunk * cost(), threads, [&](std::size_t first, std::size_t end) {
    run_words(*this, from, to, first * chunk, std::min(words, end * chunk));
  });
}

void program::run(const planes& from, planes& to, unsigned threads) const {
  run(starts_of<const word>(from), starts_of<word>(to), threads);
}

void program::run_range(const planes& from, planes& to, std::size_t first, std::size_t end) const {
  run_words(*this, starts_of<const word>(from), starts_of<word>(to), first, end);
}

}  // namespace topolife::detail
#endif
