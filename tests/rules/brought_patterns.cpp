// Patterns from programs that know nothing of Life, and the corners of Golly's own formats.
#include "support/checks.hpp"

using namespace std::string_literals;

namespace {

std::string shown(const document& opened) { return display(opened.world, {.dead = "."}); }

bool warns_of(const document& opened, const std::string& text) {
  return opened.warnings.size() == 1 && opened.warnings[0].find(text) != std::string::npos;
}

const std::string hook = "**.\n*.*\n**.";

}  // namespace

TEST_CASE("a table of 0s and 1s is a grid when a row repeats, however it was written") {
  for (const std::string text :
       {"1 1 0\n1 0 1\n1 1 0\n", "110\n101\n110", "1,1,0\r\n1,0,1\r\n1,1,0\r\n", "1;1;\n1;;1\n1;1;\n",
        "1\t1\t0\n1\t0\t1\n1\t1\t0\n",
        "# saved\n1.0e+00 1.0e+00 0.0e+00\n1.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 0.0e+00\n",
        "[[1. 1. 0.]\n [1. 0. 1.]\n [1. 1.\n  0.]]\n", "[[1,1,0],[1,0,1],[1,1,0]]",
        "array([[ True,  True, False],\n       [ True, False,  True],\n       [ True,  True, False]])\n",
        ",0,1,2\n0,1,1,0\n1,1,0,1\n2,1,1,0\n", "\"1\",\"1\",\"0\"\n\"1\",\"0\",\"1\"\n\"1\",\"1\",\"0\"\n"}) {
    INFO(text);
    CHECK(shown(parse_document(text)) == hook);
    CHECK(parse_document(text).warnings.empty());
  }
  CHECK(shown(parse_document("1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1")) == "*...............*");
  CHECK(shown(parse_document("010\n001\n111\n")) == ".*.\n..*\n***");
}

TEST_CASE("otherwise it is coordinates, with a warning unless something settles it") {
  const std::string text = "0 1 0\n0 0 1\n1 1 1\n";
  CHECK(bounds(parse_document(text).world)->min.size() == 3);
  CHECK(warns_of(parse_document(text), "--as grid"));
  CHECK(parse_document(text, {.topology = "torus:4^3"}).warnings.empty());
  CHECK(parse_document(text, {}, {.as = "coords"}).warnings.empty());
  CHECK(population(parse_document(text, {.topology = "torus:8x8"}).world) == 5);
  CHECK(population(parse_document(text, {}, {.as = "grid"}).world) == 5);
  CHECK(population(parse_document("0 0\n0 1\n0 0\n", {}, {.as = "coords"}).world) == 2);
  CHECK(parse_document("0 0\n5 1\n0 0\n").warnings.empty());
  CHECK(histogram(parse_document("0 2\n3 1\n", {.rule = "WireWorld"}, {.as = "grid"}).world)[3] == 1);
  CHECK_REFUSED("line 2", parse_document("0 1\n1 0 1\n", {}, {.as = "grid"}));
  CHECK_REFUSED("cannot be read as", parse_document(text, {}, {.as = "jpeg"}));
}

TEST_CASE("a list of tuples is not one long row") {
  CHECK(population(parse_document("[(1,0), (2,1), (0,2), (1,2), (2,2), (5,5), (6,6), (7,7), (8,8)]").world) == 9);
  CHECK(parse_document("[(1, 0), (0, 1)]").warnings.empty());
}

TEST_CASE("coordinates are told past a list's name, or by the names of their columns") {
  for (const char* text :
       {"pair = np.array([[4, 5],\n[6, 7]])", "p2 = [\n(4, 5),\n(6, 7)\n]", "{\"a\": [[4,5],[6,7]]}"}) {
    CHECK_MESSAGE(parse_document(text).world == parse_document("4 5\n6 7\n").world, text);
    CHECK_MESSAGE(parse_document(text).warnings.empty(), text);
  }
  CHECK(population(parse_document("x,y\n[[4,5],[6,7]]").world) == 2);
  CHECK_REFUSED("how any pattern starts", parse_document("from (2, 3) to (3, 2)"));
  CHECK_REFUSED("line 2: a coordinate", parse_document("x,y\nNaN,5\n6,7\n"));
}

TEST_CASE("a row may start with a hash") {
  for (const std::string text : {"##.\n#.#\n##.\n", "##_\n#_#\n##_\n", "##\n# #\n##\n", "!Name: hook\n##.\n#.#\n##.\n",
                                 "# a hook\n##.\n#.#\n##.\n"})
    CHECK_MESSAGE(shown(parse_document(text)) == hook, text);
  CHECK(shown(parse_document(".#\n#\n.#\n")) == ".*\n*.\n.*");
  CHECK_REFUSED("two marks", parse_document("*#*\n#*#\n##*\n"));
}

TEST_CASE("PBM, in text and packed") {
  CHECK(shown(parse_document("P1\n# a hook\n3 3\n110 101\n1 1 0\n")) == hook);
  CHECK(shown(parse_document("P4 3 3\n\xc0\xa0\xc0")) == hook);
  CHECK(population(parse_document("P4 3 3\n\xc0\xa0\xc0", {}, {.as = "negative"}).world) == 3);
  CHECK(population(parse_document("P4 8 5\n\0\0\0\0\1"s).world) == 1);
  CHECK_REFUSED("cut short", parse_document("P4 3 3\n\xc0\xa0"));
  CHECK_REFUSED("cut short", parse_document("P1 4000000000 4000000000 1"));
  for (const char* header : {"P4\r\n3 3\r\n", "P4 3 3\r\n", "P4\n3 3# a hook\n"})
    CHECK_MESSAGE(shown(parse_document(header + "\xc0\xa0\xc0"s)) == hook, header);
  CHECK(population(parse_document("P4 8 2\r\n\n").world) == 4);
  CHECK_REFUSED("1 byte more", parse_document("P4 3 3 \n\xc0\xa0\xc0"));
  CHECK_REFUSED("PGM", parse_document("P2 1 1 255 0"));
  CHECK_REFUSED("topolife::readers", parse_document("\x89PNG\r\n"));
}

TEST_CASE("rule lines that Golly honours") {
  for (const std::string text : {"#MCell 4.20\n#GOLLY B36/S23\n#L 3A\n", "#Life 1.06\n#R 23/36\n0 0\n",
                                 "#Life 1.05\n#R23/36\n*\n", "[M2]\n#RB36/S23\n*$\n", "#r23/36\no!",
                                 "x = 1, y = 1, rule = B36/S23, h = 0, other=1\no!", "x=1,y=1,rule=B36/S23,\no4!"})
    CHECK_MESSAGE(parse_document(text).rule.name() == "B36/S23", text);
  CHECK(parse_document("[M2]\n#G17\n*$\n").world.generation() == 17);
  CHECK(parse_document("#Life 1.06\n#Rows follow\n0 0\n").rule.name() == "B3/S23");
  CHECK(parse_document("x = 1, y = 1, rule = MAPAAD//w==:T4,4, h = 1\no!").world.topology().is_finite());
  CHECK(shown(parse_document("#MCell 4.20\n#RULE 23/3\n#L AB$C.D$EF\n")) == hook);
}

TEST_CASE("RLE3 that gives no position or size has Golly's") {
  const document opened = parse_document("3D version=1\nx=1 y=1 z=1 rule=3D4,5/5\no!");
  CHECK(notation_of(opened.world.topology(), opened.rule).topology == "torus:100x100x100");
  CHECK(bounds(opened.world)->min == any_point{0, 0, 0});
}

TEST_CASE("a LifeViewer script that adds cells gets a warning") {
  CHECK(warns_of(parse_document("o!\n#C [[ RLE one o! PASTE one 5 5 ]]"), "LifeViewer"));
  CHECK(parse_document("#C [[ ZOOM 4 ]] PASTE\no!").warnings.empty());
}

TEST_CASE("a comment that looks like a row of cells is a comment, unless the file is made of such rows") {
  const any_world wanted = parse_document("bo$2bo$3o!").world;
  for (const std::string comment : {"#O\n", "#N Glider\n#O\n#C A ship.\n", "#X\n", "#***\n", "####\n#O \n"}) {
    for (const char* cells : {"x = 3, y = 3, rule = B3/S23\nbob$2bo$3o!", "bo$2bo$3o!", "1 0\n2 1\n0 2\n1 2\n2 2\n"})
      CHECK_MESSAGE(parse_document(comment + cells).world == wanted, comment, cells);
  }
  CHECK(parse_document("#N Glider\n#O\n.O.\n..O\nOOO\n").world == wanted);
  CHECK(parse_document(".#.\n..#\n###\n").world == wanted);
}

TEST_CASE("blocks and coordinates keep their places, whatever version the file gives") {
  const any_world wanted = parse_document("-6 -2\n-5 -2\n4 3\n").world;
  for (const std::string start : {"", "#Life 1.02\n", "#Life 1.05\n#N\n", "#Life 1.06\n", "#C two\n#Period 1\n"}) {
    for (const char* cells : {"#P -6 -2\n**\n#P 4 3\n*\n", "-6 -2\n-5 -2\n4 3\n", "#P -6 -2\n**\n4 3\n"})
      CHECK_MESSAGE(parse_document(start + cells).world == wanted, start, cells);
  }
  CHECK(parse_document("#R 23/36\n0 0\n").rule.name() == "B36/S23");
  CHECK(parse_document("#Life 1.06\n#D R-pentomino\n0 0\n").about.comments == std::vector{"R-pentomino"s});
}

TEST_CASE("a line that is neither read nor a comment is named") {
  CHECK(warns_of(parse_document("#P 4 5\nx = 1, y = 1\no!"), "line 1, \"#P 4 5\""));
  CHECK(warns_of(parse_document("#Life 1.05\n*\n#I gun 4 5\n"), "line 3"));
  CHECK(warns_of(parse_document("xq4_456\nxs4_33\n"), "xs4_33"));
  CHECK(warns_of(parse_document("#MCell 4\n#DIV #NOISE,act=1\n#L A\n"), "#NOISE"));
  for (const char* text : {"#DIV/0!,1,0\n0,1,0\n0,1,0\n", "0,1,#N/A\n0,1,0\n0,1,0\n", "#NV;1\n0;1\n"})
    CHECK_REFUSED("spreadsheet's error", parse_document(text));
  CHECK(population(parse_document("#X,Y\n#10,5\n4,5 #NB! the head\n").world) == 1);
}

TEST_CASE("text outside the rows of a list is named, unless it is the list's own name or type") {
  const std::string rows = "[[1,1,0],\n[1,0,1],\n[1,1,0]]";
  for (const std::string& text :
       {"hook = np.array(" + rows + ", dtype=uint8)", "const hook = " + rows + ";", "{\"cells\": " + rows + "}"}) {
    CHECK_MESSAGE(shown(parse_document(text)) == hook, text);
    CHECK_MESSAGE(parse_document(text).warnings.empty(), text);
  }
  CHECK(warns_of(parse_document("[" + rows + "," + rows + "]"), "several lists"));
  CHECK(warns_of(parse_document(rows + " * 2"), "line 3, \"* 2\""));
  CHECK(warns_of(parse_document("{\"rule\": \"B36/S23\", \"cells\": " + rows + "}"), "B36/S23"));
  CHECK(warns_of(parse_document("[[4, 5],\n[6, 7]] and more"), "line 2, \"and more\""));
  for (const char* text : {"[[4, 5],\n...,\n[6, 7]]", "[(4, 5),\n[8, 9], (6, 7)]", "[[1,1,0],\n1, [1,1,0]]"})
    CHECK_REFUSED("none of its rows", parse_document(text));
}

TEST_CASE("dblife has counts, and moves its cursor") {
  CHECK(parse_document("! two\n2k10h@!\n12.2O\n.\nO\n").world == parse_document("2 -2\n3 -2\n-10 0\n").world);
  CHECK(shown(parse_document("! a hook\n2O\nO.O\n2O\n")) == hook);
  CHECK_REFUSED("line 3", parse_document("!\n1k@!\nOO3\n"));
}

TEST_CASE("a size above a grid is checked") {
  for (const std::string text : {"3 3\n1 1 0\n1 0 1\n1 1 0\n", "3,3,\n1,1,0\n1,0,1\n1,1,0\n", "3x3\n110\n101\n110\n",
                                 "3\n1 1 0\n1 0 1\n1 1 0\n", "3 3\nOO\nO.O\nOO\n", "3 3\n##.\n#.#\n##.\n"})
    CHECK_MESSAGE(shown(parse_document(text)) == hook, text);
  CHECK_REFUSED("4 by 3", parse_document("4 3\n1 1 0\n1 0 1\n"));
  CHECK_REFUSED("4 by 3", parse_document("4 3\nOO.\nO.O\n"));
  CHECK(warns_of(parse_document("3 2\n0 1\n1 0\n1 1\n"), "size of a grid"));
}

TEST_CASE("a size may have a line for each side") {
  for (const std::string text : {"3\n4\n1 1 0\n1 0 1\n1 1 0\n0 0 0\n", "4\n3\n110\n101\n110\n000\n",
                                 "3\n10\nOO\nO.O\nOO\n", "3\n3\n##.\n#.#\n##.\n"}) {
    CHECK_MESSAGE(shown(parse_document(text)) == hook, text);
    CHECK_MESSAGE(parse_document(text).warnings.empty(), text);
  }
  CHECK_REFUSED("4 by 3", parse_document("4\n3\n1 1 0\n1 0 1\n"));
  CHECK_REFUSED("4 by 3", parse_document("4\n3\nOO.\nO.O\n"));
  CHECK(warns_of(parse_document("2\n3\n110\n101\n"), "size of a grid"));
  CHECK(population(parse_document("3\n4\n7\n").world) == 3);
}

TEST_CASE("plaintext may be in any two marks") {
  for (const std::string text : {"xx \nx x\nxx \n", "##-\n#-#\n##-\n", "■■□\n■□■\n■■□\n", "O O .\nO . O\nO O .\n",
                                 "####\nOO.\nO.O\nOO.\n", "OO\nO.O\nOO\n! a hook\n"}) {
    CHECK_MESSAGE(shown(parse_document(text)) == hook, text);
    CHECK_MESSAGE(parse_document(text).warnings.empty(), text);
  }
  for (const std::string text : {"++.\n+.+\n++.\n", "**~\n*~*\n**~\n", "oob\nobo\noob\n"}) {
    CHECK_MESSAGE(shown(parse_document(text)) == hook, text);
    CHECK_MESSAGE(warns_of(parse_document(text), "was taken as"), text);
  }
  CHECK_REFUSED("either could", parse_document("aac\naca\n"));
  CHECK_REFUSED("line 2: column 2", parse_document("OO.\nOQO\n"));
}

TEST_CASE("MCell's families") {
  const auto text_of = [](const std::string& game, const std::string& rule, const std::string& cells = "A") {
    return "#MCell 4.20\n#GAME " + game + "\n#RULE " + rule + "\n#BOARD 6x6\n#WRAP 1\n#L " + cells + "\n";
  };
  CHECK(population(parse_document(text_of("Life", "8/0")).world) == 1);
  CHECK(parse_document(text_of("Vote for Life", "46789")).rule.name() == "B4678/S35678");

  // A ball in the north-west of a block goes south-east.
  const std::string balls = "MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15";
  const document opened = parse_document(text_of("Margolus", balls));
  CHECK(live_cells(opened.world | evolve(opened.rule)) == std::vector<any_cell>{{3, 3}});
  CHECK_REFUSED("walls", parse_document(text_of("Margolus", balls, "AC")));

  const std::string cyclic = text_of("Cyclic CA", "R1/T3/C3/NM");
  CHECK_REFUSED("family \"Cyclic CA\"", parse_document(cyclic));
  CHECK(population(parse_document(cyclic, {.rule = "life"}).world) == 1);
}

TEST_CASE("a block may be drawn with spaces, or in hashes") {
  const std::string glider_in_dots = shown(parse_document("#P 0 0\n.*.\n..*\n***\n"));
  for (const std::string text :
       {"#Life 1.05\n#P 0 0\n *\n  *\n***\n", "#P 0 0\n.#.\n..#\n###\n", "#P 0 0\n.*.\n..*\n***\n###\n"})
    CHECK_MESSAGE(shown(parse_document(text)) == glider_in_dots, text);
  CHECK_REFUSED("neither a live cell", parse_document("#Life 1.05\n#P 0 0\n010\n001\n111\n"));
}

TEST_CASE("a drawing is not taken for RLE or coordinates because of its marks") {
  const std::string glider_in_dots = shown(parse_document(".O.\n..O\nOOO\n"));
  for (const std::string text : {".o\n2.o\n3o\n", ".$.\n..$\n$$$\n", "0#0\n00#\n###\n", "⬜️⬛️⬜️\n⬜️⬜️⬛️\n⬛️⬛️⬛️\n"})
    CHECK_MESSAGE(shown(parse_document(text)) == glider_in_dots, text);
  CHECK_REFUSED("neither a live cell", parse_document(".!.\n..!\n!!!\n"));
}
