// A pattern may name a graph or a mesh, but cannot have just any file read for it.

#include "support/checks.hpp"

#include <fstream>
#include <sstream>

namespace {

struct folder_with_secret : scratch_folder {
  std::filesystem::path pattern = path / "inbox/pattern.coords";

  folder_with_secret() {
    std::filesystem::create_directories(path / "inbox/below");
    std::ofstream(path / "private.txt") << "secret words\n";
    std::ofstream(path / "unreadable.txt") << "<secret\n";
  }

  std::string refusal_of(const std::string& fields) const {
    std::ofstream(pattern) << "#topolife 2 background=1 " << fields << '\n';
    return message_of([&] { return open_file(pattern); });
  }
};

}  // namespace

TEST_CASE("with no digest, a pattern may name only what is in or below its own folder") {
  const folder_with_secret folder;
  std::filesystem::create_symlink("../private.txt", folder.path / "inbox/link.txt");
  for (const std::string& name :
       {std::string("graph:../private.txt"), std::string("graph:link.txt"),
        std::string("digraph=edge-list:below/../../private.txt"), std::string("mesh:../private.txt"),
        "graph:" + (folder.path / "private.txt").string()}) {
    const std::string refusal = folder.refusal_of("topology=" + name);
    CHECK_MESSAGE(refusal.find("with -t '" + name.substr(0, name.find(':'))) != std::string::npos, refusal);
  }
  CHECK(population(open_file(folder.pattern, {"graph:" + (folder.path / "private.txt").string()}).world) == 2);
  CHECK_REFUSED("own folder", parse_document("#topolife 2 topology=graph:" + (folder.path / "private.txt").string()));

  std::ofstream(folder.path / "inbox/below/edges.txt") << "a b\n";
  CHECK(folder.refusal_of("topology=graph:below/edges.txt") == "nothing");
}

TEST_CASE("a false digest opens nothing, and tells nothing") {
  const folder_with_secret folder;
  for (const std::string name : {"graph:../private.txt", "mesh:../private.txt", "graph:../unreadable.txt"}) {
    const std::string refusal = folder.refusal_of("digest=0 topology=" + name);
    CHECK_MESSAGE(refusal.find("not the one") != std::string::npos, refusal);
    CHECK(refusal.find("secret") == std::string::npos);
  }
  CHECK(folder.refusal_of("digest=0 topology=graph:/dev/zero").find("no ordinary file") != std::string::npos);
}

TEST_CASE("a saved world opens its graph wherever that is, until the graph changes") {
  const folder_with_secret folder;
  const std::filesystem::path edges = folder.path / "edges.txt";
  std::ofstream(edges) << "a b\nb c\nc d\n";
  const document saved{world(read_graph(edges), {"b"}), rules::conway};
  save_file(folder.pattern, saved);
  CHECK(open_file(folder.pattern).world == saved.world);
  std::ostringstream text;
  write_document(text, saved, file_format::coords);
  CHECK(parse_document(text.str()).world == saved.world);

  std::ofstream(edges) << "# The same, saved otherwise.\r\nd,c\r\na,b\r\nb,c\r\n";
  CHECK(population(open_file(folder.pattern).world) == 1);
  for (const char* other : {"a b\nb c\nb d\n", "a b\nb c\nc e\n"}) {
    std::ofstream(edges) << other;
    CHECK_REFUSED("not the one that the pattern was saved on", open_file(folder.pattern));
  }
}

TEST_CASE("names and comments in Latin-1 are kept as they are, and a file that has them in UTF-8 still opens") {
  const folder_with_secret folder;
  std::ofstream(folder.path / "inbox/edges.txt") << "Andr\xe9 Zo\xeb\n";
  std::ofstream(folder.pattern) << "#C caf\xe9\n#topolife 2 topology=graph:edges.txt\nAndr\u00e9\n";
  save_file(folder.pattern, open_file(folder.pattern));
  const document opened = open_file(folder.pattern);
  CHECK(opened.world(any_cell(std::string("Andr\xe9"))) == 1);
  CHECK(opened.about.comments.at(0) == "caf\xe9");
}

TEST_CASE("a world that was saved with GML's entities in its names still opens") {
  const folder_with_secret folder;
  std::ofstream(folder.path / "inbox/towns.gml")
      << R"(graph [ node [ id 0 label "Z&#252;rich" ] node [ id 1 label "Bern" ] edge [ source 0 target 1 ] ])";
  std::ofstream(folder.pattern) << "#topolife 2 topology=graph:towns.gml\nZ&%23252%3Brich\n";
  CHECK(open_file(folder.pattern).world(any_cell(std::string("Z\u00fcrich"))) == 1);
}

TEST_CASE("brackets in the names of cells are not a list") {
  const scratch_folder folder;
  std::ofstream(folder.path / "names.edges") << "((1,2),3) b\nb f(1)(2)\n";
  const document opened =
      parse_document("((1,2),3)\nf(1)(2)\n", {.topology = "graph:" + (folder.path / "names.edges").string()});
  CHECK(population(opened.world) == 2);
  CHECK(opened.warnings.empty());
}
