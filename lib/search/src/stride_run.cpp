#include "stride_run.hpp"

#include <topolife/questions.hpp>

#include "habitat.hpp"

namespace topolife::detail {
namespace {

class plain_run final : public stride_run {
 public:
  explicit plain_run(const habitat& home) : home_(home), world_(home.topology()) {}

  void restart(const cell_list& cells, std::int64_t generation) override { world_ = home_.world_of(cells, generation); }

  std::int64_t advance(std::int64_t steps, const search::settling_limits& limits) override {
    const std::int64_t before = world_.generation();
    world_ = home_.advance(world_, steps, limits);
    return world_.generation() - before;
  }

  std::int64_t population() const override { return topolife::population(world_); }
  cell_list cells() const override { return live_list(world_); }

 private:
  const habitat& home_;
  any_world world_;
};

}  // namespace

std::unique_ptr<stride_run> make_plain_run(const habitat& home) { return std::make_unique<plain_run>(home); }

}  // namespace topolife::detail
