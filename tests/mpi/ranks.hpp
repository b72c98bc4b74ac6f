#pragma once

#include <topolife/mpi.hpp>

#include "support/checks.hpp"

inline int own_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

inline int rank_count() {
  int count = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  return count;
}

inline any_space space_of(const std::vector<axis>& axes, const stencil& shape = moore) {
  return any_space(lattice(axes, shape));
}

/// Every cell of a bounded lattice, through the window that is pooled from all ranks.
inline std::vector<any_state> states_of(const any_world& w) {
  return detail::states_in(detail::access::data(w), *w.topology().lattice()->extent());
}

/// A soup of so many states.
inline auto mixture(int states, std::uint64_t seed = 0) {
  return [=](const any_cell& cell) {
    int state = 0;
    for (std::uint64_t draw = 1; std::cmp_less(draw, states); ++draw)
      state += soup(0.35, (seed * 256) + draw)(cell) ? 1 : 0;
    return static_cast<any_state>(state);
  };
}
