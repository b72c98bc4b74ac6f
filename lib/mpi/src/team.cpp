#include "team.hpp"

#include "base/text/message.hpp"

#include <algorithm>

namespace topolife::detail {
namespace {

/// MPI counts in an `int`, and a reduction makes a copy, so long arrays go in parts.
constexpr std::size_t longest_message = 1 << 24;

template <class Byte, std::invocable<Byte*, int> Visitor>
  requires std::same_as<std::remove_const_t<Byte>, std::byte>
void for_each_part(std::span<Byte> bytes, const Visitor& visit) {
  for (std::size_t done = 0; done < bytes.size(); done += longest_message)
    visit(&bytes[done], static_cast<int>(std::min(longest_message, bytes.size() - done)));
}

/// Marks an error that every rank is throwing, and that none need therefore be told of.
struct known_to_all {};

template <std::derived_from<error> Error>
struct shared_error : Error, known_to_all {
  using Error::Error;
};

[[noreturn]] void throw_on_all(const std::string& message, bool is_limit) {
  if (is_limit) throw shared_error<limit_error>(message);
  throw shared_error<error>(message);
}

bool is_mpi_running() {
  int has_begun = 0;
  int has_ended = 0;
  MPI_Initialized(&has_begun);
  MPI_Finalized(&has_ended);
  return has_begun != 0 && has_ended == 0;
}

}  // namespace

team::team(MPI_Comm ranks) {
  if (!is_mpi_running()) fail("a world can be spread only between MPI_Init and MPI_Finalize");
  MPI_Comm_dup(ranks, &communicator_);
  MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_rank(communicator_, &rank_);
  MPI_Comm_size(communicator_, &size_);
}

team::~team() {
  if (is_mpi_running()) MPI_Comm_free(&communicator_);
}

team::minutes team::meet(std::string_view topic, const figures& own, const std::optional<failure>& problem) const {
  if (!is_mpi_running()) fail("a spread world cannot be used after MPI_Finalize");
  // The greatest of a number's negatives gives its least.
  const auto code = static_cast<std::int64_t>(std::hash<std::string_view>{}(topic) >> 1);
  const std::int64_t alarm = problem ? (2 * (size_ - rank_)) + (problem->is_limit ? 1 : 0) : 0;
  std::array all{own[0], own[1], own[2], code, -code, alarm};
  MPI_Allreduce(MPI_IN_PLACE, all.data(), static_cast<int>(all.size()), MPI_INT64_T, MPI_MAX, communicator_);

  const auto [first, second, third, highest_code, lowest_code_negated, loudest_alarm] = all;
  minutes agreed{{first, second, third}, highest_code == -lowest_code_negated};
  if (loudest_alarm == 0) return agreed;
  agreed.problem = {problem ? problem->message : "", loudest_alarm % 2 != 0};
  broadcast(agreed.problem->message, size_ - static_cast<int>(loudest_alarm / 2));
  return agreed;
}

team::figures team::confer(std::string_view topic, const figures& own) const {
  const minutes agreed = meet(topic, own, std::nullopt);
  if (agreed.problem) throw_on_all(agreed.problem->message, agreed.problem->is_limit);
  if (!agreed.is_one_topic) {
    throw_on_all(concat("rank ", rank_, " is ", topic,
                        " and another is not, but every rank must make the same calls on a spread world"),
                 false);
  }
  return agreed.greatest;
}

void team::together(std::string_view topic, const std::function<void()>& work) const {
  std::optional<failure> problem;
  try {
    work();
  } catch (const known_to_all&) {
    throw;
  } catch (const limit_error& own) {
    problem = {own.what(), true};
  } catch (const std::bad_alloc&) {
    problem = {"the system ran out of memory", true};
  } catch (const std::exception& own) {
    problem = {own.what()};
  }
  if (problem) {
    const failure first = *meet(topic, {}, problem).problem;
    throw_on_all(first.message, first.is_limit);
  }
  confer(topic);
}

std::optional<std::string> team::disband(const std::optional<std::string>& problem) const {
  std::optional<std::string> first;
  for (bool are_all_here = false; !are_all_here;) {
    const minutes agreed = meet("ending", {}, problem ? std::optional(failure{*problem}) : std::nullopt);
    if (agreed.problem && !first) first = agreed.problem->message;
    are_all_here = agreed.is_one_topic;
  }
  return first;
}

void team::broadcast(std::string& text, int sender) const {
  std::uint64_t length = text.size();
  MPI_Bcast(&length, 1, MPI_UINT64_T, sender, communicator_);
  text.resize(length);
  for_each_part(std::as_writable_bytes(std::span(text)),
                [&](std::byte* part, int bytes) { MPI_Bcast(part, bytes, MPI_BYTE, sender, communicator_); });
}

std::string team::from_leader(std::string text) const {
  confer("waiting to hear from rank 0");
  broadcast(text, 0);
  return text;
}

void team::combine_bytes(std::span<std::byte> values, std::size_t size, MPI_Datatype type, MPI_Op operation) const {
  confer(concat("pooling ", values.size() / size, " values of ", size, " bytes"));
  for_each_part(values, [&](std::byte* part, int bytes) {
    MPI_Allreduce(MPI_IN_PLACE, part, bytes / static_cast<int>(size), type, operation, communicator_);
  });
}

void team::swap_bytes(std::span<const std::span<const std::byte>> outgoing,
                      const std::function<std::span<std::byte>(std::size_t, std::size_t)>& make_room) const {
  std::vector<std::uint64_t> lengths(size());
  std::ranges::transform(outgoing, lengths.begin(), std::ranges::size);
  confer("sending lists");
  MPI_Alltoall(MPI_IN_PLACE, 1, MPI_UINT64_T, lengths.data(), 1, MPI_UINT64_T, communicator_);

  std::vector<std::span<std::byte>> incoming;
  together("receiving lists", [&] {
    for (const std::uint64_t length : lengths) incoming.push_back(make_room(incoming.size(), length));
  });
  transfers post(*this);
  for (std::size_t other = 0; other < size(); ++other) {
    post.receive(other, incoming[other]);
    post.send(other, outgoing[other]);
  }
  post.wait();
}

void transfers::send(std::size_t receiver, std::span<const std::byte> bytes) {
  for_each_part(bytes, [&](const std::byte* part, int length) {
    MPI_Isend(part, length, MPI_BYTE, static_cast<int>(receiver), 0, communicator_, &requests_.emplace_back());
  });
}

void transfers::receive(std::size_t sender, std::span<std::byte> bytes) {
  for_each_part(bytes, [&](std::byte* part, int length) {
    MPI_Irecv(part, length, MPI_BYTE, static_cast<int>(sender), 0, communicator_, &requests_.emplace_back());
  });
}

void transfers::wait() {
  MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
  requests_.clear();
}

}  // namespace topolife::detail
