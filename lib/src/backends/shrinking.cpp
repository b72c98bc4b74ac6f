// A random walk among equal circuits, which never goes uphill by more than a little.
//
// With few loads, a step's value on every possible input is a short truth table. Inverting that table and working out
// the stores again shows on which inputs the step matters at all. Any expression in other steps that agrees with it on
// just those inputs may take its place. That often leaves some steps unread, and otherwise gives later attempts
// something new to work with.
//
// Say x = a ^ b is read only by y = x & a. Then x matters only where a is set, and so does whatever replaces it; y
// itself can become a & ~b, and x is dropped. The walk finds in this way the cheaper encodings of a count that suit
// each rule, which no fixed adder has.
#include "backends/shrinking.hpp"

#include "base/arithmetic.hpp"

#include <algorithm>
#include <optional>

namespace topolife::detail {
namespace {

constexpr std::size_t most_loads = 8;

/// A bit for each combination of the loads.
using truth = std::array<word, (std::size_t{1} << most_loads) / word_bits>;

constexpr std::uint8_t step_and = operand_tables[0] & operand_tables[1];
constexpr std::uint8_t step_or = operand_tables[0] | operand_tables[1];
constexpr std::uint8_t step_xor = operand_tables[0] ^ operand_tables[1];
constexpr std::uint8_t step_unless = operand_tables[0] & ~operand_tables[1] & 0xff;

word applied(std::uint8_t table, word a, word b) {
  switch (table) {
    case step_and: return a & b;
    case step_or: return a | b;
    case step_xor: return a ^ b;
    default: return a & ~b;
  }
}

truth applied(std::uint8_t table, const truth& a, const truth& b) {
  truth result;
  for (std::size_t k = 0; k < result.size(); ++k) result[k] = applied(table, a[k], b[k]);
  return result;
}

/// The value that is wanted on the inputs that matter.
struct goal {
  truth value;
  truth matters;

  bool is_met_by(const truth& found) const {
    return applied(step_and, applied(step_xor, found, value), matters) == truth{};
  }
};

/// A step of logic; or with no table, a leaf: a load or a constant, known by its place in the first body.
struct node {
  std::uint8_t table = 0;
  std::size_t a = 0;
  std::size_t b = 0;
};

class walk {
 public:
  explicit walk(const fused_loop& body) : body_(body) {
    std::size_t loads = 0;
    for (const vector_step& step : body) {
      truth& leaf = leaves_.emplace_back();
      for (std::size_t input = 0; input < leaf.size() * word_bits; ++input) {
        const bool is_set = step.what == vector_step::kind::load ? (input >> loads & 1) != 0 : step.parameter != 0;
        leaf[input / word_bits] |= word{is_set} << input % word_bits;
      }
      if (step.what == vector_step::kind::load) ++loads;
      if (step.what == vector_step::kind::store) now_.stored.push_back(step.in[0]);
      now_.nodes.push_back(step.in.size() == 2 ? node{step.parameter, step.in[0], step.in[1]}
                                               : node{0, now_.nodes.size()});
    }
    best_ = now_ = tidied(now_);
    values_ = evaluate(now_.nodes.size());
  }

  void attempt() {
    const std::size_t target = draw(now_.nodes.size());
    if (now_.nodes[target].table == 0) return;
    const goal wanted = goal_of(target);
    network next = now_;
    const std::vector<std::size_t> others = others_than(target);
    const std::optional<node> found = expression_for(wanted, others, next, draw(3) != 0);
    if (!found) return;
    next.nodes[target] = *found;
    next = tidied(next);
    constexpr std::size_t slack = 3;
    constexpr std::size_t steps_between_climbs = 8;
    const bool may_climb = next.nodes.size() <= best_.nodes.size() + slack && draw(steps_between_climbs) == 0;
    if (next.nodes.size() > now_.nodes.size() && !may_climb) return;
    now_ = std::move(next);
    values_ = evaluate(now_.nodes.size());
    if (now_.nodes.size() < best_.nodes.size()) best_ = now_;
  }

  fused_loop best_body() const {
    fused_loop body("the rule's circuit");
    for (const node& one : best_.nodes)
      body.push_back(one.table == 0 ? body_[one.a] : vector_step{vector_step::kind::logic, one.table, {one.a, one.b}});
    for (const std::size_t* from = best_.stored.data(); const vector_step& step : body_) {
      if (step.what == vector_step::kind::store) body.push_back({step.what, 0, {*from++}, step.place});
    }
    return body;
  }

 private:
  struct network {
    std::vector<node> nodes;
    std::vector<std::size_t> stored;
  };

  std::size_t draw(std::size_t below) { return mix(++draws_) % below; }

  /// Only the nodes that are read, each after its operands. `x & x` stands for x itself.
  static network tidied(const network& from) {
    network to;
    std::vector<std::optional<std::size_t>> renumbered(from.nodes.size());
    const auto place = [&](const auto& self, std::size_t index) -> std::size_t {
      node one = from.nodes[index];
      if (one.table == step_and && one.a == one.b) return self(self, one.a);
      if (renumbered[index]) return *renumbered[index];
      if (one.table != 0) one = {one.table, self(self, one.a), self(self, one.b)};
      to.nodes.push_back(one);
      return renumbered[index].emplace(to.nodes.size() - 1);
    };
    for (const std::size_t index : from.stored) to.stored.push_back(place(place, index));
    return to;
  }

  std::vector<truth> evaluate(std::size_t inverted) const {
    std::vector<truth> values;
    values.reserve(now_.nodes.size());
    for (const node& one : now_.nodes) {
      truth value = one.table == 0 ? leaves_[one.a] : applied(one.table, values[one.a], values[one.b]);
      if (values.size() == inverted) std::ranges::transform(value, value.begin(), std::bit_not{});
      values.push_back(value);
    }
    return values;
  }

  goal goal_of(std::size_t target) const {
    const std::vector<truth> changed = evaluate(target);
    truth matters{};
    for (const std::size_t index : now_.stored)
      matters = applied(step_or, matters, applied(step_xor, changed[index], values_[index]));
    return {values_[target], matters};
  }

  /// The nodes that do not depend on it, in a random order.
  std::vector<std::size_t> others_than(std::size_t target) {
    std::vector<bool> depends;
    std::vector<std::size_t> others;
    for (const node& one : now_.nodes) {
      depends.push_back(depends.size() == target || (one.table != 0 && (depends[one.a] || depends[one.b])));
      if (depends.back()) continue;
      others.push_back(depends.size() - 1);
      std::swap(others.back(), others[draw(others.size())]);
    }
    return others;
  }

  /// What `b` must be for `table` of `a` and `b` to meet the goal, if anything can.
  static std::optional<goal> goal_beside(const goal& wanted, std::uint8_t table, const truth& a) {
    goal rest{};
    for (std::size_t k = 0; k < a.size(); ++k) {
      const word if_clear = applied(table, a[k], 0) ^ wanted.value[k];
      const word if_set = applied(table, a[k], ~word{0}) ^ wanted.value[k];
      if ((if_clear & if_set & wanted.matters[k]) != 0) return std::nullopt;
      rest.value[k] = if_clear;
      rest.matters[k] = (if_clear | if_set) & wanted.matters[k];
    }
    return rest;
  }

  /// A node that meets the goal. With `is_double`, its second operand is a new node, which is added to `next`.
  std::optional<node> expression_for(const goal& wanted, std::span<const std::size_t> others, network& next,
                                     bool is_double) {
    const auto meeting = [&](const goal& one) {
      return std::ranges::find_if(others, [&](std::size_t index) { return one.is_met_by(values_[index]); });
    };
    if (const auto same = meeting(wanted); same != others.end()) return node{step_and, *same, *same};
    for (const std::size_t a : others) {
      for (const std::uint8_t table : {step_and, step_or, step_unless, step_xor}) {
        const std::optional<goal> rest = goal_beside(wanted, table, values_[a]);
        if (!rest) continue;
        if (const auto b = meeting(*rest); !is_double && b != others.end()) return node{table, a, *b};
        // Exclusive or never rules a first operand out, so trying it every time would crowd out the others.
        if (!is_double || (table == step_xor && draw(4) != 0)) continue;
        if (const std::optional<node> inner = expression_for(*rest, others, next, false)) {
          next.nodes.push_back(*inner);
          return node{table, a, next.nodes.size() - 1};
        }
      }
    }
    return std::nullopt;
  }

  const fused_loop& body_;
  std::vector<truth> leaves_;
  network now_;
  network best_;
  std::vector<truth> values_;  // Of `now_`.
  std::uint64_t draws_ = 0;
};

}  // namespace

fused_loop shrunk(fused_loop body, std::size_t attempts) {
  using enum vector_step::kind;
  constexpr std::size_t fewest_steps = 8;
  constexpr std::size_t most_steps = 120;
  const auto steps = [&body](vector_step::kind what) {
    return static_cast<std::size_t>(std::ranges::count(body, what, &vector_step::what));
  };
  if (steps(load) > most_loads || steps(shift_left) != 0 || steps(logic) > most_steps || steps(logic) < fewest_steps)
    return body;
  walk search(body);
  for (std::size_t done = 0; done < attempts; ++done) search.attempt();
  return search.best_body();
}

}  // namespace topolife::detail
