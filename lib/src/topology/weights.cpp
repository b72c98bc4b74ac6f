// The weights of a topology's links, whatever kind of topology it is.
#include <topolife/space.hpp>

#include "base/text/message.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace topolife::detail {
namespace {

void weights_on_lattice(const topology_data& topology, const any_cell& cell, std::vector<double>& out) {
  const lattice& grid = *topology.lattice;
  const std::span<const double> weights = grid.stencil().weights_of_class(grid.stencil().class_of(cell.coordinates()));
  if (!has_open_edge(grid)) return out.assign(weights.begin(), weights.end());
  const any_point centre(cell.coordinates());
  const std::vector<any_point>& offsets = offsets_at(topology, centre);
  for (std::size_t place = 0; place < offsets.size(); ++place) {
    if (grid.resolve(centre + offsets[place])) out.push_back(weights[place]);
  }
}

void copy_weights_from(const numbering& cells, const link_weights& weights, const any_cell& cell,
                       std::vector<double>& out) {
  const std::optional<std::size_t> slot = cells.slot_of(cell);
  const std::span<const double> found = slot ? weights.from(*slot) : std::span<const double>();
  out.assign(found.begin(), found.end());
}

}  // namespace

void refuse_weight(const any_cell& from, const any_cell& to, double weight) {
  fail("the link between ", from, " and ", to, " has the weight ", weight, ", but a weight must be a finite number");
}

int as_links(double weight) {
  if (weight != std::trunc(weight)) {
    fail("neighbours cannot be counted where a link has the weight ", weight,
         ", which is not a whole number; take their sum instead");
  }
  if (std::abs(weight) > std::numeric_limits<int>::max())
    fail<limit_error>("a count of ", weight, " neighbours passes the limit of 2^31 - 1");
  return static_cast<int>(weight);
}

void topology_data::weights_of(const any_cell& centre, std::vector<double>& out) const {
  out.clear();
  if (!has_weights()) return;
  if (lattice) return weights_on_lattice(*this, centre, out);
  if (weights_by_slot) return copy_weights_from(*numbering, *weights_by_slot, centre, out);
  std::vector<any_cell> others;
  weighted_neighbours(centre, others, out);
}

void topology_data::links_of(const any_cell& centre, std::vector<any_cell>& others,
                             std::vector<double>& weights) const {
  if (has_weights()) return weighted_neighbours(centre, others, weights);
  neighbours(centre, others);
  weights.clear();
}

void topology_data::restrict_with_weights_to(std::shared_ptr<const detail::numbering> cells) {
  link_table links(static_cast<double>(cells->slots()));
  const auto weights = std::make_shared<link_weights>();
  std::vector<any_cell> others;
  std::vector<double> given;
  std::vector<link_table::step> steps;
  std::vector<double> kept;
  for (std::size_t from = 0; from < cells->slots(); ++from) {
    steps.clear();
    kept.clear();
    if (!cells->is_vacant(from)) {
      weighted_neighbours(cells->cell_at(from), others, given);
      for (std::size_t place = 0; place < others.size(); ++place) {
        const std::optional<std::size_t> to = cells->slot_of(others[place]);
        if (!to) continue;
        steps.push_back(static_cast<link_table::step>(*to - from));
        kept.push_back(given[place]);
      }
      links.record(from, steps);
    }
    weights->append(kept);
  }

  restrict_to(relinked(std::move(cells), std::move(links)));
  declared_weighted_neighbours = std::exchange(weighted_neighbours, nullptr);
  weighted_readers = nullptr;
  if (std::ranges::all_of(weights->all(), [](double weight) { return weight == 1; })) return;
  weights_by_slot = weights;
  weighted_neighbours = [plain = neighbours, numbers = numbering, weights](
                            const any_cell& centre, std::vector<any_cell>& out, std::vector<double>& of_links) {
    plain(centre, out);
    copy_weights_from(*numbers, *weights, centre, of_links);
  };
}

void share_weights(topology_data& data, const topology_ptr& source) {
  const auto shared = [&source](const weighted_relation& relation) -> weighted_relation {
    if (!relation) return nullptr;
    return [source, &relation](const any_cell& cell, std::vector<any_cell>& out, std::vector<double>& weights) {
      source->require(cell);
      relation(cell, out, weights);
    };
  };
  data.weighted_neighbours = shared(source->weighted_neighbours);
  data.weighted_readers = shared(source->weighted_readers);
}

std::vector<double> weights_or_ones(const topology_data& topology, const any_cell& cell) {
  topology.require(cell);
  std::vector<any_cell> others;
  std::vector<double> weights;
  topology.links_of(cell, others, weights);
  weights.resize(others.size(), 1);
  return weights;
}

}  // namespace topolife::detail
