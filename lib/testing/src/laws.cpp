#include <topolife/detail/ball.hpp>
#include <topolife/testing/laws.hpp>

#include "base/text/message.hpp"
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
    std::vector<std::vector<any_cell>> answers(cells_.size());
    for (std::size_t index = 0; index < cells_.size(); ++index) as_written_(cells_[index], answers[index]);
    std::vector<any_cell> again;
    for (std::size_t index = cells_.size(); index-- > 0;) {
      for (int round = 0; round < 2; ++round) {
        as_written_(cells_[index], again);
        if (again != answers[index])
          return concat(cells_[index], " gave ", list_of(answers[index]), ", then ", list_of(again));
      }
    }
    return {};
  }

  counterexample lattice_agrees() const {
    if (!topology_.lattice) return {};
    return first_problem([this](const any_cell& cell) -> counterexample {
      const std::vector<any_cell> written = sorted(as_written_, cell);
      if (written == neighbours(cell)) return {};
      return concat("at ", cell, " the function gives ", list_of(written), ", but the lattice ",
                    list_of(neighbours(cell)));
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
  std::vector<any_cell> neighbours(const any_cell& cell) const { return sorted(topology_.neighbours, cell); }

  template <std::invocable<const any_cell&> Check>
  counterexample first_problem(const Check& check) const {
    for (const any_cell& cell : cells_) {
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
