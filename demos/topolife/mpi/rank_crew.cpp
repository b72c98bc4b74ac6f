#include "mpi/rank_crew.hpp"

#include <topolife/mpi.hpp>

#include "base/text/text.hpp"
#include "checkpoint.hpp"
#include "command/output/output_checks.hpp"
#include "command/output/outputs.hpp"
#include "command/running/start.hpp"
#include "dealing.hpp"
#include "terminal/signals.hpp"

namespace command {
namespace {

using namespace topolife;

document with_world(document contents, const any_world& w) {
  contents.world = w;
  return contents;
}

/// One rank with the whole world in its hands. It spreads that only to read or write a checkpoint.
class lone_rank final : public rank_crew {
 public:
  lone_rank() : rank_crew(std::make_shared<const detail::team>(MPI_COMM_SELF)) {}

  // NOLINTNEXTLINE(bugprone-parent-virtual-call): it has the whole world, so it runs as one process does.
  int run(const request& wanted) const override { return crew::run(wanted); }

  document open(const request& wanted) const override {
    if (!detail::is_checkpoint(detail::team(MPI_COMM_SELF), wanted.file)) return crew().open(wanted);
    const document spread = rank_crew::open(wanted);
    return with_world(spread, *mpi::gather(spread.world));
  }

  void with_whole(const document& now, const std::function<void(const document&)>& use) const override { use(now); }

  void save_together(const request& wanted, const document& now) const override {
    rank_crew::save_together(wanted, with_world(now, mpi::spread(MPI_COMM_SELF, now.world)));
  }
};

}  // namespace

std::int64_t rank_crew::greatest(std::int64_t own) const {
  return ranks_->confer("agreeing what to do next", {own})[0];
}

std::vector<std::string> rank_crew::collect(const std::string& own) const {
  std::vector<std::vector<char>> outgoing(size());
  outgoing.front().assign(own.begin(), own.end());
  std::vector<std::string> texts;
  for (const std::vector<char>& text : ranks_->swap_lists(outgoing)) {
    if (leads()) texts.emplace_back(text.begin(), text.end());
  }
  return texts;
}

void rank_crew::by_leader(const std::function<void()>& work) const {
  // The leader's error is thrown as it is there, since its type decides the exit status.
  std::exception_ptr own;
  const auto attempt = [&] {
    try {
      if (leads()) work();
    } catch (...) {
      own = std::current_exception();
      throw;
    }
  };
  try {
    ranks_->together("waiting for rank 0", attempt);
  } catch (const error&) {
    if (own) std::rethrow_exception(own);
    throw;
  }
}

int rank_crew::run(const request& wanted) const {
  if (wanted.seeds || (!wanted.until_cycle && !wanted.objects)) return crew::run(wanted);
  if (size() > 1) warn({"--until-cycle and --objects need the whole world, so rank 0 runs it alone"});
  if (leads()) return lone_rank().run(wanted);
  terminal::defer_ending_signals();
  return 0;
}

document rank_crew::open(const request& wanted) const {
  if (!wanted.density) {
    const document opened = detail::open_spread(ranks_, wanted.file, wanted.words, wanted.reading,
                                                [&wanted] { return open_pattern(wanted); });
    if (detail::is_checkpoint(*ranks_, wanted.file)) by_leader([&] { protect_pattern(wanted, {opened}); });
    return with_chance(wanted, opened);
  }
  const setting where = parse_setting(wanted.words, wanted.reading);
  const detail::predicate state = detail::erase_predicate<any_cell>(soup(*wanted.density, wanted.seed));
  return {detail::access::face<any_world>(detail::draw_in_place(ranks_, detail::access::data(where.topology), state)),
          with_chance(wanted, where.rule, wanted.seed),
          {},
          where.warnings};
}

void rank_crew::with_whole(const document& now, const std::function<void(const document&)>& use) const {
  const std::optional<any_world> whole = mpi::gather(now.world);
  by_leader([&] { use(with_world(now, *whole)); });
}

bool rank_crew::saves_together(const request& wanted) const {
  const std::string name = detail::lower_case(wanted.output);
  return !wanted.format && !wanted.image && (name.ends_with(".h5") || name.ends_with(".hdf5"));
}

void rank_crew::save_together(const request& wanted, const document& now) const {
  mpi::save_checkpoint(wanted.output, now);
}

}  // namespace command
