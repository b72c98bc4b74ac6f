#pragma once

#include <topolife/io/files.hpp>

#include "command/options/request.hpp"

#include <functional>
#include <string>
#include <vector>

namespace command {

/// The processes that obey one command line. All of them run the same code, and only the first, the leader, is heard.
/// As it stands this is a crew of one; `topolife-mpi` overrides it.
class crew {
 public:
  virtual ~crew() = default;

  virtual std::string program() const { return "topolife"; }
  virtual bool is_interactive() const { return true; }
  /// For each process, where --threads is not given; 0 is all.
  virtual unsigned usual_threads() const { return 0; }

  virtual std::size_t size() const { return 1; }
  virtual std::size_t rank() const { return 0; }
  bool leads() const { return rank() == 0; }

  /// Of all the processes' numbers.
  virtual std::int64_t greatest(std::int64_t own) const { return own; }

  /// Whether it is true of any process. A choice that rests on a clock or a signal is made so.
  bool any(bool own) const { return greatest(own ? 1 : 0) != 0; }

  /// On the leader, each one's text in turn; elsewhere nothing.
  virtual std::vector<std::string> collect(const std::string& own) const { return {own}; }

  /// What it throws is thrown in every process.
  virtual void by_leader(const std::function<void()>& work) const { work(); }

  /// `topolife run` and `topolife play`. Gives the exit status, or throws.
  virtual int run(const request& wanted) const;

  /// The soup or the pattern that a run starts from.
  virtual topolife::document open(const request& wanted) const;

  /// Has the leader call `use`, with the whole world in its hands.
  virtual void with_whole(const topolife::document& now,
                          const std::function<void(const topolife::document&)>& use) const {
    use(now);
  }

  /// Whether -o names a file that all write at once, which `save_together` then does.
  virtual bool saves_together(const request& /*wanted*/) const { return false; }
  virtual void save_together(const request& /*wanted*/, const topolife::document& /*now*/) const {}
};

}  // namespace command
