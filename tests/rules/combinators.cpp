#include "support/drawing.hpp"

#include <sstream>

namespace {

using testing::for_all;

const auto highlife = rules::life_like({3, 6}, {2, 3});
const auto billiards = rules::margolus({0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15});

any_rule draw_nested_rule(int depth, bool keeps_emptiness) {
  const auto part = [=] { return draw_nested_rule(depth - 1, keeps_emptiness); };
  const auto seed = any_from<std::uint64_t>(0, 3);
  switch (any_from(0, depth == 0 ? 4 : 9)) {
    case 0: return rules::conway;
    case 1: return parse_rule("345/2/4");
    case 2: return rules::wireworld;
    case 3:
      return [](bool alive, const neighbourhood<bool>& around, moment now) {
        return around.at({1, 0}) ? now.chance(0.5) : alive;
      };
    case 4: return rules::second_order(one_in(2) ? any_rule(highlife) : billiards);
    case 5: return rules::alternating(part(), part(), part());
    case 6: return rules::where([](point<2> p) { return (p[0] + (2 * p[1])) % 5 < 2; }, part(), part());
    case 7: return rules::where(soup(0.5, seed), part(), part());
    case 8: return keeps_emptiness ? part() : rules::noisy(part(), 0.1, seed);
    default: return rules::asynchronous(part(), 0.7, seed);
  }
}

double density_of(const any_world& w) {
  return static_cast<double>(population(w)) / static_cast<double>(all_cells(w).size());
}

}  // namespace

TEST_CASE("nested rules are the same on every engine, and their steps compose under chance") {
  int vectorised = 0;
  CHECK(for_all(
      [&vectorised] {
        const bool is_endless = one_in(3);
        const any_rule rule = draw_nested_rule(any_from(1, 2), is_endless);
        const any_space where = is_endless ? infinite<2>() : one_in(2) ? torus({12, 10}) : box({9, 70});
        const any_world start = any_world(patch(where, 6, draw_states(rule.states()))).renumbered(any_from(-3, 3));
        const int first = any_from(0, 4);
        const any_world end = start | evolve(rule, first) | evolve(rule, 3);
        vectorised += last_engine(end) == engine::dense || last_engine(end) == engine::tiles ? 1 : 0;
        return end == (start | evolve(rule, first + 3, {.engine = engine::reference}));
      },
      {.trials = 80}));
  CHECK(vectorised >= 60);
}

TEST_CASE("each combinator means what it says") {
  const any_world start(torus({40, 30}), [](const any_cell& cell) {
    return static_cast<any_state>(soup(0.5, 1)(cell) ? 0 : 1 + static_cast<int>(soup(0.3, 2)(cell)));
  });
  const any_rule brain = parse_rule("/2/3");
  const auto as_two = mapped([](any_state state) { return static_cast<any_state>(state == 1); });
  CHECK((start | evolve(rules::alternating(brain, rules::conway), 2)) ==
        (start | evolve(brain) | as_two | evolve(rules::conway)));

  const auto is_west = [](point<2> p) { return p[0] < 20; };
  const any_region west{{0, 0}, {19, 29}};
  const any_region east{{20, 0}, {39, 29}};
  CHECK((start | evolve(rules::where(is_west, rules::conway, brain))) ==
        overlay(start | as_two | evolve(rules::conway) | cropped(west), start | evolve(brain) | cropped(east)));

  const auto drowsy = [](bool alive, int live, moment now) {
    return now.chance(0.6) ? live == 3 || (alive && live == 2) : alive;
  };
  const any_world soup_start = start | as_two;
  CHECK((soup_start | evolve(rules::asynchronous(rules::conway, 0.6, 4), 9)) ==
        (soup_start | evolve(seeded(drowsy, 4), 9)));
  CHECK((soup_start | evolve(seeded(rules::alternating(drowsy, drowsy), 4), 9)) ==
        (soup_start | evolve(seeded(drowsy, 4), 9)));

  const auto counts = histogram(any_world(torus({300, 300})) | evolve(rules::noisy(brain, 0.2)));
  CHECK(std::abs(counts[1] - 9000) < 400);
  CHECK(std::abs(counts[2] - 9000) < 400);

  const auto ring = [](int cell) { return std::array{cell - 1, cell + 1}; };
  const auto spread = [](bool alive, int live) { return alive || live > 0; };
  CHECK(population(world(ring, {0}) |
                   evolve(rules::where([](int cell) { return cell < 3; }, spread, rules::conway), 10)) == 13);
}

TEST_CASE("directed site percolation dies out below its threshold of 0.70549, and lives above it") {
  const auto line = torus({2000}, offsets({{0}, {1}}));
  const auto after = [&](double p) {
    return world(line, soup(1)) | evolve([p](bool, int wet, moment now) { return wet > 0 && now.chance(p); }, 20'000);
  };
  CHECK(population(after(0.69)) == 0);
  CHECK(density_of(after(0.72)) > 0.3);
}

TEST_CASE("asynchronous Life falls to Life's own density at a synchrony of about 0.9") {
  const auto density = [](double synchrony, int steps) {
    return density_of(world(torus({512, 512}), soup(0.5)) |
                      evolve(rules::asynchronous(rules::conway, synchrony, 1), steps));
  };
  CHECK(std::abs(density(0.9, 300) - 0.108) < 0.008);
  CHECK(density(0.85, 4000) > 0.1);
  CHECK(density(0.95, 4000) < 0.04);
}

TEST_CASE("second-order rules and billiard balls run backward exactly, and the balls are conserved") {
  const auto exchange = mapped([](any_state s) { return static_cast<any_state>(s >> 1 | (s & 1) << 1); });
  for (const any_space& where :
       {any_space(torus({30, 20}, hexagonal)), any_space(geodesic(3)), any_space(infinite<2>())}) {
    const any_world start = patch(where, 5, soup(0.4));
    const auto there_and_about = evolve(rules::second_order(rules::conway), 40) | exchange;
    CHECK((start | there_and_about) != start);
    CHECK((start | there_and_about | there_and_about) == start);
  }

  // The table is its own inverse, so the way back takes the two partitions in the other order.
  for (const auto& table : {torus({40, 30}), infinite<2>()}) {
    const auto start = patch(table, 12, soup(0.2));
    const auto later = start | evolve(billiards, 500);
    CHECK(population(later) == population(start));
    CHECK(later != start);
    CHECK((later.renumbered(1) | evolve(billiards, 500)) == start);
  }
}

TEST_CASE("a Margolus rule keeps HashLife and cycles, even if it fills empty space") {
  const auto ball = world(infinite<2>(), {{0, 0}});
  CHECK((ball | evolve(billiards, 1'000'000'000'001)) == (ball | moved({1'000'000'000'001, 1'000'000'000'001})));
  CHECK(find_cycle(ball, billiards) == cycle{0, 2, {2, 2}});

  const auto critters = patch(infinite<2>(), 5, soup(0.5)).renumbered(1);
  const auto wanted = critters | evolve(parse_rule("critters"), 41, {.engine = engine::reference});
  CHECK(background(wanted));
  for (const engine which : {engine::tiles, engine::hashlife, engine::sparse})
    CHECK((critters | evolve(parse_rule("critters"), 41, {.engine = which})) == wanted);
}

TEST_CASE("a rule's name holds all of it, so a saved run resumes exactly") {
  const any_rule nested = rules::noisy(
      rules::alternating(rules::asynchronous(highlife, 0.1 + 0.2, 3), rules::alternating(billiards, rules::conway)),
      1e-3, 9);
  CHECK(nested.name() ==
        "noisy(asynchronous(B36/S23,0.30000000000000004,3)|(M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15|B3/S23),0.001,9)");
  CHECK(seeded(parse_rule("Noisy( life , .5, 1 )"), 2).name() == "noisy(B3/S23,0.5,2)");
  CHECK(parse_rule("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15").name() == billiards.name());

  for (const notation& words :
       {notation{"torus:20x12", "", nested.name()}, notation{"box:9x9", "hex", "B2/S34|B2/S3"},
        notation{"", "", "asynchronous(B2/S34H,0.5,1)"}, notation{"", "", "critters"},
        notation{"", "", "second-order(tlife)"}, notation{"", "", "asynchronous(bosco,0.5,1)"}}) {
    CAPTURE(words.rule);
    const auto [where, rule, warnings] = parse_setting(words);
    const any_world halfway = any_world(patch(where, 4, soup(0.5))) | evolve(rule, 3);
    for (const file_format format : {file_format::rle, file_format::coords, file_format::macrocell}) {
      std::ostringstream out;
      write_document(out, {halfway, rule}, format);
      const document opened = parse_document(out.str());
      CHECK((opened.world | evolve(opened.rule, 4)) == (halfway | evolve(rule, 4)));
    }
  }
}

TEST_CASE("a combination that has no meaning is refused") {
  CHECK_REFUSED("from 0 to 1", rules::asynchronous(rules::conway, 1.1));
  CHECK_REFUSED("declared(rule", rules::noisy([](int self, int) { return self; }, 0.1));
  CHECK_REFUSED("two states", rules::second_order(rules::wireworld));
  CHECK_REFUSED("at least one", rules::alternating({}));
  CHECK_REFUSED("must be even", world(torus({5, 4})) | evolve(billiards));
  CHECK_REFUSED("plane of squares", world(infinite<3>()) | evolve(billiards));
  CHECK_REFUSED("0 to 15", parse_rule("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,16"));
  CHECK_REFUSED("16 numbers", parse_rule("M0,8,4"));
  CHECK_REFUSED("a rule is missing", parse_rule("life|"));
  CHECK_REFUSED("different neighbours", parse_rule("B2/S34H|B2/S3V"));
  CHECK_REFUSED("do not match", parse_rule("noisy(life,0.1,2"));
  CHECK_REFUSED("a probability and a seed", parse_rule("noisy(life)"));
  CHECK_REFUSED("256 deep", parse_rule(std::string(500, '(') + "life" + std::string(500, ')')));
  std::string overlaid = "B3/S23";
  while (overlaid.size() < 100'000) overlaid += "Super";
  CHECK_REFUSED("only one of the suffixes", parse_document("x = 1, y = 1, rule = " + overlaid + "\no!"));

  // A rule has a name just as long as that can be read back.
  any_rule nested = rules::conway;
  for (int depth = 0; depth < 256; ++depth) nested = rules::noisy(nested, 0.5);
  CHECK(parse_rule(nested.name()).name() == nested.name());
  CHECK(rules::noisy(nested, 0.5).name().empty());
}
