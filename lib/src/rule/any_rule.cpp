#include <topolife/rule.hpp>

#include "base/text/message.hpp"
#include "rule/bound_rule.hpp"
#include "rule/experience.hpp"

#include <bit>
#include <map>
#include <mutex>

namespace topolife {
namespace detail {

class rule_handle {
 public:
  explicit rule_handle(rule_data data) : rule(std::make_shared<const rule_data>(std::move(data))) {}

  std::shared_ptr<const rule_data> rule;
  std::mutex mutex;
  rule_ptr last_bound;

  /// What the rule has asked about time on a topology. It outlasts the binding, which any thread may replace with one
  /// to another topology in the middle of a search.
  std::shared_ptr<rule_clock> clock_on(const topology_ptr& topology, bool has_rule_changed) {
    const std::scoped_lock lock(mutex);
    std::erase_if(clocks_, [](const auto& entry) { return entry.first.expired(); });
    std::shared_ptr<rule_clock>& clock = clocks_[topology];
    if (!clock || has_rule_changed) clock = std::make_shared<rule_clock>();
    return clock;
  }

 private:
  std::map<std::weak_ptr<const topology_data>, std::shared_ptr<rule_clock>, std::owner_less<>> clocks_;
};

std::shared_ptr<rule_handle> make_rule_handle(rule_data rule) {
  if (const std::optional<rule_traits>& traits = rule.traits) {
    if (traits->states < 2 || traits->states > max_states) {
      fail("a rule must declare from 2 to 256 states, not ", traits->states);
    }
    const std::vector<any_state>& seen_as = traits->seen_as;
    if (std::ssize(seen_as) > traits->states || (!seen_as.empty() && std::ranges::max(seen_as) >= traits->states)) {
      fail("a rule's seen_as names more states than the ", traits->states, " that it declares");
    }
    if (!seen_as.empty() && seen_as[0] != 0) fail("a rule's seen_as must start with 0: an empty cell looks empty");
  }
  return std::make_shared<rule_handle>(std::move(rule));
}

unsigned rules_made_before() {
  static std::atomic<unsigned> made = 0;
  return made.fetch_add(1, std::memory_order_relaxed);
}

const rule_data& data_of(const any_rule& rule) { return *access::data(rule)->rule; }

rule_ptr bind(const any_rule& rule, const topology_ptr& topology,
              const std::function<bool(const bound_rule&)>& is_worth_checking) {
  rule_handle& handle = *access::data(rule);
  std::unique_lock lock(handle.mutex);
  rule_ptr kept = handle.last_bound && handle.last_bound->topology() == topology ? handle.last_bound : nullptr;
  lock.unlock();

  const bool adapts_alike = !handle.rule->adapt || handle.rule->is_fixed;
  if (kept && adapts_alike) {
    if (kept->data().is_fixed) return kept;
    if (kept->calls_to_check() > 0 && is_worth_checking && !is_worth_checking(*kept)) return kept->without_table();
    if (kept->is_current()) return kept;
  }

  // A rare draw takes many calls to show. A loop that names or changes its rule at every step should not pay for them
  // each time, so only the 1st, 2nd, 4th, 8th, ... rule of a type is tried so hard.
  const std::shared_ptr<const rule_data> definite = access::data(rule.on(access::face<any_space>(topology)))->rule;
  const bool is_thorough = !kept && std::has_single_bit(definite->earlier_of_its_type + 1);
  auto bound = std::make_shared<const bound_rule>(
      definite, topology, is_thorough ? bound_rule::scrutiny::thorough : bound_rule::scrutiny::light,
      definite->is_timed ? handle.clock_on(topology, kept || !adapts_alike) : std::make_shared<rule_clock>(),
      experience::of(definite->lineage, *topology));
  lock.lock();
  return handle.last_bound = std::move(bound);
}

}  // namespace detail

any_rule any_rule::on(const any_space& where) const {
  return data_->rule->adapt ? data_->rule->adapt(where).on(where) : *this;
}

any_rule seeded(const any_rule& rule, std::uint64_t seed) {
  detail::rule_data data = detail::data_of(rule);
  if (data.reseed) return data.reseed(seed);
  data.seed = seed;
  if (data.adapt) data.adapt = [rule, seed](const any_space& where) { return seeded(rule.on(where), seed); };
  // A rule is seeded anew for each run of an ensemble, and should not be tried at length each time.
  data.earlier_of_its_type = detail::rules_made_before();
  return detail::access::face<any_rule>(std::move(data));
}

int any_rule::states() const { return detail::states_of(*data_->rule); }

const std::string& any_rule::name() const { return data_->rule->name; }

}  // namespace topolife
