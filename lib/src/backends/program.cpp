#include "backends/program.hpp"

#include "base/arithmetic.hpp"
#include "base/threads/parallel.hpp"

#include <cassert>

namespace topolife::detail {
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

template <class Word, class Planes>
  requires std::same_as<std::remove_const_t<Planes>, planes>
std::array<Word*, planes_for(max_states)> starts_of(Planes& bits) {
  std::array<Word*, planes_for(max_states)> starts{};
  std::ranges::transform(bits, starts.begin(), [](auto& one) { return one.data(); });
  return starts;
}

compiled_circuit compile(const netlist& circuit) {
  std::optional<compiled_circuit> code = compile_to_machine_code(circuit);
  return code ? *std::move(code) : compile_for_interpreter(circuit);
}

}  // namespace

program::program(netlist circuit) : numbers_(circuit), words_(circuit.words), code_(compile(circuit)) {
  extras_ = std::move(circuit.extras);
  for (const extra_plane& extra : extras_) {
    if (const auto* const wanted = std::get_if<side_input>(&extra)) side_inputs_.push_back(*wanted);
  }
}

bool program::is_compact() const { return code_.plan.scratch_words() + code_.extra_words <= kept_words; }

std::size_t program::cost() const {
  constexpr std::size_t work_of_life = 16;
  return std::max<std::size_t>(1, code_.plan.work / work_of_life);
}

void program::run_words(plane_list from, std::span<word* const> to, plane_list sides, std::size_t first,
                        std::size_t end) const {
  assert(first % vector_words == 0 && end % vector_words == 0 && end <= words_ && sides.size() == side_inputs_.size());
  const buffer_plan& plan = code_.plan;
  std::optional<plane> large;
  word* const workspace = is_compact()
                              ? kept_workspace()
                              : large.emplace(plane::to_overwrite(plan.scratch_words() + code_.extra_words, 0)).data();
  static thread_local std::vector<word*> buffers;
  buffers.resize(numbers_.first_scratch + plan.scratch);
  for (std::size_t k = 0; k < plan.scratch; ++k)
    buffers[numbers_.first_scratch + k] = workspace + plan.scratch_start(k);
  for (std::size_t start = first; start < end; start += plan.chunk) {
    // Nothing writes to an input or an extra plane.
    word** buffer = buffers.data();
    for (const word* input : from.first(numbers_.inputs)) *buffer++ = const_cast<word*>(input) + start;
    for (word* output : to.first(numbers_.first_extra - numbers_.inputs)) *buffer++ = output + start;
    for (const word* const* side = sides.data(); const extra_plane& extra : extras_) {
      const plane* const constant = std::get_if<plane>(&extra);
      *buffer++ = const_cast<word*>(constant != nullptr ? constant->data() : *side++) + start;
    }
    code_.run_chunk(buffers.data(), workspace,
                    {static_cast<std::ptrdiff_t>(start), static_cast<std::ptrdiff_t>(std::min(plan.chunk, end - start)),
                     static_cast<std::ptrdiff_t>(words_ - start)});
  }
}

void program::run(plane_list from, std::span<word* const> to, unsigned threads, plane_list sides) const {
  const std::size_t chunk = code_.plan.chunk;
  if (words_ == chunk) return run_words(from, to, sides, 0, words_);
  share_out(ceil_div(words_, chunk), chunk * cost(), threads, [&](std::size_t first, std::size_t end) {
    run_words(from, to, sides, first * chunk, std::min(words_, end * chunk));
  });
}

void program::run(const planes& from, planes& to, unsigned threads, plane_list sides) const {
  run(starts_of<const word>(from), starts_of<word>(to), threads, sides);
}

void program::run_range(const planes& from, planes& to, std::size_t first, std::size_t end, plane_list sides) const {
  run_words(starts_of<const word>(from), starts_of<word>(to), sides, first, end);
}

}  // namespace topolife::detail
