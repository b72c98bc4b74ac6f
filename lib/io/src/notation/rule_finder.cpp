#include "notation/rule_finder.hpp"

#include "base/text/text.hpp"
#include "bytes/input.hpp"

#include <algorithm>
#include <cstdlib>

namespace topolife::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> rule_extensions{".rule", ".table", ".tree"};

/// As in Golly, each slash becomes an underscore.
std::string file_stem_for(std::string_view name) {
  std::string stem(name);
  std::ranges::replace_if(stem, [](char c) { return c == '/' || c == '\\' || c == '\0'; }, '_');
  return stem;
}

std::string text_if_there(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) ? read_text(file) : "";
}

/// Rules named "A-B" may leave their colours to "A-shared.rule". The path is empty for any other.
fs::path file_of_shared_colours(const fs::path& folder, const std::string& stem) {
  const std::size_t dash = stem.rfind('-');
  return dash == std::string::npos ? fs::path() : folder / (stem.substr(0, dash) + "-shared.rule");
}

}  // namespace

rule_file_ptr rule_finder::find_given(std::string_view name) const {
  for (const rule_file_ptr& file : known) {
    if (file->rule.spelling == name) return file;
  }
  const auto is_extension = [lower = lower_case(name)](std::string_view ending) { return lower.ends_with(ending); };
  std::error_code ignored;
  const bool is_last_of_turns = name.find('|') != std::string_view::npos && !fs::exists(name, ignored);
  if (takes_paths && std::ranges::any_of(rule_extensions, is_extension) && !is_last_of_turns)
    return access::data(rules::read_rule(name));

  for (std::string_view rest = embedded; !section_of(rest, "@RULE").empty();) {
    const std::string_view heading = section_of(rest, "@RULE");
    const std::string_view start(heading.begin(), rest.end());
    rest = start.substr(heading.size());
    const std::string_view next = section_of(rest, "@RULE");
    const std::string_view text = next.empty() ? start : std::string_view(start.begin(), next.begin());
    if (file_stem_for(stated_rule_name(text)) != file_stem_for(name)) continue;
    return naming_errors("counting from its @RULE line in the file", [&] { return parse_rule_file(text, name); });
  }
  return nullptr;
}

rule_file_ptr rule_finder::find_in(const std::vector<fs::path>& folders, std::string_view name) {
  const std::string stem = file_stem_for(name);
  for (const std::string_view extension : rule_extensions) {
    for (const fs::path& folder : folders) {
      const fs::path path = folder / concat(stem, extension);
      const auto read = [&]() -> rule_file_ptr {
        const std::string text = text_if_there(path);
        if (text.empty()) return nullptr;
        const fs::path shared = file_of_shared_colours(folder, stem);
        return parse_rule_file(concat(text, '\n', section_of(text_if_there(shared), "@COLORS")), name, {path, shared});
      };
      if (rule_file_ptr file = naming_errors(path.string(), read)) return file;
    }
  }
  return nullptr;
}

std::string rule_finder::places_tried(std::string_view name) const {
  std::string places;
  for (const auto* folders : {&own_folders, &golly_folders}) {
    for (const fs::path& folder : *folders) places += concat(places.empty() ? "" : ", ", printable(folder.string()));
  }
  const std::string inside = embedded.empty()
                                 ? "there is no @RULE after a pattern"
                                 : "the @RULE after the pattern is for " + quote(stated_rule_name(embedded));
  if (places.empty()) return inside + ", and no rule files are opened here";
  return concat(inside, ", and no ", quote(file_stem_for(name) + ".rule"), " in ", places);
}

std::vector<fs::path> usual_golly_folders() {
  std::vector<fs::path> folders{"/usr/local/share/golly/Rules", "/usr/share/golly/Rules"};
  if (const char* const home = std::getenv("HOME"))  // NOLINT(concurrency-mt-unsafe): nothing here sets it.
    folders.insert(folders.begin(), fs::path(home) / ".golly/Rules");
  return folders;
}

}  // namespace topolife::detail
