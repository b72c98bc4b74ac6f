// The machine that runs a circuit: an interpreter whose every instruction is a vectorised loop over some hundreds of
// words, so that the cost of interpreting is lost in the work.
#include "bits/program.hpp"

#include "parallel.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <concepts>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bits/program.cpp"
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

/// Each buffer points at its word for the start of the chunk, which has `behind` words before it in the plane, and
/// `ahead` words from it on.
void run_chunk(const program& code, word* const* buffers, std::ptrdiff_t behind, std::ptrdiff_t ahead) {
  const std::ptrdiff_t length = std::min(static_cast<std::ptrdiff_t>(code.chunk), ahead);
  for (const instruction& step : code.instructions) {
    const std::ptrdiff_t first = -std::min(step.before, behind);
    const std::ptrdiff_t end = std::min(length + step.after, ahead);
    if (end <= first) continue;
    const auto source = [&](std::size_t k) { return buffers[step.in[k].buffer] + (first + step.in[k].offset); };
    execute(step.what, step.parameter,
            {source(0), source(1), source(2), buffers[step.out[0]] + first, buffers[step.out[1]] + first},
            static_cast<std::size_t>(end - first));
  }
}

}  // namespace
}  // namespace topolife::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace topolife::detail {

HWY_EXPORT(run_chunk);

namespace {

/// Each thread keeps a small workspace, so that a step of a small world allocates nothing.
word* small_workspace(std::size_t words) {
  constexpr std::size_t capacity = 1 << 14;
  struct alignas(vector_words * sizeof(word)) block {
    std::array<word, capacity> words;
  };
  thread_local const std::unique_ptr<block> kept = std::make_unique<block>();
  return words <= capacity ? kept->words.data() : nullptr;
}

void run_chunks(const program& code, std::span<const word* const> from, std::span<word* const> to, std::size_t first,
                std::size_t end) {
  // An odd number of vectors apart, so that scratch buffers do not compete for the same cache sets.
  const std::size_t pitch = (code.chunk + (2 * code.scratch_margin)) | vector_words;
  std::optional<plane> large;
  word* workspace = small_workspace(code.scratch * pitch);
  if (workspace == nullptr) workspace = large.emplace(plane::to_overwrite(code.scratch * pitch, 0)).data();

  thread_local std::vector<word*> buffers;
  buffers.resize(code.inputs + code.outputs + code.constants.size() + code.scratch);
  for (std::size_t k = 0; k < code.scratch; ++k) {
    buffers[buffers.size() - code.scratch + k] = workspace + (k * pitch) + code.scratch_margin;
  }
  for (std::size_t start = first * code.chunk; start < end * code.chunk; start += code.chunk) {
    // No instruction writes to an input or a constant.
    word** buffer = buffers.data();
    for (const word* input : from.first(code.inputs)) *buffer++ = const_cast<word*>(input) + start;
    for (word* output : to) *buffer++ = output + start;
    for (const plane& constant : code.constants) *buffer++ = const_cast<word*>(constant.data()) + start;
    const auto behind = static_cast<std::ptrdiff_t>(start);
    HWY_DYNAMIC_DISPATCH(run_chunk)(code, buffers.data(), behind, static_cast<std::ptrdiff_t>(code.words) - behind);
  }
}

}  // namespace

void program::run(std::span<const word* const> from, std::span<word* const> to, unsigned threads) const {
  if (words == chunk) return run_chunks(*this, from, to, 0, 1);
  constexpr std::size_t instructions_like_life = 4;
  share_out(ceil_div(words, chunk), chunk * ceil_div(instructions.size(), instructions_like_life), threads,
            [&](std::size_t first, std::size_t end) { run_chunks(*this, from, to, first, end); });
}

void program::run(const planes& from, planes& to, unsigned threads) const {
  std::array<const word*, planes_for(max_states)> sources{};
  std::array<word*, planes_for(max_states)> targets{};
  std::ranges::transform(from, sources.begin(), [](const plane& one) { return one.data(); });
  std::ranges::transform(to, targets.begin(), [](plane& one) { return one.data(); });
  run(sources, std::span(targets).first(outputs), threads);
}

}  // namespace topolife::detail
#endif
