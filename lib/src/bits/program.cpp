// The machine that runs a circuit: an interpreter whose every instruction is a vectorised loop over some hundreds of
// words, so that the cost of interpreting is lost in the work.
#include "bits/program.hpp"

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

void program::run(std::span<const word* const> from, std::span<word* const> to) const {
  // An odd number of vectors apart, so that scratch buffers do not compete for the same cache sets.
  const std::size_t pitch = (chunk + (2 * scratch_margin)) | vector_words;
  plane workspace = plane::to_overwrite(scratch * pitch, 0);

  // No instruction writes to an input or a constant.
  std::vector<word*> buffers;
  buffers.reserve(inputs + outputs + constants.size() + scratch);
  for (const word* input : from.first(inputs)) buffers.push_back(const_cast<word*>(input));
  buffers.insert(buffers.end(), to.begin(), to.end());
  for (const plane& constant : constants) buffers.push_back(const_cast<word*>(constant.data()));
  const std::size_t whole_planes = buffers.size();
  for (std::size_t k = 0; k < scratch; ++k) buffers.push_back(workspace.data() + (k * pitch) + scratch_margin);

  for (std::size_t start = 0; start < words; start += chunk) {
    if (start != 0) std::for_each_n(buffers.begin(), whole_planes, [this](word*& buffer) { buffer += chunk; });
    HWY_DYNAMIC_DISPATCH(run_chunk)
    (*this, buffers.data(), static_cast<std::ptrdiff_t>(start), static_cast<std::ptrdiff_t>(words - start));
  }
}

void program::run(const planes& from, planes& to) const {
  std::array<const word*, planes_for(max_states)> sources{};
  std::array<word*, planes_for(max_states)> targets{};
  std::ranges::transform(from, sources.begin(), [](const plane& one) { return one.data(); });
  std::ranges::transform(to, targets.begin(), [](plane& one) { return one.data(); });
  run(sources, std::span(targets).first(outputs));
}

}  // namespace topolife::detail
#endif
