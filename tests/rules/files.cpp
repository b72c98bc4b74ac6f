#include "support/checks.hpp"

#include <topolife/testing.hpp>

#include <cmath>
#include <complex>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace fs = std::filesystem;
using cells = std::vector<point<2>>;

namespace {

cells cells_in(std::string_view text, const notation& overrides = {}) {
  return live_cells(as<point<2>, bool>(parse_document(text, overrides).world));
}

std::string written(const document& contents, file_format format) {
  std::ostringstream out;
  write_document(out, contents, format);
  return out.str();
}

}  // namespace

TEST_CASE("a glider, in every format and with ordinary mess") {
  using namespace std::string_view_literals;
  for (const std::string_view text : {"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\ntrailing words"sv,
                                      "bo$2bo$3o"sv,
                                      "\xef\xbb\xbf  X=1,Y=1,Rule=Life\r\n  bo$ 2 bo$\r\n#C here\r\n3o!"sv,
                                      "#O Andr\xe9\rx = 3, y = 3\rBO$2BO$3O!"sv,
                                      "\xff\xfe"
                                      "b\0o\0$\0"
                                      "2\0b\0o\0$\0"
                                      "3\0o\0"sv,
                                      "!Name: glider\n.O\n..O\nOOO\n"sv,
                                      "  .*.\n  ..*\n  ***\n"sv,
                                      "#Life 1.05\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***\n"sv,
                                      "#Life 1.06\n1 0\n 2 1\n0 2\n1 2\n2 2\n2 2\n"sv,
                                      "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n"sv,
                                      "[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"sv,
                                      "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L .A$2.A$\n#L 3A\n"sv,
                                      "sep=;\nx;y\n1;0\n2;1\n0;2\n1;2\n2;2\n"sv,
                                      "1 0 # the head\n2 1\n0 2\n1 2\n2 2\n"sv,
                                      "[[1, 0], [2, 1],\n [0, 2], [1, 2], [2, 2]]"sv,
                                      "[\n [\n  1,\n  0\n ],\n [2, 1], [0, 2], [1, 2], [2, 2]\n]"sv,
                                      "[1, 0]\n[2, 1] : 1\n[0, 2]\n[1, 2]\n[2, 2]\n[5, 5] : 0\n"sv,
                                      "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]"sv,
                                      "(1, 0) (2, 1)\n(0, 2) (1, 2) (2, 2)"sv,
                                      "xq4_456"sv,
                                      ".o.\n..o\nooo\n"sv}) {
    INFO(std::string(text));
    CHECK(cells_in(text) == glider());
  }
}

TEST_CASE("what is not a pattern is refused, with the line") {
  CHECK_REFUSED("empty", parse_document(" \n"));
  CHECK_REFUSED("line 2: a bracket is not closed", parse_document("[[4, 5],\n [6, 7]"));
  CHECK_REFUSED("two levels of brackets", parse_document("[[[2, 3], [4, 5]], [[6, 7], [8, 9]]]"));
  CHECK_REFUSED("empty", parse_document("#C only a comment\n"));
  CHECK_REFUSED("line 1", parse_document("<html>404</html>"));
  CHECK_REFUSED("line 1", parse_document("sorry"));
  CHECK_REFUSED("not a text file", parse_document(std::string("\x89XYZ\0\0\0", 7)));
  CHECK_REFUSED("cut short", parse_document("\x1f\x8b\x08"));
  CHECK_REFUSED("cut short", parse_document("x = 3, y = 3\n"));
  CHECK_REFUSED("line 2: the data ends with the count 2", parse_document("x = 3, y = 3\nbo$2"));
  CHECK_REFUSED("line 2: \"z\"", parse_document("x = 3, y = 3\nozo!"));
  CHECK_REFUSED("line 2: a run's count", parse_document("x = 1, y = 1\n99999999999999999999999o!"));
  CHECK_REFUSED("2^36", parse_document("x = 1, y = 1\n4000000000000000o!"));
  CHECK_REFUSED("state 3", parse_document("x = 1, y = 1, rule = B3/S23\nC!"));
  CHECK_REFUSED("Unheard", parse_document("x = 1, y = 1, rule = Unheard\nA!"));
  CHECK_REFUSED("line 3", parse_document("[M2]\n$*$\n4 0 7 0 0\n"));
  CHECK_REFUSED("line 2", parse_document("0 0\n1 2 3\n"));
  CHECK_REFUSED("line 1: the cell (9, 1)", parse_document("9 1\n", {.topology = "box:4x4"}));
  CHECK_REFUSED("line 1", parse_document("010\n01\n111\n"));
  CHECK_REFUSED("does not fit", open_named("glider", {.topology = "box:2x2"}));
  CHECK(parse_document("x = 3, y = 3\nbo$2bo$").warnings.size() == 1);
  CHECK_REFUSED("version \"4\"", parse_document("#topolife 4\n0 0\n"));
}

TEST_CASE("placement") {
  CHECK(cells_in("x = 3, y = 1\n3o!", {.topology = "box:6x4"}) == cells{{1, 1}, {2, 1}, {3, 1}});
  CHECK(cells_in("x = 3, y = 1, rule = B3/S23:T6,4\no!") == cells{{-1, 0}});
  CHECK(cells_in("#CXRLE Pos=2,1 Gen=7\nx = 1, y = 1, rule = B3/S23:T6,4\no!") == cells{{2, 1}});
  const document clipped = parse_document("x = 9, y = 1, rule = B3/S23:P2,2\n9o!");
  CHECK(live_cells(clipped.world) == std::vector<any_cell>{{-1, -1}, {0, -1}});
  CHECK(clipped.warnings.size() == 1);
  CHECK(parse_document("|* | *|").world.topology().lattice() == box({2, 1, 2}).lattice());
}

TEST_CASE("flags win over the file") {
  const auto words = [](const notation& flags) {
    const document opened = parse_document("x = 1, y = 1, rule = B2/S34H:T8,8\no!", flags);
    return notation_of(opened.world.topology(), opened.rule);
  };
  CHECK(words({}) == notation{":T8,8", "", "B2/S34H"});
  CHECK(words({.rule = "life"}) == notation{":T8,8", "", "B3/S23"});
  CHECK(words({.topology = "box:5x5"}) == notation{"box:5x5", "", "B2/S34H"});
  CHECK(words({.neighbours = "von-neumann"}) == notation{":T8,8", "", "B2/S34V"});
}

TEST_CASE("flags that change the rule leave the cells and the neighbours alone") {
  const any_world start = world(torus({8, 8}, moore(2)), glider());
  const any_rule flashing = rules::life_like({0}, {});
  for (const file_format format : {file_format::rle, file_format::coords}) {
    const document opened = parse_document(written({start.renumbered(1), flashing}, format), {.rule = "B5/S45"});
    CHECK(opened.world == start);
    CHECK(opened.world.topology().lattice() == start.topology().lattice());
  }
  CHECK(cells_in(written({world(torus({8, 8}), glider({5, 5})), rules::conway}, file_format::rle),
                 {.topology = ":T8,8"}) == glider({1, 1}));
}

TEST_CASE("under birth on zero, Golly's files list what differs from the background") {
  CHECK(background(parse_document("x = 1, y = 1, rule = B0/S8\no!").world) == 1);
  CHECK(background(parse_document("x = 1, y = 1, rule = B0/S\no!").world) == 0);
  CHECK(background(parse_document("#CXRLE Gen=1\nx = 1, y = 1, rule = B0/S\no!").world) == 1);
  CHECK(population(parse_document("x = 1, y = 1, rule = B0/S8:T4,4\no!").world) == 15);
}

TEST_CASE("every named world is saved and resumed, in each format that fits it") {
  const std::vector<notation> settings{{"infinite", "", "B3/S23"},
                                       {"infinite", "", "B0/S2"},
                                       {"infinite", "", "B02/S8"},
                                       {"infinite", "", "345/2/200"},
                                       {"infinite:1d", "", "W31"},
                                       {"infinite:3d", "", "3D4,5/5"},
                                       {"torus:3x4x5", "von-neumann", "B1/S2"},
                                       {"box:3^5", "", "scaled"},
                                       {"torus:7x6", "", "B03/S8"},
                                       {"torus:8x6", "", "B45/S34L"},
                                       {"moebius:7x5", "hex-rows", "B2/S34"},
                                       {"klein:6x5", "", "tlife"},
                                       {"sphere:5", "", "WireWorld"},
                                       {":K6*+1,5", "", "B2/S34H"},
                                       {"torus:infx4", "offsets:1,2/0,0", "B1/S"},
                                       {"hyperbolic:5,4", "", "/2/3"},
                                       {"penrose:2", "corners", "B3/S23"},
                                       {"geodesic:2", "", "B2/S34"}};
  for (const notation& words : settings) {
    INFO(words.topology, " ", words.rule);
    const setting where = parse_setting(words);
    const auto starts = testing::worlds_on<any_state>(where.topology, where.rule.states());
    const std::size_t dimensions = where.topology.lattice() ? where.topology.lattice()->dimensions() : 99;
    std::vector formats{file_format::coords};
    if (dimensions <= 2) formats.insert(formats.end(), {file_format::rle, file_format::macrocell});
    if (dimensions <= 2 && where.rule.states() == 2) formats.push_back(file_format::cells);
    if (dimensions == 3) formats.push_back(file_format::rle3);
    CHECK(testing::for_all(
        [&] {
          const document saved{*starts | evolve(where.rule, *rc::gen::element(0, 1, 2)),
                               where.rule,
                               {"Name", "André", {"x = 1, y = 1", "", "  topolife 9"}}};
          for (const file_format format : formats) {
            const document opened = parse_document(written(saved, format));
            RC_ASSERT(opened.world == saved.world);
            RC_ASSERT(opened.world.generation() == saved.world.generation());
            RC_ASSERT(notation_of(opened.world.topology(), opened.rule) == notation_of(where.topology, where.rule));
            RC_ASSERT(opened.about == saved.about);
          }
        },
        {.trials = 12}));
  }
}

TEST_CASE("a format that cannot hold the world says so") {
  CHECK_REFUSED("this world has 3", written({world(box({2, 2, 2})), rules::conway}, file_format::rle));
  CHECK_REFUSED("only lattices", written({world(geodesic(1)), rules::conway}, file_format::macrocell));
  CHECK_REFUSED("two states", written(parse_document("x = 1, y = 1, rule = /2/3\nB!"), file_format::cells));
  const auto pairs = [](std::pair<int, std::string> cell) { return std::array{std::move(cell)}; };
  CHECK(written({world(pairs, {{1, "a b"}}), [](bool, int) { return false; }}, file_format::coords) ==
        "#topolife 2\n1 a%20b\n");
}

TEST_CASE("a macrocell file is never expanded") {
  const any_world far = open_named("gun").world | evolve(rules::conway, 1'000'000'000'000);
  CHECK(parse_document(written({far, rules::conway}, file_format::macrocell)).world == far);
}

TEST_CASE("files are replaced whole or not at all") {
  const scratch_folder folder;
  const fs::path file = folder.path / "gun.rle.gz";
  save_file(file, open_named("gun"));
  CHECK(std::ifstream(file).get() == 0x1f);
  CHECK_REFUSED("gun.rle.gz", save_file(file, open_named("3d-ship")));
  CHECK(open_file(file).world == open_named("gun").world);
  CHECK(std::distance(fs::directory_iterator(folder.path), {}) == 1);

  fs::create_symlink("gun.rle.gz", folder.path / "link.rle");
  save_file(folder.path / "link.rle", open_named("acorn"));
  CHECK(open_file(file).about.name == "acorn");
  CHECK_REFUSED("No space", save_file("/dev/full", open_named("gun"), file_format::rle));
}

TEST_CASE("a graph is saved by reference, and the two files can move together") {
  const scratch_folder folder;
  fs::create_directory(folder.path / "before");
  std::ofstream(folder.path / "before/my edges.csv") << "from,to\nNew York,a:1\na:1,\"#b\"\n";
  const any_world w = world(read_graph(folder.path / "before/my edges.csv"), soup(1));
  save_file(folder.path / "before/state.coords", {w, rules::conway});
  fs::rename(folder.path / "before", folder.path / "after");
  CHECK(open_file(folder.path / "after/state.coords").world == w);
}

TEST_CASE("a stream that is set to throw is read and written like any other") {
  std::istringstream in("bo$2bo$3o!");
  in.exceptions(std::ios::failbit | std::ios::badbit | std::ios::eofbit);
  CHECK(population(read_document(in).world) == 5);
  std::ofstream full("/dev/full");
  full.exceptions(std::ios::badbit);
  CHECK_REFUSED("cannot be written",
                write_document(full, {world(box({999, 999}), soup(0.5)), rules::conway}, file_format::rle));
}

TEST_CASE("a counting rule and a pattern move to a topology that they do not name") {
  const any_space squares = parse_topology("torus:9x9");
  CHECK(detail::rule_moved_to(parse_rule("B2/S34H"), squares).name() == "B2/S34");
  CHECK_THROWS_AS(detail::rule_moved_to(parse_rule("B2a/S"), parse_topology("infinite", "hex")), error);

  const document opened = detail::parse_document_on("x = 3, y = 1, rule = B2/S34H\n3o!", squares);
  CHECK(opened.world == any_world(squares, {{3, 4}, {4, 4}, {5, 4}}));
  CHECK(opened.rule.name() == "B2/S34");
}

TEST_CASE("an array keeps its own type of number") {
  const scratch_folder folder;
  const fs::path file = folder.path / "numbers.npy";
  const auto grid = torus({3, 2});
  const auto comes_back = [&]<class State>(const std::vector<State>& states, std::string_view type) {
    save_file(file, from_states(grid, states));
    std::string header;
    std::getline(std::ifstream(file), header);
    CHECK(header.find(std::string(type) + "', 'fortran_order': False, 'shape': (2, 3)") != std::string::npos);
    CHECK(open_array<State>(file, grid) == from_states(grid, states));
  };
  comes_back(std::vector<std::complex<float>>{{1, 2}, {}, {0, -1}, {}, {}, {}}, "c8");
  CHECK_REFUSED("(0, 0) is (1, 2), which does not fit float64", open_array<double>(file, grid));
  comes_back(std::vector<std::int64_t>{0, 1, -2, 0, 0, std::numeric_limits<std::int64_t>::max()}, "i8");
  CHECK(open_array<double>(file, grid)({2, 0}) == -2);
  CHECK_REFUSED("is -2, which does not fit uint8", open_array<any_state>(file, grid));
  comes_back(std::vector<double>{0, 1e300, 0.5, std::nan(""), 0, 1}, "f8");
  CHECK_REFUSED("does not fit complex64", open_array<std::complex<float>>(file, grid));
  CHECK_REFUSED("does not fit int64", open_array<std::int64_t>(file, grid));

  CHECK(open_array<double>(file, infinite<2>())({2, 0}) == 0.5);
  CHECK_REFUSED("shape is (2, 3), but the topology needs (3, 2)", open_array<double>(file, torus({2, 3})));
  CHECK_REFUSED("has 1 dimension", open_array<double>(file, torus({6})));
  CHECK_REFUSED("rle holds only whole states", save_file(folder.path / "a.rle", open_array<double>(file, grid)));
  fs::resize_file(file, fs::file_size(file) - 1);
  CHECK_REFUSED("cut short", open_array<double>(file, grid));

  const auto wide = from_states(grid, std::vector<std::int64_t>{300, 1, 0, 0, 0, 0});
  CHECK_REFUSED(".npy holds", save_file(folder.path / "a.coords", wide));
  save_file(folder.path / "a.coords", wide.with({0, 0}, 2));
  CHECK(open_cells(folder.path / "a.coords", grid)({0, 0}) == 2);
  CHECK_REFUSED("not a .npy file", open_array<double>(folder.path / "a.coords", grid));
}

TEST_CASE("an array of numbers is read in either byte order, and in Fortran's") {
  using namespace std::string_literals;
  const scratch_folder folder;
  const std::string header = "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2), }\n";
  std::ofstream(folder.path / "a.npy") << "\x93NUMPY\1\0"s << static_cast<char>(header.size()) << '\0' << header
                                       << "\0\1\1\0\xff\xfe\0\4"s;
  CHECK(open_array<double>(folder.path / "a.npy", box({2, 2})) ==
        from_states(box({2, 2}), std::vector<double>{1, -2, 256, 4}));
}

TEST_CASE("an error from the system keeps its code") {
  const auto code_from = [](const auto& work) {
    try {
      work();
    } catch (const file_error& problem) {
      return problem.code();
    }
    return std::error_code();
  };
  CHECK(code_from([] { open_file("/no/such/folder/a.rle"); }) == std::errc::no_such_file_or_directory);
  CHECK(code_from([] { open_file("/"); }) == std::errc::is_a_directory);
  CHECK(code_from([] { save_file("/dev/null/a.rle", open_named("glider")); }) == std::errc::not_a_directory);
}

TEST_CASE("cells of several types are saved, and opened again, by their names") {
  const scratch_folder folder;
  const std::vector<any_cell> nodes{any_cell(7), any_cell(std::string("hub")), any_cell(point{1, 2})};
  const auto mixed = finite(nodes, [](const any_cell& /*cell*/) { return std::vector<any_cell>{}; });
  const any_world start(mixed, {nodes[1], nodes[2]});
  save_file(folder.path / "mixed.coords", start);
  CHECK(open_cells(folder.path / "mixed.coords", mixed) == start);
}
