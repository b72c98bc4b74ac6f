// From gates to instructions. A backward pass finds which gates matter and how far beyond a chunk each is read; a
// forward pass hands out scratch buffers, and takes each back after its last reader.
#include "circuit/circuit.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <limits>
#include <optional>

namespace topolife::detail {
namespace {

constexpr auto vector_size = static_cast<std::ptrdiff_t>(vector_words);

bool is_adder(operation what) { return what == operation::half_add || what == operation::full_add; }

/// What later gates want of one gate.
struct demand {
  bool is_needed = false;
  std::ptrdiff_t before = std::numeric_limits<int>::min();
  std::ptrdiff_t after = std::numeric_limits<int>::min();
  std::size_t last_reader = 0;
  std::optional<std::size_t> buffer;
};

class scheduler {
 public:
  scheduler(std::vector<gate> gates, program shape) : gates_(std::move(gates)), code_(std::move(shape)) {}

  program run(std::span<const wire> outputs) && {
    place_outputs(outputs);
    for (std::size_t index = gates_.size(); index-- > 0;) pass_demand_back(index);
    for (std::size_t index = 0; index < gates_.size(); ++index) emit(index);
    constexpr std::size_t work_an_instruction = 4;
    for (const instruction& step : code_.instructions) code_.add_work(work_an_instruction, step.before + step.after);
    code_.size_chunks(buffers_, margin_);
    return std::move(code_);
  }

 private:
  /// A gate writes straight into an output plane if nothing else reads it; otherwise it is copied there.
  void place_outputs(std::span<const wire> outputs) {
    std::vector<int> readers(gates_.size());
    for (const gate& one : gates_) {
      for (std::size_t k = 0; k < operands_of(one.what); ++k) ++readers[one.in[k].gate];
    }
    for (const wire& output : outputs) ++readers[output.gate];

    demands_.resize(gates_.size() + outputs.size());
    for (std::size_t k = 0; k < outputs.size(); ++k) {
      std::size_t source = outputs[k].gate;
      const operation what = gates_[source].what;
      if (readers[source] > 1 || outputs[k].offset != 0 || what == operation::input || what == operation::carry) {
        source = gates_.size();
        gates_.push_back({operation::either, {outputs[k], outputs[k]}});
      }
      demands_[source] = {.is_needed = true, .before = 0, .after = 0, .buffer = code_.inputs + k};
    }
  }

  void pass_demand_back(std::size_t index) {
    demand& wanted = demands_[index];
    if (!wanted.is_needed) return;
    const auto whole = static_cast<std::ptrdiff_t>(code_.words);
    wanted.before = std::min(whole, -floor_div(-wanted.before, vector_size) * vector_size);
    wanted.after = std::min(whole, -floor_div(-wanted.after, vector_size) * vector_size);

    const gate& reader = gates_[index];
    for (std::size_t k = 0; k < operands_of(reader.what); ++k) {
      demand& source = demands_[reader.in[k].gate];
      source.is_needed = true;
      source.last_reader = std::max(source.last_reader, index);
      const std::ptrdiff_t offset = reader.in[k].offset;
      source.before = std::max(source.before, wanted.before - offset);
      source.after = std::max(source.after, wanted.after + offset + (reader.what == operation::slide ? 1 : 0));
      if (gates_[reader.in[k].gate].what != operation::input) widen_scratch(std::max(source.before, source.after));
    }
  }

  void widen_scratch(std::ptrdiff_t margin) {
    const auto words = static_cast<std::size_t>(round_up(std::max<std::ptrdiff_t>(margin, 0), vector_size));
    margin_ = std::max(margin_, words);
  }

  std::size_t buffer_for(std::size_t index) {
    std::optional<std::size_t>& buffer = demands_[index].buffer;
    if (buffer) return *buffer;
    if (free_.empty()) free_.push_back(code_.first_scratch() + buffers_++);
    buffer = free_.back();
    free_.pop_back();
    return *buffer;
  }

  /// Frees a gate's buffer if no gate after `reader` wants it.
  void release(std::size_t index, std::size_t reader) {
    demand& held = demands_[index];
    if (held.last_reader > reader || !held.buffer || *held.buffer < code_.first_scratch()) return;
    free_.push_back(*held.buffer);
    held.buffer.reset();
  }

  void emit(std::size_t index) {
    const gate& one = gates_[index];
    demand& wanted = demands_[index];
    if (!wanted.is_needed || one.what == operation::carry) return;
    if (one.what == operation::input) {
      wanted.buffer = code_.buffer_of_input(one.parameter);
      return;
    }

    // An adder's carry is the gate after it.
    const std::size_t second = is_adder(one.what) ? index + 1 : index;
    instruction step{
        one.what,    static_cast<int>(one.parameter), {}, {buffer_for(index), buffer_for(second)}, wanted.before,
        wanted.after};
    step.in.fill({step.out[0], 0});
    for (std::size_t k = 0; k < operands_of(one.what); ++k) step.in[k] = {buffer_for(one.in[k].gate), one.in[k].offset};
    code_.instructions.push_back(step);

    for (std::size_t k = 0; k < operands_of(one.what); ++k) release(one.in[k].gate, index);
    release(index, second);
    release(second, second);
  }

  std::vector<gate> gates_;
  program code_;
  std::vector<demand> demands_;
  std::vector<std::size_t> free_;
  std::size_t buffers_ = 0;
  std::size_t margin_ = 0;
};

}  // namespace

program schedule(std::vector<gate> gates, std::span<const wire> outputs, program shape) {
  return scheduler(std::move(gates), std::move(shape)).run(outputs);
}

}  // namespace topolife::detail
