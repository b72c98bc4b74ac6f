#include "documents/named_files.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace topolife::detail {
namespace {

namespace fs = std::filesystem;

std::uint64_t digest_of_name(const any_cell& cell) {
  std::uint64_t digest = 1;
  for (const std::string& word : cell_access::spelling(cell)) {
    for (const char letter : word) digest = mix(digest + static_cast<unsigned char>(letter));
    digest = mix(digest + word.size());
  }
  return digest;
}

/// After following any symbolic links.
bool is_in_folder_of(const fs::path& file, const fs::path& pattern_file) {
  std::error_code problem;
  const fs::path folder = fs::canonical(pattern_file, problem).parent_path();
  const fs::path place = problem ? fs::path() : fs::weakly_canonical(file, problem);
  return !problem && fs::is_regular_file(pattern_file, problem) &&
         std::ranges::mismatch(folder, place).in1 == folder.end();
}

}  // namespace

std::string digest_of(const any_space& topology) {
  budgeted_vector<std::uint64_t> names("the graph's digest");
  for (const any_cell& cell : topology.cells()) names.push_back(digest_of_name(cell));
  const flat_links links = topology.links();
  std::uint64_t digest = 0;
  for (std::size_t cell = 0; cell < names.size(); ++cell) {
    std::uint64_t around = 0;
    for (std::size_t link = links.starts[cell]; link < links.starts[cell + 1]; ++link) {
      const std::uint64_t name = names[links.neighbours[link]];
      around += links.weights.empty() ? name : mix(name + std::bit_cast<std::uint64_t>(links.weights[link]));
    }
    digest += mix(mix(around) + names[cell]);
  }
  std::array<char, 16> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), digest, 16).ptr};
}

any_space open_named_topology(const topology_request& request, const pattern_header& header,
                              const std::optional<fs::path>& pattern_file, std::vector<std::string>& warnings) {
  const fs::path file = file_named_by(request.name).value();
  const auto refusal = [&](std::string_view cause) {
    return error(concat("it names the file ", printable(file.string()), ", ", cause,
                        ". If you trust it, open the pattern with -t ", "'", printable(request.name), "'",
                        header.neighbours.empty() ? "" : " -n ", printable(header.neighbours)));
  };
  const bool is_near = pattern_file && is_in_folder_of(file, *pattern_file);
  if (header.digest.empty()) {
    if (!is_near)
      throw refusal(
          "which has no digest to vouch for it, and is not in or below the pattern's own folder once any symbolic "
          "links are followed");
    return read_topology(request, warnings);
  }

  // Until the digest agrees, nothing that the file holds may be repeated, even in an error.
  const topology_request as_saved{request.name, header.neighbours};
  std::vector<std::string> own_warnings;
  std::optional<any_space> saved;
  if (std::error_code ignored; !fs::is_regular_file(file, ignored))
    fail("it names the file ", printable(file.string()),
         ", which is missing or is no ordinary file; say where it is with -t");
  try {
    saved = read_topology(as_saved, own_warnings);
  } catch (const error&) {
    if (is_near) throw;
  }
  if (!saved || digest_of(*saved) != header.digest) throw refusal("which is not the one that the pattern was saved on");
  if (request.neighbours != as_saved.neighbours || !request.graph_format.empty())
    return read_topology(request, warnings);
  warnings.insert(warnings.end(), own_warnings.begin(), own_warnings.end());
  return *saved;
}

}  // namespace topolife::detail
