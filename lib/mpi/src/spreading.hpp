#pragma once

#include <topolife/evolve.hpp>

#include "halo_post.hpp"
#include "rule/bound_rule.hpp"
#include "stores/packed_store.hpp"

namespace topolife::detail {

/// The cells of one rank's slab; null if it has no share. Outside a run, the halo is empty, so whatever is asked of
/// the slab is asked of the share.
using slab_cells = std::shared_ptr<const packed_store>;

void require_bounded_lattice(const topology_data& topology);

/// How a lattice lies over a team. A world passes it on to those that it evolves into.
class spreading {
 public:
  /// Throws unless the topology is a bounded lattice. It confers.
  spreading(team_ptr ranks, topology_ptr whole);

  const team& ranks() const { return *ranks_; }
  const topology_ptr& whole() const { return whole_; }
  const slabs& cut() const { return cut_; }

  /// Null on a rank that has no share.
  const topology_ptr& slab() const { return slab_; }

  /// The cells that have these states within the share.
  slab_cells sample(const predicate& state) const;

  /// Dense, unless another is wanted or it cannot run the rule. It confers.
  engine engine_for(const rule_ptr& rule, engine wanted) const;

  struct progress {
    slab_cells cells;
    std::int64_t generation;
  };

  /// Runs all slabs to the end of the task, or until any rank is stopped. It confers.
  progress run(progress now, const rule_ptr& rule, engine which, const evolution& task) const;

 private:
  const any_rule& slab_rule(const rule_ptr& rule) const;

  team_ptr ranks_;
  topology_ptr whole_;
  slabs cut_;
  topology_ptr slab_;
  halo_post post_;
  // The last rule that was run. It keeps the tables that were made for the slab.
  mutable rule_ptr last_rule_;
  mutable std::optional<any_rule> last_slab_rule_;
};

using spreading_ptr = std::shared_ptr<const spreading>;

}  // namespace topolife::detail
