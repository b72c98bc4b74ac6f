#include "engines/loop/stencil_sums.hpp"

#include "base/arithmetic.hpp"
#include "base/threads/interruption.hpp"
#include "topology/topology_cache.hpp"

#include <map>

namespace topolife::detail {

/// The stages for one class of cell, before they are fitted to an array.
struct stencil_bands {
  /// The rows of each band, as their offsets at x = 0.
  std::vector<std::vector<any_point>> bands;
  struct column_kind {
    /// In each band that has one.
    std::map<std::size_t, double> weights;
    /// Along x.
    std::vector<coordinate> places;
  };
  /// The tallest first, so that those which go together have most of their bands in common.
  std::vector<column_kind> columns;

  stencil_bands(const lattice& grid, std::size_t cell_class) {
    const std::span<const double> weights = grid.stencil().weights_of_class(cell_class);
    std::map<any_point, std::map<coordinate, double>> rows;
    for (std::size_t link = 0; any_point offset : grid.stencil().offsets_of_class(grid.dimensions(), cell_class)) {
      const coordinate x = std::exchange(offset[0], 0);
      rows[offset][x] += weights.empty() ? 1 : weights[link++];
    }
    std::map<std::map<coordinate, double>, std::vector<any_point>> alike;
    for (auto& [row, profile] : rows) alike[std::move(profile)].push_back(row);
    std::map<coordinate, std::map<std::size_t, double>> by_place;
    for (auto& [profile, members] : alike) {
      for (const auto& [x, weight] : profile) by_place[x][bands.size()] = weight;
      bands.push_back(std::move(members));
    }
    std::map<std::map<std::size_t, double>, std::vector<coordinate>> kinds;
    for (auto& [x, column] : by_place) kinds[std::move(column)].push_back(x);
    for (auto& [column, places] : kinds) columns.push_back({column, std::move(places)});
    std::ranges::stable_sort(columns, std::greater{}, [](const column_kind& kind) { return kind.weights.size(); });
    columns.resize(ceil_div(columns.size(), kinds_together) * kinds_together);
  }

  template <std::floating_point Real>
  void fit(std::span<const std::size_t> strides, std::size_t reach, std::size_t pitch, sum_stages<Real>& stages) const {
    stages = {};
    const auto add = [](row_mixes<Real>& mixes, std::size_t offset, double weight) {
      mixes.terms.push_back({static_cast<std::ptrdiff_t>(offset), static_cast<Real>(weight)});
    };
    const auto finish = [](row_mixes<Real>& mixes) { mixes.ends.push_back(mixes.terms.size()); };
    for (const std::vector<any_point>& band : bands) {
      for (const any_point& row : band)
        add(stages.bands,
            std::inner_product(row.begin(), row.end(), strides.begin(), std::size_t{0}, std::plus{},
                               std::multiplies<std::size_t>{}),
            1);
      finish(stages.bands);
    }
    for (std::size_t kind = 0; kind < columns.size(); ++kind) {
      for (const coordinate x : columns[kind].places)
        add(stages.cells, (kind * pitch) + reach + static_cast<std::size_t>(x), 1);
    }
    finish(stages.cells);
    for (std::size_t first = 0; first < columns.size(); first += kinds_together)
      fit_group(std::span(columns).subspan(first, kinds_together), stages.columns);
  }

  template <std::floating_point Real>
  static void fit_group(std::span<const column_kind> group, column_mixes<Real>& mixes) {
    const auto offset_of = [](std::size_t band) {
      return static_cast<std::ptrdiff_t>(band * bytes_summed_together / sizeof(Real));
    };
    const auto is_shared = [group](std::size_t band) {
      return std::ranges::all_of(group, [band](const column_kind& kind) { return kind.weights.contains(band); });
    };
    for (const auto& [band, first_weight] : group.front().weights) {
      if (!is_shared(band)) continue;
      auto& term = mixes.shared.emplace_back();
      term.offset = offset_of(band);
      for (std::size_t k = 0; k < kinds_together; ++k) term.weights[k] = static_cast<Real>(group[k].weights.at(band));
    }
    mixes.ends.push_back(mixes.shared.size());
    for (const column_kind& kind : group) {
      for (const auto& [band, weight] : kind.weights) {
        if (!is_shared(band)) mixes.own.terms.push_back({offset_of(band), static_cast<Real>(weight)});
      }
      mixes.own.ends.push_back(mixes.own.terms.size());
    }
  }
};

bool row_summer::suits(const bound_rule& rule) {
  constexpr int narrow = 12;
  const topology_data& topology = *rule.topology();
  return rule.data().takes_sum && topology.lattice &&
         (rule.type() == state_type_of<float>() || rule.type() == state_type_of<double>()) &&
         topology.cache->size_of_stencil(*topology.lattice).neighbours > narrow;
}

row_summer::row_summer(const bound_rule& rule)
    : shape_(rule.topology()->lattice->stencil()), reach_(static_cast<std::size_t>(shape_.reach(0))) {
  const lattice& grid = *rule.topology()->lattice;
  bands_ = rule.topology()->cache->get<const std::vector<stencil_bands>>([&grid] {
    auto all = std::make_shared<std::vector<stencil_bands>>();
    while (all->size() < grid.stencil().classes()) all->emplace_back(grid, all->size());
    return std::shared_ptr<const std::vector<stencil_bands>>(std::move(all));
  });
  const std::size_t size = rule.type().size;
  if (size == sizeof(double)) stages_.emplace<stages_by_class<double>>();

  const std::size_t block = bytes_summed_together / size;
  const coordinate along_x = grid.axes()[0].length;
  const std::size_t longest = along_x == 0 ? longest_row : std::min(longest_row, static_cast<std::size_t>(along_x));
  // An odd number of cache lines, so that the columns do not all compete for a few.
  pitch_ = (ceil_div(longest + (2 * reach_), block) * block) + block + (vector_words * sizeof(word) / size);
  std::size_t most = 0;
  for (const stencil_bands& one : *bands_)
    most = std::max(most, (one.bands.size() * block) + (one.columns.size() * pitch_));
  scratch_ = word_block(((2 * pitch_) + most) * size / sizeof(word));
}

void row_summer::set_strides(std::span<const std::size_t> strides) {
  if (std::ranges::equal(strides, strides_)) return;
  strides_.assign(strides.begin(), strides.end());
  const auto fit_all = [&](auto& stages) {
    stages.resize(bands_->size());
    for (std::size_t number = 0; number < stages.size(); ++number)
      (*bands_)[number].fit(strides, reach_, pitch_, stages[number]);
  };
  std::visit(fit_all, stages_);
}

const any_state* row_summer::sums(const any_state* states, std::span<const coordinate> cell, std::size_t length) {
  const auto sums_of = [&]<std::floating_point Real>(const stages_by_class<Real>& stages) {
    return reinterpret_cast<const any_state*>(
        sums_by(stages, reinterpret_cast<const Real*>(states), any_point(cell), length));
  };
  return std::visit(sums_of, stages_);
}

/// Where classes take turns along the row, it is summed as if it were all of each.
template <std::floating_point Real>
const Real* row_summer::sums_by(const stages_by_class<Real>& stages, const Real* states, any_point cell,
                                std::size_t length) {
  Real* const chosen = reinterpret_cast<Real*>(scratch_.data());
  Real* const all = chosen + pitch_;
  Real* const bands = all + pitch_;
  const auto period = static_cast<std::size_t>(shape_.period(0));
  for (std::size_t first = 0; first < std::min(period, length); ++first, ++cell[0]) {
    const sum_stages<Real>& own = stages[shape_.class_of(cell)];
    heed_interruption(length * ((kinds_together * own.columns.shared.size()) + own.columns.own.terms.size()) / 8);
    Real* const columns = bands + (own.bands.ends.size() * bytes_summed_together / sizeof(Real));
    run_sum_job(sum_job<Real>{own, states - reach_, length, reach_, pitch_, bands, columns, all});
    if (period == 1) return all;
    for (std::size_t place = first; place < length; place += period) chosen[place] = all[place];
  }
  return chosen;
}

}  // namespace topolife::detail
