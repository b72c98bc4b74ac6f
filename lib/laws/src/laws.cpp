#include <topolife/detail/ball.hpp>
#include <topolife/testing/laws.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "sample.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <ostream>
#include <ranges>

namespace topolife {
namespace detail {
namespace {

using testing::law;

/// Empty where a law holds.
using counterexample = std::string;

class inspector {
 public:
  inspector(const topology_data& topology, std::vector<any_cell> cells)
      : topology_(topology), as_written_(topology.neighbours_as_written()), cells_(std::move(cells)) {}

  counterexample mutual_links() const {
    return first_problem([this](const any_cell& cell) -> counterexample {
      const std::vector<any_cell> around = neighbours(cell);
      for (const any_cell& other : around) {
        const auto there = std::ranges::count(around, other);
        const auto back = std::ranges::count(neighbours(other), cell);
        if (there == back) continue;
        return concat(cell, " lists ", other, ' ', counted(there, "time"), ", but ", other, " lists ", cell, ' ',
                      counted(back, "time"));
      }
      return {};
    });
  }

  counterexample nothing_dropped() const {
    if (topology_.lattice) return {};
    return first_problem([this](const any_cell& cell) -> counterexample {
      for (const any_cell& other : sorted(as_written_, cell)) {
        if (!topology_.contains(other)) return concat(cell, " lists ", other, ", which is not among the cells");
      }
      return {};
    });
  }

  /// The second round goes backward, so that a function with a memory is asked in another context.
  counterexample pure_function() const {
    std::vector<written_links> answers(cells_.size());
    std::ranges::transform(cells_, answers.begin(), [this](const any_cell& cell) { return links_as_written(cell); });
    for (std::size_t index = cells_.size(); index-- > 0;) {
      for (int round = 0; round < 2; ++round) {
        const auto [cells, weights] = links_as_written(cells_[index]);
        const written_links& first = answers[index];
        if (cells != first.cells)
          return concat(cells_[index], " gave ", list_of(first.cells), ", then ", list_of(cells));
        if (weights != first.weights)
          return concat(cells_[index], " gave the weights ", list_of(first.weights), ", then ", list_of(weights));
      }
    }
    return {};
  }

  counterexample lattice_agrees() const {
    if (!topology_.lattice) return {};
    return first_problem([this](const any_cell& cell) -> counterexample {
      const auto [cells, weights] = links_as_written(cell);
      const link_totals written(cells, weights);
      if (written.is_like(totals(cell))) return {};
      return concat("at ", cell, " the function gives ", written, ", but the lattice ", totals(cell));
    });
  }

  counterexample readers_agree() const {
    if (!topology_.weighted_readers || topology_.lattice) return {};
    const auto disagreement = [this](const any_cell& reader, const any_cell& cell) {
      const double forward = totals(reader).to(cell);
      const double backward = totals_of_readers(cell).to(reader);
      return weigh_alike(forward, backward) ? ""
                                            : concat(reader, " reads ", cell, " with the weight ", forward,
                                                     ", but the readers of ", cell, " say ", backward);
    };
    return first_problem([&](const any_cell& cell) -> counterexample {
      for (const link_totals read = totals(cell); const weighted_link<any_cell>& link : read.links()) {
        if (counterexample problem = disagreement(cell, link.cell); !problem.empty()) return problem;
      }
      for (const link_totals readers = totals_of_readers(cell); const weighted_link<any_cell>& link : readers.links()) {
        if (counterexample problem = disagreement(link.cell, cell); !problem.empty()) return problem;
      }
      return {};
    });
  }

  counterexample mutual_weights() const {
    if (!topology_.has_weights()) return {};
    return first_problem([this](const any_cell& cell) -> counterexample {
      for (const link_totals read = totals(cell); const auto& [other, there] : read.links()) {
        const double back = totals(other).to(cell);
        if (!weigh_alike(there, back))
          return concat(cell, " reads ", other, " with the weight ", there, ", but is read by it with ", back);
      }
      return {};
    });
  }

  counterexample no_self_links() const {
    return first_problem([this](const any_cell& cell) {
      return std::ranges::count(neighbours(cell), cell) > 0 ? concat(cell, " is its own neighbour") : "";
    });
  }

  counterexample no_repeats() const {
    return first_problem([this](const any_cell& cell) {
      const std::vector<any_cell> around = neighbours(cell);
      const auto repeat = std::ranges::adjacent_find(around);
      return repeat != around.end() ? concat(cell, " lists ", *repeat, " more than once") : "";
    });
  }

  counterexample even_degree() const {
    if (cells_.empty()) return {};
    const auto usual = std::ssize(neighbours(cells_.front()));
    return first_problem([&](const any_cell& cell) {
      const auto degree = std::ssize(neighbours(cell));
      return degree != usual
                 ? concat(cells_.front(), " has ", counted(usual, "neighbour"), ", but ", cell, " has ", degree)
                 : "";
    });
  }

  counterexample connected() const {
    if (!topology_.numbering || cells_.empty()) return {};
    const auto either_way = [this](const any_cell& cell, std::vector<any_cell>& out) {
      topology_.readers(cell, out);
      std::ranges::copy(neighbours(cell), std::back_inserter(out));
    };
    const cell_index reached = ball_around(either_way, {&cells_.front(), 1}, {});
    return first_problem([&](const any_cell& cell) {
      return reached.find(cell) ? "" : concat("no path joins ", cells_.front(), " and ", cell);
    });
  }

  counterexample distinct_neighbourhoods() const {
    std::unordered_multimap<std::uint64_t, any_cell> by_hash;
    return first_problem([&](const any_cell& cell) -> counterexample {
      const std::vector<any_cell> around = neighbours(cell);
      const auto [first, end] = by_hash.equal_range(cell_hash(around));
      for (const auto& [hash, other] : std::ranges::subrange(first, end)) {
        if (neighbours(other) == around) return concat(other, " and ", cell, " both have ", list_of(around));
      }
      by_hash.emplace(cell_hash(around), cell);
      return {};
    });
  }

 private:
  struct written_links {
    std::vector<any_cell> cells;
    /// None if the function gives none.
    std::vector<double> weights;
  };

  written_links links_as_written(const any_cell& cell) const {
    heed_interruption();
    const weighted_relation& weighted =
        topology_.declared_neighbours ? topology_.declared_weighted_neighbours : topology_.weighted_neighbours;
    written_links links;
    weighted ? weighted(cell, links.cells, links.weights) : as_written_(cell, links.cells);
    return links;
  }

  link_totals totals(const any_cell& cell) const { return link_totals::around(topology_, cell); }

  link_totals totals_of_readers(const any_cell& cell) const {
    written_links links;
    topology_.weighted_readers(cell, links.cells, links.weights);
    return {links.cells, links.weights};
  }

  std::vector<any_cell> neighbours(const any_cell& cell) const { return sorted(topology_.neighbours, cell); }

  template <std::invocable<const any_cell&> Check>
  counterexample first_problem(const Check& check) const {
    for (const any_cell& cell : cells_) {
      heed_interruption();
      if (counterexample problem = check(cell); !problem.empty()) return problem;
    }
    return {};
  }

  const topology_data& topology_;
  const cell_relation& as_written_;
  std::vector<any_cell> cells_;
};

struct law_entry {
  std::string_view name;
  bool is_required;
  counterexample (inspector::*check)() const;
};

/// In the order of `law`.
constexpr std::array laws{
    law_entry{"mutual links", true, &inspector::mutual_links},
    law_entry{"nothing dropped", true, &inspector::nothing_dropped},
    law_entry{"pure function", true, &inspector::pure_function},
    law_entry{"lattice agrees", true, &inspector::lattice_agrees},
    law_entry{"no self-links", false, &inspector::no_self_links},
    law_entry{"no repeats", false, &inspector::no_repeats},
    law_entry{"even degree", false, &inspector::even_degree},
    law_entry{"connected", false, &inspector::connected},
    law_entry{"distinct neighbourhoods", false, &inspector::distinct_neighbourhoods},
    law_entry{"readers agree", true, &inspector::readers_agree},
    law_entry{"mutual weights", false, &inspector::mutual_weights},
};

}  // namespace

testing::law_report check_laws(const topology_data& topology, const std::optional<any_cell>& start,
                               const testing::law_options& options) {
  const std::size_t most = topology.numbering ? std::numeric_limits<std::size_t>::max() : options.sample;
  std::vector<any_cell> cells = sample_cells(topology, most, start);
  testing::law_report report{.findings = {}, .cells_checked = cells.size(), .is_sample = !topology.numbering};
  const inspector inspect(topology, std::move(cells));
  for (std::size_t number = 0; number < laws.size(); ++number) {
    counterexample problem = (inspect.*laws[number].check)();
    if (problem.empty()) continue;
    const auto which = static_cast<law>(number);
    const bool is_required = laws[number].is_required || std::ranges::count(options.require, which) > 0;
    report.findings.push_back(
        {which, is_required && std::ranges::count(options.allow, which) == 0, std::move(problem)});
  }
  return report;
}

}  // namespace detail

namespace testing {

std::string_view to_string(law which) { return detail::laws.at(static_cast<std::size_t>(which)).name; }

bool law_report::breaks(law which) const { return std::ranges::count(findings, which, &finding::broken) > 0; }

law_report::operator bool() const { return std::ranges::none_of(findings, &finding::is_failure); }

std::ostream& operator<<(std::ostream& out, const law_report& report) {
  if (report.findings.empty()) out << "every law holds\n";
  for (const finding& one : report.findings) {
    out << (one.is_failure ? "failure" : "remark") << " (" << to_string(one.broken) << "): " << one.counterexample
        << '\n';
  }
  const std::string cells = detail::counted(static_cast<std::int64_t>(report.cells_checked), "cell");
  return out << (report.is_sample ? "checked a sample: the " + cells + " nearest the start\n"
                                  : "checked the whole topology: " + cells + '\n');
}

}  // namespace testing
}  // namespace topolife
