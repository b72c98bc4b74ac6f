#include "rule_part.hpp"

#include "base/text/message.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace topolife::detail {

namespace {

/// Whether what the whole is shown can be passed straight on.
bool sees_alike(const looks& own, std::span<const any_state> whole, int states) {
  for (std::size_t state = 0; state < whole.size(); ++state) {
    if (std::cmp_less(state, states) ? whole[state] != own[state] : whole[state] != own[whole[state]]) return false;
  }
  return true;
}

}  // namespace

looks looks_to(const rule_data& rule) {
  looks seen{};
  if (rule.traits && !rule.traits->seen_as.empty()) {
    std::ranges::copy(rule.traits->seen_as, seen.begin());
  } else {
    std::iota(seen.begin(), seen.begin() + states_of(rule), any_state{0});
  }
  return seen;
}

rule_part::rule_part(any_rule rule, std::span<const any_state> looks_to_whole)
    : rule_(std::move(rule)),
      data_(&data_of(rule_)),
      looks_(looks_to(*data_)),
      sees_as_whole_(sees_alike(looks_, looks_to_whole, states_of(*data_))),
      lacks_states_(std::cmp_less(states_of(*data_), looks_to_whole.size())) {
  const std::set distinct(looks_to_whole.begin(), looks_to_whole.end());
  seen_by_whole_.assign(distinct.begin(), distinct.end());
}

any_state rule_part::call(any_state self, const surroundings& around) const {
  if (self >= states_of(*data_)) self = 0;
  const std::uint64_t outer_seed = std::exchange(around.seed, data_->seed);
  const any_state next = data_->by_count ? data_->by_count(self, around.live()) : data_->by_neighbourhood(self, around);
  around.seed = outer_seed;
  require_own_state(next);
  return next;
}

void rule_part::require_own_state(any_state given) const {
  const int states = states_of(*data_);
  if (given >= states) fail("a part of the rule gave the state ", given, ", but it declares only ", states, " states");
}

bool rule_part::operator()(cell_row row) const {
  if (data_->is_timed) row.time = &row.time->with_seed(data_->seed);
  if (data_->values != nullptr) return apply_to_row(*data_, row);
  const int states = states_of(*data_);
  std::vector<any_state> selves;
  if (lacks_states_) {
    selves.assign(row.selves, row.selves + row.length);
    std::ranges::replace_if(selves, [states](any_state self) { return self >= states; }, 0);
    row.selves = selves.data();
  }

  budgeted_vector<any_state> shown("the neighbours that a part of the rule is shown");
  budgeted_vector<array_link> links(shown.get_allocator().purpose);
  if (!sees_as_whole_) show_own_looks(row, shown, links);

  const bool asked_more = apply_to_row(*data_, row);
  any_state highest = row.picked.empty() ? highest_of({row.next, row.length}) : any_state{0};
  for (const std::size_t place : row.picked) highest = std::max(highest, row.next[place]);
  require_own_state(highest);
  return asked_more;
}

/// Points a row at a copy of its neighbours as this part sees them, with a column for each place in their lists.
void rule_part::show_own_looks(cell_row& row, budgeted_vector<any_state>& shown,
                               budgeted_vector<array_link>& links) const {
  shown.resize(row.degree * row.length);
  for (std::size_t other = 0; other < row.degree; ++other) {
    for (std::size_t place = 0; place < row.length; ++place)
      shown[(other * row.length) + place] = looks_[row.neighbours_of(place)[other]];
  }
  for (std::size_t place = 0; place < (row.is_run ? 1 : row.length); ++place) {
    for (std::size_t other = 0; other < row.degree; ++other)
      links.push_back(static_cast<array_link>((other * row.length) + place));
  }
  row.looks = shown.data();
  row.start = 0;
  row.links = links.data();
}

any_state rule_part::operator()(any_state self, const surroundings& around) const {
  if (sees_as_whole_) return call(self, around);

  std::vector<any_state> shown(around.states.size());
  std::ranges::transform(around.states, shown.begin(), [this](any_state state) { return looks_[state]; });
  answered_questions heard;
  surroundings own = around;
  own.states = shown;
  own.transcript = around.transcript != nullptr ? &heard : nullptr;
  const any_state next = call(self, own);

  around.take_notes_from(own);
  for (const auto& [asked, answer] : heard) {
    const bool is_about_states = asked.what == question::kind::count || asked.what == question::kind::live ||
                                 asked.what == question::kind::neighbour;
    is_about_states ? ask_again(asked, around) : static_cast<void>(around.noted(asked, answer));
  }
  return next;
}

void rule_part::ask_again(const question& asked, const surroundings& around) const {
  if (asked.what != question::kind::neighbour) {
    for (const any_state state : seen_by_whole_) {
      if (asked.what == question::kind::live ? looks_[state] != 0 : looks_[state] == asked.subject) around.count(state);
    }
  } else if (const std::optional<lattice>& grid = around.topology->lattice; grid && !around.was_indexed) {
    around.at(grid->stencil().offsets_of_class(grid->dimensions(),
                                               grid->stencil().class_of(around.cell->coordinates()))[asked.subject]);
  } else if (asked.subject < around.states.size()) {
    around.at(asked.subject);
  }
}

}  // namespace topolife::detail
