#include "support/checks.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>

namespace {

struct reading {
  std::string links;
  std::string warnings;
};

/// Each node and its neighbours, in order: "a:b b:a,c c:b".
reading read_as(const std::string& text, graph_format format = graph_format::automatic,
                edges_are direction = edges_are::undirected) {
  std::istringstream in(text);
  std::vector<std::string> warnings;
  const space<std::string> found = read_graph(in, direction, format, warnings);
  reading result;
  for (const std::string& node : std::set<std::string>(found.cells().begin(), found.cells().end())) {
    result.links += (result.links.empty() ? "" : " ") + node + ":";
    const auto around = found(node);
    for (const std::string& other : std::set(around.begin(), around.end()))
      result.links += (result.links.ends_with(':') ? "" : ",") + other;
  }
  for (const std::string& warning : warnings) result.warnings += warning;
  return result;
}

void check_quietly(const std::string& wanted, std::initializer_list<std::string> texts) {
  for (const std::string& text : texts) {
    INFO(text);
    CHECK(read_as(text).links == wanted);
    CHECK(read_as(text).warnings.empty());
  }
}

void check_with_warning(const std::string& text, const std::string& wanted, const std::string& warning) {
  INFO(text);
  CHECK(read_as(text).links == wanted);
  CHECK(doctest::String(read_as(text).warnings.c_str()) == doctest::Contains(warning.c_str()));
}

}  // namespace

TEST_CASE("edge lists, as programs write them") {
  check_quietly(
      "1:2 2:1,3 3:2",
      {"1 2\n2 3\n", "# SNAP\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n3\t2\n", "1 2 {'w': 1, 'c': 2}\n2 3 {}\n",
       "a,b\r\n1,2\r\n\r\n2,3", ",source,target\n0,1,2\n1,2,3\n", ",u,v\n0,1,2\n1,2,3\n",
       "\"\",\"V1\",\"V2\"\n\"1\",1,2\n\"2\",2,3\n", "\"V1\" \"V2\"\n\"1\" 1 2\n\"2\" 2 3\n",
       "\"1\", \"2\"\n\"2\", \"3\"\n", "1,2 # first\n2,3\n", "1 -> 2\n2 -> 3\n", "% sym unweighted\n1 2\n2 3\n",
       "1 2 0.5\n2 3 1.5\n", "Source,Target,Label\n1,2,\"two\nlines, \"\"quoted\"\"\"\n2,3,x\n"});
  check_quietly("(0, 0):(0, 1) (0, 1):(0, 0)", {"(0, 0) (0, 1) {}\n", "(0, 0),(0, 1),{}\n"});
  check_quietly("Room #1:a a:Room #1", {"Source,Target\na,Room #1\n", "from;to\n\"Room #1\";a\n"});
  check_with_warning("\xef\xbb\xbfMy edges;;\n;;\nSource;Target;Weight\n1;2;0,5\n", "1:2 2:1", "title");
  CHECK(read_as("a b", graph_format::automatic, edges_are::directed).links == "a:b b:");
  CHECK_REFUSED("line 3", read_as("1 2\n2 3\n4\n"));
  CHECK_REFUSED("line 2: a quotation mark", read_as("a,b\n\"c,d\ne,f\n"));
  CHECK_REFUSED("no edges", read_as("# nothing\n"));
  CHECK_REFUSED("nowhere.txt", read_graph("nowhere.txt"));
}

TEST_CASE("no row is dropped in silence") {
  check_quietly("1:d a:b b:a,c c:b,d d:1,c", {"a b\nb c\nc d\nd 1\n"});
  check_quietly("cat:dog dog:cat head:tail tail:head", {"cat dog\nhead tail\n"});
  check_with_warning("head tail\ncat dog\n", "cat:dog dog:cat", "header");
  check_with_warning("start end\nend cat\n", "cat:end end:cat,start start:end", "read as an edge");
  check_with_warning("u,v\na,b\nb,c\n", "a:b b:a,c c:b u:v v:u", "--as edge-table");
  check_with_warning("a b\n#c a\n", "a:b b:a", "line 2");
  CHECK(read_as("u,v\na,b\n", graph_format::edge_table).links == "a:b b:a");
  CHECK(read_as("head tail\n#c #d\n", graph_format::edge_list).links == "#c:#d #d:#c head:tail tail:head");
}

TEST_CASE("adjacency matrices and lists") {
  check_quietly("0:1 1:0,2 2:1", {"0,1,0\n1,0,1\n0,1,0\n", "0.0e0 1.0e0 0.0e0\n1.0e0 0.0e0 1.0e0\n0.0e0 1.0e0 0.0e0\n",
                                  ",0,1,2\n0,0,1,0\n1,1,0,1\n2,0,1,0\n", "0: 1\n1: 0, 2\n2: 1\n"});
  check_quietly("A:B B:A C:", {";A;B;C\nA;0;2,5;0\nB;2,5;0;0\nC;0;0;0\n", "A B C\n0 1 0\n1 0 0\n0 0 0\n",
                               "\"A\" \"B\" \"C\"\n\"A\" 0 1 0\n\"B\" 1 0 0\n\"C\" 0 0 0\n"});
  check_with_warning("1 2 5\n2 3 7\n3 1 9\n", "1:2,3 2:1,3 3:1,2", "--as matrix");
  check_with_warning("a b c\nb\nc\nd\n", "a:b,c b:a c:a d:", "--as edge-list");
  check_with_warning("a b c\nb a c\nc a b\n", "a:b,c b:a,c c:a,b", "all its neighbours");
  CHECK(read_as("a b c\n", graph_format::adjacency_list).links == "a:b,c b:a c:a");
  CHECK_REFUSED("not square", read_as("0 1 0 0\n1 0 1 0\n0 1 0 1\n"));
  CHECK_REFUSED("different names", read_as("name,a,b,c\nA,0,1,0\nB,1,0,1\nC,0,1,0\n"));
  check_quietly("01:1 1:01", {"1 01\n"});
  CHECK_REFUSED("square table", read_as("a b\n", graph_format::matrix));
}

TEST_CASE("formats that say what they are keep their lone nodes and their directions") {
  const std::initializer_list<std::string> undirected{
      "%%MatrixMarket matrix coordinate pattern symmetric\n% note\n3 3 1\n2 1\n",
      "%%MatrixMarket matrix array real symmetric\n3 3\n0\n.5\n0\n0\n0\n0\n",
      "c a comment\np edge 3 1\ne 1 2\n",
      "*Vertices 3\n*Edges\n1 2 0.5\n",
      "*Network x\n*vertices 3\n1 \"1\"\n2 \"2\" 0 0\n3 3\n*edgeslist\n1 2\n",
      "Creator \"x\"\ngraph [node [id 1] node [id 2 graphics [ id 9 ]] node [id 3]\n edge [ source 1 target 2 ] ]",
      R"(graph [ node [id 7 label "1"] node [id 8 label "2"] node [id 9 label "3"] edge [ source 7 target 8 ] ])"};
  check_quietly("1:2 2:1 3:", undirected);
  for (const std::string& text : undirected)
    CHECK(read_as(text, graph_format::automatic, edges_are::directed).links == "1:2 2:1 3:");
  for (const std::string text : {"p sp 2 1\na 1 2 7\n", "*Vertices 2\n*Arcs\n1 2\n",
                                 "graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]"}) {
    check_with_warning(text, "1:2 2:1", "digraph");
    CHECK(read_as(text, graph_format::automatic, edges_are::directed).links == "1:2 2:");
  }
  check_quietly("a1:b1 a2:b1 b1:a1,a2 b2:", {"% bip unweighted\n% 2 2 2\n1 1\n2 1\n"});
  CHECK_REFUSED("cut short", read_as("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n"));
  CHECK_REFUSED("line 2: a node's number", read_as("p edge 3 1\ne 1 4\n"));
  CHECK_REFUSED("line 2: no node has the id", read_as("graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]"));
  CHECK_REFUSED("cut short", read_as("graph [ node [ id 1 ]"));
}

TEST_CASE("METIS is known by its counts, which are checked") {
  const auto metis = [](const std::string& text) { return read_as(text, graph_format::metis).links; };
  check_with_warning("% a path\n4 2\n2\n1 3\n2\n\n", "1:2 2:1,3 3:2 4:", "METIS");
  CHECK(metis("3 1\n\n3\n2") == "1: 2:3 3:2");
  CHECK(metis("3 2 011 2\n7 7 2 5\n7 7 1 5 3 6\n7 7 2 6\n") == "1:2 2:1,3 3:2");
  CHECK_REFUSED("cut short", metis("2000000000 2\n2\n1 3\n"));
  CHECK_REFUSED("line 4: METIS has a line for each node", metis("2 1\n2\n1\n1\n"));
  CHECK_REFUSED("node 3 does not list node 2", metis("3 2\n2\n1 3\n1\n"));
  CHECK_REFUSED("3 edges", metis("3 3\n2\n1 3\n2\n"));
  check_with_warning("4 2\n1 2\n2 3\n", "1:2 2:1,3,4 3:2 4:2", "numbers of nodes and edges");
}

TEST_CASE("NetworkX's multiline lists") {
  check_quietly("1:2 2:1,3 3:2 4:", {"# note\n4 0\n1 1\n2 {'a': 1, 'b': 2}\n2 1\n3 {}\n3 0\n",
                                     "1,1\n2,{'a': 1, 'b': 2}\n2,1\n3,{}\n4,0\n", "1 1\n2\n2 1\n3\n4 0\n"});
  CHECK_REFUSED("cut short", read_as("a 2\nb {}\n"));
  CHECK_REFUSED("line 3: line 1 promises 2", read_as("a 2\nb {}\nb 0\n"));
}

TEST_CASE("a column that might hold nodes is not left out in silence, and the user may choose") {
  const std::string contacts = "20 1 2\n20 2 3\n40 3 1\n60 1 2\n";
  const auto chosen = [](const std::string& text, const edge_columns& columns) {
    std::istringstream in(text);
    std::vector<std::string> warnings;
    const space<std::string> found = read_graph(in, edges_are::directed, graph_format::automatic, columns, warnings);
    CHECK(warnings.empty());
    return found("1");
  };
  CHECK_REFUSED("column 1 seems to hold times", read_as(contacts));
  CHECK(chosen(contacts, {"2", "3"}) == std::vector<std::string>{"2"});
  CHECK(chosen("t i j\n" + contacts, {"j", "i"}) == std::vector<std::string>{"3"});
  CHECK(chosen("\"t\" \"i\" \"j\"\n\"9\" 20 1 2\n", {"i", "4"}) == std::vector<std::string>{"2"});
  CHECK_REFUSED("no header with the columns", chosen(contacts, {"i", "j"}));
  CHECK_REFUSED("has none in column 4", chosen(contacts, {"2", "4"}));
  CHECK_REFUSED("Pajek, which has no columns", chosen("*Vertices 2\n", {"1", "2"}));
  check_with_warning("7 1 2\n7 2 3\n", "1:7 2:7 7:1,2", "columns 1 and 2, leaving out column 3");
  check_with_warning("k,i,j\n7,1,2\n", "1:7 7:1", R"(columns "k" and "i", leaving out column "j")");
  check_with_warning("start,end,from,to\n7,8,1,2\n", "1:2 2:1", R"(columns "from" and "to")");
  check_quietly("1:2 2:1,3 3:2", {"FID,access,from_,to\n0, ,1,2\n1,no,2,3\n", "1,2,\n2,3,\n", "u;v;\n1;2;\n2;3;\n"});
}

TEST_CASE("a matrix's rows are matched to its columns by name") {
  const std::string path = "a:b b:a,c c:b";
  check_quietly(path, {",a,b,c,\na,0,1,0,\nb,1,0,1,\nc,0,1,0,\n", ",a,b,c\na,,1,,\nb,1,,1,\nc,,1,,\n",
                       ",a,b,c\nc,0,1,0\na,0,1,0\nb,1,0,1\n", "a,b,c,\n0,1,0,\n1,0,1,\n0,1,0,\n"});
  check_quietly("0:1 1:0,2 2:1", {"0;1;0;\n1;0;1;\n0;1;0;\n"});
  check_with_warning(",Notes,a,b,c\na,new,0,2,0\nb,,2,0,3\nc,old,0,3,0\n", path, "Notes");
  CHECK_REFUSED(R"(the column "c" has no row)", read_as(",a,b,c\na,0,2,0\nb,2,0,3\n"));
  CHECK_REFUSED(R"("#REF!" on line 3)", read_as(",a,b\na,0,2\nb,#REF!,0\n"));
  CHECK_REFUSED("different names",
                read_as(",A,B,C,D,E\na,0,2,0,0,0\nb,2,0,3,0,0\nc,0,3,0,4,0\nd,0,0,4,0,5\ne,0,0,0,5,0\n"));
  CHECK(read_as("1,2,\n1,3,\n2,3,\n2,4,\n").links == "1:2,3 2:1,3,4 3:1,2 4:2");
  CHECK_REFUSED("matrix", read_as("0,1,0,new\n1,0,1,old\n0,1,0,new\n"));
}

TEST_CASE("what KONECT, Pajek, GML and Matrix Market say of themselves is heeded") {
  for (const std::string text :
       {"% sym unweighted\n% 1 3 3\n1 2\n",
        "*Network n\n*Description \"d\"\n*Vertices 3\n*Description e\n*Edges\n1 2\n", "*Vertices 3 1\n*Matrix\n1 0\n",
        "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1\n3 1 0.0\n",
        "%%MatrixMarket matrix coordinate complex hermitian\n3 3 2\n2 1 0 1\n3 1 0 0\n",
        "%%MatrixMarket matrix array complex symmetric\n3 3\n0 0\n0 1\n0 0\n0 0\n0 0\n0 0\n"}) {
    INFO(text);
    check_quietly("1:2 2:1 3:", {text});
    CHECK(read_as(text, graph_format::automatic, edges_are::directed).links == "1:2 2:1 3:");
  }
  check_quietly("1:2 2:1 3:", {"% sym\n% 1 3\n1 2\n"});
  check_with_warning("% bip\n% 1 3\n1 1\n", "a1:b1 b1:a1", "3 nodes");
  check_with_warning("% asym unweighted\n1 2\n", "1:2 2:1", "digraph");
  check_with_warning("% sym unweighted\n% 5 2 2\n1 2\n", "1:2 2:1", "5 edges");
  check_with_warning("*Vertices 2\n*Edges\n1 2\n*Partition p\n", "1:2 2:1", "*Partition");
  check_with_warning("p edge 2 1\ne 1 2 3 4\n", "1:2 2:1", R"("4" was left out)");
  CHECK_REFUSED("2 rows of 2 numbers", read_as("*Vertices 2\n*Matrix\n0 1\n"));
  check_with_warning(R"(graph [ node [ id 1 label "&euro;" ] ])", "&euro;:", "is not known");
  check_with_warning(R"(graph [ node [ id 1 label "&#55296;" ] ])", "&#55296;:", "is not known");
  check_quietly("R&D: \xc3\xbc\xc3\xbc\xc3\xbc&:",
                {R"(graph [ node [ id 1 label "&#252;&#xFC;&uuml;&amp;" ] node [ id 2 label "R&D" ] ])"});
}

TEST_CASE("a row may end in another separator") {
  check_quietly("1:2 2:1,3 3:2",
                {"1 2;\n2 3;\n", "1\t2;\n2\t3\n", "1,2;\n2,3;\n", "1;2,\n2;3,\n", "1 2 ;\n2 3 ; # x\n"});
  check_quietly("a:b b:a,c c:b", {"a b,\nb c,\n", "\"a\" \"b\";\n\"b\" \"c\";\n"});
  check_quietly("a:b; b;:a", {"a \"b;\"\n"});
  check_with_warning("a b;\na c\na d\n", "a:b;,c,d b;:a c:a d:a", "part of the name");
}

TEST_CASE("Matrix Market's entries are checked") {
  const std::string real = "%%MatrixMarket matrix coordinate real general\n3 3 2\n";
  check_quietly("1:2 2:1 3:", {real + "1 2 1.0D+00\n2 3 0.0D+00\n"});
  check_with_warning(real + "1 2\n2 3\n", "1:2 2:1,3 3:2", "as a pattern");
  CHECK_REFUSED("has no value", read_as(real + "1 2 1\n2 3\n"));
  CHECK_REFUSED("line 4: \"x\" is not", read_as(real + "1 2 1\n2 3 x\n"));
  CHECK_REFUSED("no imaginary part", read_as("%%MatrixMarket matrix coordinate complex general\n2 2 1\n1 2 0\n"));
}

TEST_CASE("Matrix Market is known by its extension too") {
  const auto file = std::filesystem::temp_directory_path() / (std::to_string(std::random_device{}()) + "-bare.mtx");
  std::ofstream(file) << "3 3 1\n1 2\n";
  CHECK(read_graph(file)("3").empty());
  std::ofstream(file) << "3 3 2\n1 2\n";
  CHECK_REFUSED("cut short", read_graph(file));
  std::ofstream(file) << "1 2 1\n2 3 1\n";
  CHECK(read_graph(file)("1") == std::vector<std::string>{"2"});
  std::filesystem::remove(file);
}

TEST_CASE("Pajek's description may run over lines") {
  check_quietly("1:2 2:1", {"*Description\nTwo huts\nin 1999\n*Vertices 2\n*Edges\n1 2\n",
                            "*Vertices 2\n*Edges\n*Description d\n1 2\n"});
  check_with_warning("*Vertices 2\n*Edges\n1 2\n*Description\n2 huts\n", "1:2 2:1", "up to line 5");
}

TEST_CASE("times are not nodes") {
  CHECK_REFUSED("graph=3,4:FILE", read_as("2020-01-01 10:00:00 1 2\n2020-01-01 10:01:00 2 3\n"));
  for (const std::string text :
       {"60 1 2\n40 2 3\n20 3 1\n10 1 2\n", "1500000040 1 2\n1500000000 2 3\n1500000020 3 1\n1500000010 1 2\n",
        "t,i,j\n1,1,2\n1,2,3\n"})
    CHECK_REFUSED("to hold times", read_as(text));
  check_quietly("10:00:11:00 11:00:10:00", {"10:00 11:00\n"});
}

TEST_CASE("a matrix with no names for its rows may have remarks") {
  check_with_warning("a,b,c,notes\n0,1,0,hub\n1,0,1,\n0,1,0,\"x, y\"\n", "a:b b:a,c c:b", "\"notes\"");
  CHECK(read_as("a,notes,b\n2,x,3\n3,y,0\n", graph_format::matrix).links.ends_with("b:a"));
  check_quietly("1:2 2:1,3 3:2,4 4:3", {"from,to,weight,kind\n1,2,5,x\n2,3,6,y\n3,4,7,z\n"});
}

TEST_CASE("a dense matrix is no list of edges") {
  CHECK_REFUSED("a title", read_as("Distances\n,a,b,c\na,0,2,3\nb,2,0,4\nc,3,4,0\n"));
  CHECK_REFUSED("a title", read_as("Distances\n0 2 3\n2 0 4\n3 4 0\n"));
  CHECK_REFUSED("different names", read_as(",A,B,C\na,9,2,3\nb,2,9,4\nc,3,4,9\n"));
  CHECK_REFUSED("different names",
                read_as(",A,B,C,D,E\na,1,2,3,4,5\nb,6,7,8,9,1\nc,2,3,4,5,6\nd,7,8,9,1,2\ne,3,4,5,6,7\n"));
}

TEST_CASE("other formats are refused by name") {
  CHECK_REFUSED("DOT", read_as("digraph G {\n  a -> b;\n}\n"));
  CHECK_REFUSED("JSON", read_as("{\"nodes\": [1, 2], \"links\": []}"));
  CHECK_REFUSED("GEXF", read_as("<?xml version=\"1.0\"?>\n<gexf/>"));
  CHECK_REFUSED("GraphML, which needs", read_as("<graphml/>"));
}
