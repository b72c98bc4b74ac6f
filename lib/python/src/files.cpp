// Files, and the words that name rules and topologies. What has warnings gives them last.
#include <topolife/io/shape_files.hpp>
#include <topolife/rules.hpp>

#include "module.hpp"
#include "rules/native_rule.hpp"
#include "worlds.hpp"

#include <nanobind/stl/array.h>

#include <sstream>

namespace topolife::python {
namespace {

namespace fs = std::filesystem;

/// The topology, the neighbours and the rule.
using words = std::array<std::string, 3>;

notation to_notation(const words& given) { return {given[0], given[1], given[2]}; }

nb::list to_texts(const std::vector<std::string>& lines) { return to_list(lines, to_text); }

nb::tuple from_document(const document& opened) {
  return nb::make_tuple(native_world{opened.world}, native_rule(opened.rule), to_text(opened.about.name),
                        to_text(opened.about.author), to_texts(opened.about.comments), to_texts(opened.warnings));
}

/// `open` takes a source, a notation and reading options.
template <class Source, std::invocable<const Source&, const notation&, const reading_options&> Open>
auto opening(Open open) {
  return [open](const Source& source, const words& overrides, const std::string& read_as,
                const std::vector<fs::path>& rule_folders, bool opens_named_files) {
    const reading_options options{read_as, rule_folders, opens_named_files};
    return from_document(without_python([&] { return open(source, to_notation(overrides), options); }));
  };
}

document to_document(const native_world& w, const native_rule& rule, nb::handle about) {
  document contents{w.as_bytes(), rule.get(), {from_text(about[0]), from_text(about[1])}};
  for (const nb::handle comment : about[2]) contents.about.comments.push_back(from_text(comment));
  return contents;
}

std::optional<file_format> format_named(const std::optional<std::string>& name) {
  return name ? std::optional(parse_format(*name)) : std::nullopt;
}

nb::list save_document(const fs::path& file, const native_world& w, const native_rule& rule, nb::handle about,
                       const std::optional<std::string>& format) {
  const document contents = to_document(w, rule, about);
  std::vector<std::string> warnings;
  without_python([&] { save_file(file, contents, format_named(format), warnings); });
  return to_texts(warnings);
}

void save_world(const fs::path& file, const native_world& source, const std::optional<std::string>& format) {
  source.ask([&](const auto& w) { save_file(file, w, format_named(format)); });
}

nb::bytes written(const native_world& w, const native_rule& rule, nb::handle about, std::string_view format) {
  const document contents = to_document(w, rule, about);
  std::ostringstream out;
  without_python([&] { write_document(out, contents, parse_format(format)); });
  return nb::bytes(out.view().data(), out.view().size());
}

nb::tuple setting_of(const words& given, const std::string& read_as, const std::vector<fs::path>& rule_folders) {
  const setting found = without_python([&] { return parse_setting(to_notation(given), {read_as, rule_folders}); });
  return nb::make_tuple(found.topology, native_rule(found.rule), to_texts(found.warnings));
}

nb::tuple words_for(const any_space& where, const native_rule& rule) {
  const notation found = without_python([&] { return notation_of(where, rule.get()); });
  return nb::make_tuple(to_text(found.topology), to_text(found.neighbours), to_text(found.rule));
}

nb::tuple graph_from(const fs::path& file, bool is_directed, int format,
                     const std::optional<std::pair<std::string, std::string>>& columns, bool reads_weights) {
  using namespace topologies;
  const edges_are direction = is_directed ? edges_are::directed : edges_are::undirected;
  const weights_are weights = reads_weights ? weights_are::read : weights_are::ignored;
  const auto table = static_cast<graph_format>(format);
  std::vector<std::string> warnings;
  const any_space found = without_python([&] {
    return columns ? read_graph(file, direction, table, {columns->first, columns->second}, warnings, weights)
                   : read_graph(file, direction, table, warnings, weights);
  });
  return nb::make_tuple(found, to_texts(warnings));
}

any_space mesh_from(const fs::path& file, bool across_corners) {
  return topologies::read_mesh(file, across_corners ? topologies::across::corners : topologies::across::edges);
}

void bind_catalogue(nb::module_& module, const char* name, std::vector<catalogue_entry> (*entries)()) {
  module.def(name, [entries] {
    return to_list(entries(),
                   [](const catalogue_entry& row) { return nb::make_tuple(row.name, row.example, row.summary); });
  });
}

}  // namespace

void bind_files(nb::module_& module) {
  module.def("open_file", opening<fs::path>(open_file));
  module.def("open_named", opening<std::string>(open_named));
  module.def("parse_document", opening<nb::bytes>([](const nb::bytes& text, const auto&... rest) {
               return parse_document({text.c_str(), text.size()}, rest...);
             }));
  module.def(
      "open_cells", [](const fs::path& file, const any_space& where) { return native_world{open_cells(file, where)}; },
      in_library());
  module.def("save_document", save_document);
  module.def("save_world", save_world);
  module.def("write_document", written);
  module.def("parse_setting", setting_of);
  module.def("notation_of", words_for);
  module.def("read_graph", graph_from);
  module.def("read_mesh", mesh_from, in_library());
  bind_catalogue(module, "rule_families", rule_families);
  bind_catalogue(module, "named_rules", named_rules);
  bind_catalogue(module, "named_topologies", named_topologies);
  bind_catalogue(module, "named_neighbours", named_neighbours);
  bind_catalogue(module, "named_patterns", named_patterns);
}

}  // namespace topolife::python
