#pragma once

#include <mpi.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace topolife::detail {

template <class T>
concept sendable = std::is_trivially_copyable_v<T>;

/// The ranks of a communicator, and the rule that keeps them from hanging: before any message, they *confer*. A rank
/// that has failed goes to the conference too, and so the others learn of it wherever they have got to, and throw.
///
/// Each conference has a topic, which says what its ranks are doing. If they are not doing the same, all throw.
class team {
 public:
  using figures = std::array<std::int64_t, 3>;

  /// It talks on a copy of the communicator, where no one else's messages are.
  explicit team(MPI_Comm ranks);
  team(const team&) = delete;
  team& operator=(const team&) = delete;
  ~team();

  MPI_Comm communicator() const { return communicator_; }
  std::size_t rank() const { return static_cast<std::size_t>(rank_); }
  std::size_t size() const { return static_cast<std::size_t>(size_); }
  bool leads() const { return rank_ == 0; }

  /// Gives the greatest of each figure.
  figures confer(std::string_view topic, const figures& own = {}) const;

  /// What `work` throws on any rank is thrown on all, as an `error` or a `limit_error`. It may itself confer.
  void together(std::string_view topic, const std::function<void()>& work) const;

  /// The same for work that gives a value. Each rank gets its own.
  template <std::invocable Work>
  auto result_of(std::string_view topic, const Work& work) const {
    std::optional<std::invoke_result_t<const Work&>> result;
    together(topic, [&] { result.emplace(work()); });
    return *std::move(result);
  }

  /// Each value becomes the sum, or the greatest, of those at its place on all ranks.
  void add_up(std::span<std::int64_t> values) const { combine(values, MPI_INT64_T, MPI_SUM); }
  void add_up(std::span<double> values) const { combine(values, MPI_DOUBLE, MPI_SUM); }
  void take_greatest(std::span<std::int64_t> values) const { combine(values, MPI_INT64_T, MPI_MAX); }
  void take_greatest(std::span<std::uint8_t> values) const { combine(values, MPI_UINT8_T, MPI_MAX); }

  std::string from_leader(std::string text) const;

  /// Sends each rank its list, and gives the list that each sent here.
  template <sendable Item>
  std::vector<std::vector<Item>> swap_lists(const std::vector<std::vector<Item>>& outgoing) const {
    std::vector<std::span<const std::byte>> sent;
    sent.reserve(size());
    for (const std::vector<Item>& list : outgoing) sent.push_back(std::as_bytes(std::span(list)));
    std::vector<std::vector<Item>> incoming(size());
    swap_bytes(sent, [&incoming](std::size_t sender, std::size_t bytes) {
      incoming[sender].resize(bytes / sizeof(Item));
      return std::as_writable_bytes(std::span(incoming[sender]));
    });
    return incoming;
  }

  /// The last conference, which waits for every rank. Gives the first problem that any had.
  std::optional<std::string> disband(const std::optional<std::string>& problem) const;

 private:
  struct failure {
    std::string message;
    bool is_limit = false;
  };

  struct minutes {
    figures greatest;
    bool is_one_topic;
    /// That of the lowest rank which had one.
    std::optional<failure> problem{};
  };

  minutes meet(std::string_view topic, const figures& own, const std::optional<failure>& problem) const;
  void broadcast(std::string& text, int sender) const;
  void combine_bytes(std::span<std::byte> values, std::size_t size, MPI_Datatype type, MPI_Op operation) const;
  void swap_bytes(std::span<const std::span<const std::byte>> outgoing,
                  const std::function<std::span<std::byte>(std::size_t sender, std::size_t bytes)>& make_room) const;

  template <sendable Value>
  void combine(std::span<Value> values, MPI_Datatype type, MPI_Op operation) const {
    combine_bytes(std::as_writable_bytes(values), sizeof(Value), type, operation);
  }

  MPI_Comm communicator_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
};

using team_ptr = std::shared_ptr<const team>;

/// Messages between pairs of ranks, all under way at once. The ranks must have just conferred.
class transfers {
 public:
  explicit transfers(const team& ranks) : communicator_(ranks.communicator()) {}

  void send(std::size_t receiver, std::span<const std::byte> bytes);
  void receive(std::size_t sender, std::span<std::byte> bytes);
  void wait();

 private:
  MPI_Comm communicator_;
  std::vector<MPI_Request> requests_;
};

}  // namespace topolife::detail
