// Each public function that takes a communicator forms a team on it.
#include <topolife/mpi.hpp>

#include "checkpoint.hpp"
#include "dealing.hpp"
#include "slab_store.hpp"

namespace topolife {
namespace detail {

world_data spread_states(MPI_Comm ranks, const topology_ptr& topology, const predicate& state) {
  return draw_in_place(std::make_shared<const team>(ranks), topology, state);
}

world_data spread_cells(MPI_Comm ranks, const world_data& whole) {
  return deal_from_leader(std::make_shared<const team>(ranks), whole);
}

}  // namespace detail

std::optional<any_region> mpi::share_of(const any_world& spread) {
  const detail::topology_ptr& slab = detail::slab_store::of(detail::access::data(spread)).plan().slab();
  return slab ? slab->share : std::nullopt;
}

void mpi::save_checkpoint(const std::filesystem::path& file, const document& contents) {
  detail::write_checkpoint(file, contents);
}

document mpi::open_file(MPI_Comm ranks, const std::filesystem::path& file, const notation& overrides,
                        const reading_options& options) {
  return detail::open_spread(std::make_shared<const detail::team>(ranks), file, overrides, options,
                             [&] { return topolife::open_file(file, overrides, options); });
}

}  // namespace topolife
