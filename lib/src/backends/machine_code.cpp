// The optional path for x86-64: each fused loop of a circuit becomes AVX2 or AVX-512 code, through Xbyak. Values stay
// in registers; when those run out, the one that is next wanted furthest ahead gives way.
#include "backends/back_end.hpp"

#ifdef TOPOLIFE_USE_XBYAK

#include <hwy/targets.h>
#include <xbyak/xbyak.h>

#include "backends/fusion.hpp"
#include "bits/kernels.hpp"

#include <utility>

#include <algorithm>
#include <optional>

namespace topolife::detail {
namespace {

using native_loop = void (*)(word* const* buffers, word* workspace, std::ptrdiff_t first_byte, std::ptrdiff_t end_byte);

/// Emits a `native_loop`. By the System V convention, its arguments are in rdi, rsi, rdx and rcx.
class loop_emitter {
 public:
  loop_emitter(Xbyak::CodeGenerator& out, const buffer_plan& plan, std::size_t first_scratch,
               std::span<const vector_step> body, bool is_wide)
      : out_(out),
        plan_(plan),
        first_scratch_(first_scratch),
        body_(body),
        is_wide_(is_wide),
        values_(body.size()),
        holders_(is_wide ? 32 : 16) {
    for (std::size_t index = body.size(); index-- > 0;) {
      for (const std::size_t operand : body[index].in) values_[operand].readers.push_back(index);
    }
  }

  /// Gives how many vectors it spills to the end of the workspace.
  std::size_t emit() && {
    Xbyak::Label top;
    out_.L(top);
    for (std::size_t index = 0; index < body_.size(); ++index) {
      if (body_[index].what != vector_step::kind::load) emit_step(index);
    }
    out_.add(out_.rdx, is_wide_ ? 64 : 32);
    out_.cmp(out_.rdx, out_.rcx);
    out_.jl(top, Xbyak::CodeGenerator::T_NEAR);
    out_.vzeroupper();
    out_.ret();
    return spills_;
  }

 private:
  struct value_state {
    std::vector<std::size_t> readers;  // Those still to come, the soonest last.
    std::optional<std::size_t> held_in;
    std::optional<std::size_t> spilt_to;
  };

  Xbyak::Xmm vector(std::size_t number) const {
    return is_wide_ ? Xbyak::Xmm(Xbyak::Operand::ZMM, static_cast<int>(number))
                    : Xbyak::Xmm(Xbyak::Operand::YMM, static_cast<int>(number));
  }

  Xbyak::Address address_of(buffer_place place) {
    const std::size_t offset = static_cast<std::size_t>(place.offset) * sizeof(word);
    if (place.buffer >= first_scratch_) {
      const std::size_t start = plan_.scratch_start(place.buffer - first_scratch_) * sizeof(word);
      return out_.ptr[out_.rsi + out_.rdx + (start + offset)];
    }
    if (std::exchange(buffer_in_rax_, place.buffer) != place.buffer) {
      out_.mov(out_.rax, out_.ptr[out_.rdi + (place.buffer * sizeof(word*))]);
    }
    return out_.ptr[out_.rax + out_.rdx + offset];
  }

  Xbyak::Address spill_address(std::size_t slot) const {
    return out_.ptr[out_.rsi + ((plan_.scratch_words() + (slot * vector_words)) * sizeof(word))];
  }

  /// Values that the present step reads are next wanted soonest, so none of them gives way.
  std::size_t free_register() {
    const auto next_wanted = [this](const std::optional<std::size_t>& held) {
      return held ? values_[*held].readers.back() : body_.size();
    };
    const auto holder = std::ranges::max_element(holders_, {}, next_wanted);
    const auto number = static_cast<std::size_t>(holder - holders_.begin());
    if (const std::optional<std::size_t> evicted = std::exchange(*holder, std::nullopt)) {
      value_state& state = values_[*evicted];
      state.held_in.reset();
      if (body_[*evicted].what != vector_step::kind::load && !state.spilt_to) {
        state.spilt_to = spills_++;
        out_.vmovups(spill_address(*state.spilt_to), vector(number));
      }
    }
    return number;
  }

  void hold(std::size_t index, std::size_t number) {
    values_[index].held_in = number;
    holders_[number] = index;
  }

  std::size_t fetch(std::size_t index) {
    const value_state& state = values_[index];
    if (state.held_in) return *state.held_in;
    const std::size_t number = free_register();
    out_.vmovups(vector(number), state.spilt_to ? spill_address(*state.spilt_to) : address_of(body_[index].place));
    hold(index, number);
    return number;
  }

  /// One operand may come straight from memory, if this is the last that is wanted of it.
  bool try_from_memory(std::size_t index) {
    const vector_step& step = body_[index];
    if (is_wide_ || step.what != vector_step::kind::logic || step.in.size() != 2 || step.in[0] == step.in[1])
      return false;
    const auto is_in_memory = [&](step_number operand) {
      return body_[operand].what == vector_step::kind::load && !values_[operand].held_in &&
             values_[operand].readers.size() == 1;
    };
    const bool commutes = step.parameter != (operand_tables[0] & ~operand_tables[1]);
    const std::size_t loaded = commutes && is_in_memory(step.in[1]) ? 1 : 0;
    if (!is_in_memory(step.in[loaded])) return false;
    const step_number other = step.in[1 - loaded];
    const std::size_t source = fetch(other);
    const std::size_t target = values_[other].readers.size() == 1 ? source : free_register();
    compute_binary(step.parameter, vector(target), address_of(body_[step.in[loaded]].place), vector(source));
    values_[other].readers.pop_back();
    hold(index, target);
    return true;
  }

  void emit_step(std::size_t index) {
    if (try_from_memory(index)) return;
    const vector_step& step = body_[index];
    std::vector<std::size_t> in;
    in.reserve(step.in.size());
    for (const std::size_t operand : step.in) in.push_back(fetch(operand));

    std::optional<std::size_t> target;
    for (std::size_t k = 0; k < in.size(); ++k) {
      if (values_[step.in[k]].readers.front() == index) target = in[k];
    }
    if (step.what == vector_step::kind::store) {
      out_.vmovups(address_of(step.place), vector(in[0]));
    } else {
      if (!target) target = free_register();
      compute(step, *target, in);
    }
    for (std::size_t k = 0; k < in.size(); ++k) {
      std::vector<std::size_t>& readers = values_[step.in[k]].readers;
      readers.pop_back();
      if (readers.empty()) holders_[in[k]].reset();
    }
    if (step.what != vector_step::kind::store) hold(index, *target);
  }

  void compute(const vector_step& step, std::size_t target, const std::vector<std::size_t>& in) {
    const Xbyak::Xmm to = vector(target);
    if (step.what == vector_step::kind::shift_right) return out_.vpsrlq(to, vector(in[0]), step.parameter);
    if (step.what == vector_step::kind::shift_left) return out_.vpsllq(to, vector(in[0]), step.parameter);
    if (is_wide_) return compute_ternary(step.parameter, target, in);
    if (in.empty()) return step.parameter == 0 ? out_.vpxor(to, to, to) : out_.vpcmpeqd(to, to, to);
    compute_binary(step.parameter, to, vector(in[0]), vector(in[1]));
  }

  void compute_binary(std::uint8_t table, const Xbyak::Xmm& to, const Xbyak::Operand& first, const Xbyak::Xmm& second) {
    const auto [a, b, c] = operand_tables;
    if (table == (a & b)) return out_.vpand(to, second, first);
    if (table == (a | b)) return out_.vpor(to, second, first);
    if (table == (a ^ b)) return out_.vpxor(to, second, first);
    out_.vpandn(to, second, first);
  }

  /// The instruction overwrites its first operand, so the table is turned to put the target there.
  void compute_ternary(std::uint8_t table, std::size_t target, std::vector<std::size_t> in) {
    if (!in.empty() && std::ranges::find(in, target) == in.end()) {
      out_.vmovaps(vector(target), vector(std::exchange(in[0], target)));
    }
    std::vector<std::size_t> order{target};
    std::ranges::remove_copy(in, std::back_inserter(order), target);
    std::array<std::uint8_t, 3> operands{};
    for (std::size_t k = 0; k < in.size(); ++k) {
      operands.at(k) = operand_tables.at(static_cast<std::size_t>(std::ranges::find(order, in[k]) - order.begin()));
    }
    order.resize(3, target);
    out_.vpternlogq(vector(target), vector(order[1]), vector(order[2]), compose(table, operands));
  }

  Xbyak::CodeGenerator& out_;
  const buffer_plan& plan_;
  std::size_t first_scratch_;
  std::span<const vector_step> body_;
  bool is_wide_;
  std::vector<value_state> values_;
  std::vector<std::optional<std::size_t>> holders_;
  std::optional<std::size_t> buffer_in_rax_;
  std::size_t spills_ = 0;
};

}  // namespace

std::optional<compiled_circuit> compile_to_machine_code(const netlist& circuit) {
  const bool is_wide = (dispatched_target() & (HWY_AVX2 - 1)) != 0;  // Better targets have lower bits.
  if (!is_wide && dispatched_target() != HWY_AVX2) return std::nullopt;
  const fused_circuit fused = fuse(circuit, is_wide);
  compiled_circuit code{fused.plan};
  try {
    const auto out = std::make_shared<Xbyak::CodeGenerator>(Xbyak::DEFAULT_MAX_CODE_SIZE, Xbyak::AutoGrow);
    std::vector<std::pair<std::size_t, overhang>> loops;  // Where each starts in the code, and its range.
    for (const fused_loop& loop : fused.loops) {
      loops.emplace_back(out->getSize(), fused.plan.overhangs[loops.size()]);
      const std::size_t spills =
          loop_emitter(*out, fused.plan, buffer_numbers(circuit).first_scratch, loop, is_wide).emit();
      code.extra_words = std::max(code.extra_words, vector_words * spills);
    }
    out->readyRE();
    code.run_chunk = [out, loops](word* const* buffers, word* workspace, const chunk_range& chunk) {
      constexpr auto bytes = static_cast<std::ptrdiff_t>(sizeof(word));
      for (const auto& [start, range] : loops) {
        const auto run = reinterpret_cast<native_loop>(out->getCode<std::uint8_t*>() + start);
        if (chunk.first(range) < chunk.end(range))
          run(buffers, workspace, bytes * chunk.first(range), bytes * chunk.end(range));
      }
    };
    return code;
  } catch (const Xbyak::Error&) {
    return std::nullopt;  // An offset is past 32 bits, or the system forbids making code.
  }
}

}  // namespace topolife::detail

#else

std::optional<topolife::detail::compiled_circuit> topolife::detail::compile_to_machine_code(
    const netlist& /*circuit*/) {
  return std::nullopt;
}

#endif
