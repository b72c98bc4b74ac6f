#pragma once

#include "command/running/crew.hpp"
#include "team.hpp"

namespace command {

/// The ranks of an MPI job. A run's world is spread over them.
class rank_crew : public crew {
 public:
  explicit rank_crew(topolife::detail::team_ptr ranks) : ranks_(std::move(ranks)) {}

  std::string program() const override { return "topolife-mpi"; }
  bool is_interactive() const override { return false; }
  unsigned usual_threads() const override { return 1; }

  std::size_t size() const override { return ranks_->size(); }
  std::size_t rank() const override { return ranks_->rank(); }
  std::int64_t greatest(std::int64_t own) const override;
  std::vector<std::string> collect(const std::string& own) const override;
  void by_leader(const std::function<void()>& work) const override;

  int run(const request& wanted) const override;
  topolife::document open(const request& wanted) const override;
  void with_whole(const topolife::document& now,
                  const std::function<void(const topolife::document&)>& use) const override;
  bool saves_together(const request& wanted) const override;
  void save_together(const request& wanted, const topolife::document& now) const override;

 private:
  topolife::detail::team_ptr ranks_;
};

}  // namespace command
