#include "command/running/rounds.hpp"

#include <topolife/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>

namespace command {
namespace {

struct batch_outcome {
  batch_report report;
  std::string printed;
  std::optional<std::string> problem;
};

/// The leader's batch is the first of its round, so it prints as it goes.
batch_outcome do_batch(const crew& processes, const rounds_of_work& job, std::uint64_t first, std::uint64_t end) {
  batch_outcome done;
  const line_sink hold = [&done](std::string_view lines) { done.printed += lines; };
  try {
    if (first < end) done.report = job.work(first, end, processes.leads() ? job.print : hold);
  } catch (const std::bad_alloc&) {
    done.problem = "the system ran out of memory";
  } catch (const std::exception& problem) {
    done.problem = problem.what();
  }
  return done;
}

/// CBOR carries any bytes, as JSON would not.
std::string packed(const batch_outcome& done) {
  std::string bytes;
  nlohmann::json::to_cbor({done.report.was_cut_short, done.report.summary, done.printed, done.problem.has_value(),
                           done.problem.value_or("")},
                          bytes);
  return bytes;
}

batch_outcome unpacked(const std::string& bytes) {
  const nlohmann::json parts = nlohmann::json::from_cbor(bytes);
  return {{parts[0], parts[1]}, parts[2], parts[3] ? std::optional(parts[4].get<std::string>()) : std::nullopt};
}

void take_in_order(const rounds_of_work& job, const std::vector<std::string>& batches) {
  for (const std::string& bytes : batches) {
    const batch_outcome done = unpacked(bytes);
    if (!done.printed.empty()) job.print(done.printed);
    if (done.problem) throw topolife::error(*done.problem);
    if (!done.report.summary.empty()) job.take(done.report.summary);
    if (done.report.was_cut_short) return;
  }
}

}  // namespace

void work_in_rounds(const crew& processes, const rounds_of_work& job) {
  using clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds long_enough(2);
  std::uint64_t longest = job.first_batch;
  for (std::uint64_t done = 0; done < job.items;) {
    const std::uint64_t left = job.items - done;
    const std::uint64_t batch = std::min(longest, ((left - 1) / processes.size()) + 1);
    const auto start_of = [&](std::uint64_t rank) { return done + (rank <= left / batch ? rank * batch : left); };

    const clock::time_point began = clock::now();
    const batch_outcome own = do_batch(processes, job, start_of(processes.rank()), start_of(processes.rank() + 1));
    const std::vector<std::string> batches = processes.collect(packed(own));
    processes.by_leader([&] { take_in_order(job, batches); });
    if (processes.any(own.report.was_cut_short)) return;
    if (!processes.any(clock::now() - began >= long_enough)) longest = 2 * batch;
    done = start_of(processes.size());
  }
}

}  // namespace command
