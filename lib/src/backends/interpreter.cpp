// The back end for any processor. Each instruction is a vectorised loop over some hundreds of words, so the cost of
// interpreting is lost in the work.
#include "backends/back_end.hpp"
#include "backends/schedule.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/interpreter.cpp"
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

void interpret(const schedule& code, word* const* buffers, const chunk_range& chunk) {
  const overhang* range = code.plan.overhangs.data();
  for (const instruction& step : code.instructions) {
    const std::ptrdiff_t first = chunk.first(*range);
    const std::ptrdiff_t end = chunk.end(*range++);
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

HWY_EXPORT(interpret);
compiled_circuit compile_for_interpreter(const netlist& circuit) {
  schedule code = schedule_gates(circuit);
  compiled_circuit result{code.plan};
  result.run_chunk = [code = std::move(code)](word* const* buffers, word* /*workspace*/, const chunk_range& chunk) {
    HWY_DYNAMIC_DISPATCH(interpret)(code, buffers, chunk);
  };
  return result;
}

}  // namespace topolife::detail
#endif
