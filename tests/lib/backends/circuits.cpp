// Scheduling, fusion, the plan of buffers and register spilling, on circuits that no rule would make.
#include "support/checks.hpp"

#include "backends/fusion.hpp"
#include "backends/program.hpp"
#include "backends/schedule.hpp"
#include "backends/shrinking.hpp"
#include "bits/kernels.hpp"
#include "circuit/circuit.hpp"

#include <hwy/targets.h>

#include <cstdlib>
#include <random>

namespace {

using detail::circuit, detail::netlist, detail::operation, detail::wire, detail::word;

constexpr std::size_t plane_words = 2048;

/// No output reads further than this many words from its own.
constexpr std::size_t furthest_read = 256;

/// With `is_wide`, every gate is read again at the end, so that more values are alive than there are registers.
netlist random_circuit(unsigned seed, bool is_wide) {
  std::mt19937 random(seed);
  circuit gates(plane_words, 3);
  std::vector<wire> wires = gates.inputs();
  const auto any = [&] { return wires[random() % wires.size()]; };
  for (int count = 0, moves = 0; count < 120; ++count) {
    const std::array in{any(), any(), any()};
    switch (random() % 8) {
      case 0: wires.push_back(gates.negate(in[0])); break;
      case 1: wires.push_back(gates.both(in[0], in[1])); break;
      case 2: wires.push_back(gates.either(in[0], in[1])); break;
      case 3: wires.push_back(gates.unless(in[0], in[1])); break;
      case 4: wires.push_back(gates.select(in[0], in[1], in[2])); break;
      case 5:
        wires.push_back(moves++ < 8 && !is_wide ? gates.moved(in[0], (static_cast<std::int64_t>(random() % 61) - 30) *
                                                                         (random() % 2 == 0 ? 64 : 37))
                                                : in[0]);
        break;
      default: {
        const auto [ones, twos] = gates.add(in[0], in[1], random() % 2 == 0 ? in[2] : detail::low);
        wires.insert(wires.end(), {ones, twos});
      }
    }
  }
  wire all = wires.back();
  for (auto one = wires.rbegin(); is_wide && one != wires.rend(); ++one)
    all = gates.select(all, gates.differ(all, *one), *one);
  return std::move(gates).finish({all, any(), wires[wires.size() - 2]});
}

/// The definition: each gate over the whole plane, in turn.
std::vector<std::vector<word>> evaluate(const netlist& gates, const detail::planes& inputs) {
  std::vector<std::vector<word>> values;
  const auto read = [&values](wire from, std::size_t index) {
    return values[from.gate][(index + static_cast<std::size_t>(from.offset)) % plane_words];
  };
  for (const detail::gate& one : gates.gates) {
    std::vector<word> value(plane_words);
    const detail::gate& source = one.what == operation::carry ? gates.gates[one.in[0].gate] : one;
    for (std::size_t i = 0; i < plane_words; ++i) {
      std::array<word, 3> in{};
      std::ranges::transform(source.operands(), in.begin(), [&](wire from) { return read(from, i); });
      const auto [a, b, c] = in;
      switch (one.what) {
        case operation::input: value[i] = inputs[one.parameter].data()[i]; break;
        case operation::fill: value[i] = one.parameter != 0 ? ~word{0} : 0; break;
        case operation::slide: value[i] = a >> one.parameter | read(one.in[0], i + 1) << (64 - one.parameter); break;
        case operation::carry: value[i] = (a & b) | (b & c) | (a & c); break;
        case operation::negate: value[i] = ~a; break;
        case operation::both: value[i] = a & b; break;
        case operation::either: value[i] = a | b; break;
        case operation::unless: value[i] = a & ~b; break;
        case operation::select: value[i] = (a & b) | (~a & c); break;
        default: value[i] = a ^ b ^ c;
      }
    }
    values.push_back(value);
  }
  std::vector<std::vector<word>> outputs;
  for (const wire& output : gates.outputs) {
    outputs.emplace_back();
    for (std::size_t i = furthest_read; i < plane_words - furthest_read; ++i) outputs.back().push_back(read(output, i));
  }
  return outputs;
}

}  // namespace

TEST_CASE("each back end computes what the gates say, on each instruction set") {
  std::mt19937_64 random(1);
  detail::planes inputs;
  detail::planes outputs;
  while (inputs.size() < 3) {
    std::generate_n(inputs.emplace_back(detail::plane::zeroed(plane_words, furthest_read)).data(), plane_words,
                    std::ref(random));
    outputs.push_back(detail::plane::zeroed(plane_words, 0));
  }
  for (unsigned seed = 0; seed < 24; ++seed) {
    const std::vector<std::vector<word>> wanted = evaluate(random_circuit(seed, seed % 4 == 0), inputs);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      CAPTURE(seed);
      CAPTURE(std::string(hwy::TargetName(target)));
      hwy::SetSupportedTargetsForTest(target);
      detail::program(random_circuit(seed, seed % 4 == 0)).run(inputs, outputs, 1);
      hwy::SetSupportedTargetsForTest(0);
      for (std::size_t k = 0; k < outputs.size(); ++k)
        CHECK(std::equal(wanted[k].begin(), wanted[k].end(), outputs[k].data() + furthest_read));
    }
  }
}

namespace {

bool should_have_machine_code() {
#ifdef TOPOLIFE_USE_XBYAK
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

}  // namespace

TEST_CASE("machine code spills when it runs out of registers, and only then") {
  circuit gates(plane_words, 2);
  const wire both = gates.both(gates.inputs()[0], gates.inputs()[1]);
  const std::optional<detail::compiled_circuit> narrow =
      detail::compile_to_machine_code(std::move(gates).finish({both}));
  const std::optional<detail::compiled_circuit> wide = detail::compile_to_machine_code(random_circuit(0, true));
  REQUIRE(narrow.has_value() == should_have_machine_code());
  REQUIRE(wide.has_value() == should_have_machine_code());
  if (!narrow) {
    MESSAGE("this build or processor has no machine code");
    const bool may_skip = std::getenv("TOPOLIFE_NO_SKIPS") == nullptr;
    CHECK(may_skip);
    return;
  }
  CHECK(narrow->extra_words == 0);
  CHECK(wide->extra_words > 0);
}

TEST_CASE("gates share a loop unless one looks sideways at another") {
  circuit gates(plane_words, 3);
  const std::vector<wire> in = gates.inputs();
  const wire mixed = gates.differ(gates.both(in[0], in[1]), in[2]);
  wire spread = mixed;
  for (const long words : {1, 3, 5, 7, 9}) spread = gates.either(spread, gates.moved(mixed, words * 64));
  const netlist two_stages = std::move(gates).finish({spread});
  const auto logic_in = [](const detail::fused_loop& loop) {
    const auto store = std::ranges::find(loop, detail::vector_step::kind::store, &detail::vector_step::what);
    return loop[store->in[0]];
  };
  const detail::fused_circuit fused = detail::fuse(two_stages, true);
  REQUIRE(fused.loops.size() == 2);
  CHECK(logic_in(fused.loops[0]).in.size() == 3);
  CHECK(logic_in(detail::fuse(two_stages, false).loops[0]).in.size() == 2);
  CHECK(fused.plan.scratch == 1);
  CHECK(fused.plan.overhangs[0].before == 0);
  CHECK(fused.plan.overhangs[0].after == 16);
  CHECK(fused.plan.margin == 16);
}

TEST_CASE("a schedule leaves out unused gates, and uses a buffer again once it has been read") {
  circuit gates(plane_words, 2);
  const std::vector<wire> in = gates.inputs();
  gates.both(in[0], in[1]);
  wire chain = in[0];
  for (int link = 0; link < 50; ++link) chain = gates.differ(gates.moved(chain, -8L * 64), in[1]);
  const detail::schedule code = detail::schedule_gates(std::move(gates).finish({chain}));
  CHECK(code.instructions.size() == 50);
  CHECK(code.plan.scratch == 2);
  CHECK(code.plan.overhangs.front().before == 49 * 8);
  CHECK(code.plan.overhangs.front().after == -49 * 8);
  CHECK(code.instructions.back().out[0] == 2);
}

TEST_CASE("a cheap value is made again where it is read, rather than stored") {
  circuit gates(plane_words, 2);
  const wire both = gates.both(gates.inputs()[0], gates.inputs()[1]);
  const wire spread = gates.either(both, gates.moved(both, 9L * 64));
  const detail::fused_circuit fused = detail::fuse(std::move(gates).finish({spread}), false);
  CHECK(fused.loops.size() == 1);
  CHECK(fused.plan.scratch == 0);
}

TEST_CASE("a shrunk loop is shorter, and stores the same bits for every input") {
  using kind = detail::vector_step::kind;
  const auto stored_for = [](const detail::fused_loop& body, unsigned input) {
    std::vector<bool> values;
    std::map<std::size_t, bool> stored;
    for (const detail::vector_step& step : body) {
      const auto operand = [&](std::size_t k) { return k < step.in.size() && values[step.in[k]] ? 4 >> k : 0; };
      if (step.what == kind::store) stored[step.place.buffer] = operand(0) != 0;
      values.push_back(
          ((step.what == kind::load ? input >> step.place.buffer : step.parameter >> (operand(0) + operand(1))) & 1) !=
          0);
    }
    return stored;
  };
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    detail::body_builder builder(false);
    std::vector<std::size_t> made;
    while (made.size() < 8) made.push_back(builder.load({made.size()}));
    const auto recent = [&] { return made[made.size() - 1 - (random() % 8)]; };
    while (made.size() < 28) {
      made.push_back(builder.apply(random() % 2 == 0 ? operation::select : operation::full_add, 0,
                                   {recent(), recent(), recent()}));
      if (random() % 8 == 0) made.push_back(builder.apply(operation::negate, 0, {recent()}));
    }
    for (const std::size_t buffer : {8U, 9U, 10U}) builder.store(recent(), buffer);
    const detail::fused_loop body = std::move(builder).finish();
    const detail::fused_loop shorter = detail::shrunk(body, 200);
    CHECK(shorter.size() < body.size());
    for (unsigned input = 0; input < 256; ++input) REQUIRE(stored_for(shorter, input) == stored_for(body, input));
  }
}
