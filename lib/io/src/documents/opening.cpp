// From a file to a world and its rule: settling the topology, and where on it the cells go.
#include <topolife/io/files.hpp>
#include <topolife/topologies/stencils.hpp>

#include "base/arithmetic.hpp"
#include "base/text/text.hpp"
#include "bytes/input.hpp"
#include "documents/backgrounds.hpp"
#include "documents/migration.hpp"
#include "documents/named_files.hpp"
#include "notation/setting.hpp"
#include "notation/topology_string.hpp"
#include "patterns/pattern.hpp"

#include <cmath>

namespace topolife {
namespace detail {
namespace {

namespace fs = std::filesystem;

/// Where the cells of one file go on one lattice.
class placer {
 public:
  placer(const pattern& file, const pattern_survey& found, const lattice& grid)
      : file_(file), grid_(grid), bounds_(found.bounds.value_or(any_region{})) {}

  any_point as_written() const {
    return along_each([this](std::size_t number) { return part_of(file_.header.offset, number); });
  }

  /// The margin before the pattern rounds down. On a repeating stencil it does so to whole periods, or else the cells
  /// would land on tiles of other shapes.
  any_point centred() const {
    return along_each([this](std::size_t number) -> coordinate {
      const axis& along = grid_.axes()[number];
      if (along.ends == gluing::unbounded) return 0;
      const coordinate declared = is_placed() ? 0 : part_of(file_.size, number);
      const bool fits_as_declared = declared <= along.length && last(number) < along.length && !is_placed();
      const coordinate start = fits_as_declared ? 0 : first(number);
      const coordinate size = std::max(fits_as_declared ? declared : 0, last(number) - start + 1);
      const coordinate shift = along.origin + (std::max<coordinate>(along.length - size, 0) / 2) - start;
      return grid_.stencil().has_parity() ? shift : shift - floor_mod(shift, grid_.stencil().period(number));
    });
  }

  any_point as_golly_would() const {
    if (file_.placed == pattern::anchor::middle) {
      return along_each([this](std::size_t number) {
        const axis& along = grid_.axes()[number];
        return along.origin + ((along.length - (last(number) - first(number))) / 2) - first(number);
      });
    }
    const auto size = [this](std::size_t number) { return part_of(file_.size, number); };
    const auto fits = [&](std::size_t number) {
      return size(number) > 0 && (grid_.axes()[number].length == 0 || size(number) <= grid_.axes()[number].length);
    };
    return along_each(
        [&](std::size_t number) { return fits(0) && fits(1) ? -(size(number) / 2) : grid_.axes()[number].origin; });
  }

  bool is_placed() const { return file_.placed == pattern::anchor::absolute || file_.header.offset; }

  bool fits(const any_point& shift) const {
    return grid_.contains(shift + along_each([this](std::size_t number) { return first(number); })) &&
           grid_.contains(shift + along_each([this](std::size_t number) { return last(number); }));
  }

 private:
  static coordinate part_of(const std::optional<any_point>& p, std::size_t number) {
    return p && number < p->size() ? (*p)[number] : 0;
  }
  coordinate first(std::size_t number) const { return part_of(bounds_.min, number); }
  coordinate last(std::size_t number) const { return part_of(bounds_.max, number); }

  template <std::invocable<std::size_t> Along>
  any_point along_each(const Along& along) const {
    any_point p = any_point::filled(grid_.dimensions());
    for (std::size_t number = 0; number < p.size(); ++number) p[number] = along(number);
    return p;
  }

  const pattern& file_;
  const lattice& grid_;
  any_region bounds_;
};

/// Cells that `change` makes empty are left out.
template <std::invocable<any_state> Change>
void change_states(pattern& file, Change change) {
  file.for_each_run = [as_written = file.for_each_run, change](const run_visitor& visit) {
    as_written([&](const run& cells) {
      if (const any_state state = change(cells.state); state != 0)
        visit({cells.start, cells.length, state, cells.line});
    });
  };
}

void require_dimensions(const pattern& file, const pattern_survey& found, const lattice& grid) {
  for (std::size_t number = grid.dimensions(); found.bounds && number < file.dimensions; ++number) {
    // A line is written as a plane of one row, but coords has no need to.
    if (!file.for_each_label && found.bounds->min[number] == found.bounds->max[number]) continue;
    fail("its cells have ", file.dimensions, " coordinates, but the topology has ",
         counted(std::ssize(grid.axes()), "dimension"));
  }
}

placed_pattern place(const pattern& file, const resolved_setting& where, const lattice& grid,
                     std::vector<std::string>& warnings) {
  const pattern_survey found = survey(file);
  require_dimensions(file, found, grid);
  if (found.highest_state >= where.value.rule.states()) {
    fail("it has a cell in state ", found.highest_state,
         file.header.rule.empty() ? " and names no rule; the rule " : ", but the rule ",
         printable(where.value.rule.name()), " has only the states 0 to ", where.value.rule.states() - 1,
         file.header.rule.empty() ? ". Give a rule that has enough, or in code use open_cells" : "");
  }

  if (file.lacks_end && file.size &&
      (!found.bounds || found.bounds->max[1] - found.bounds->min[1] + 1 < (*file.size)[1])) {
    warnings.emplace_back("the file has no final \"!\" and fewer rows than it declares, so it may have been cut short");
  }

  const placer places(file, found, grid);
  any_point shift = places.as_written();
  if (!places.is_placed()) {
    shift = where.is_golly_grid ? places.as_golly_would() : places.centred();
  } else if (!where.is_files_own && !where.is_golly_grid && !file.for_each_label && !places.fits(shift)) {
    shift = places.centred();
    if (found.bounds) warnings.emplace_back("the file's position is not on this topology, so the pattern is centred");
  }
  if (found.bounds && !places.is_placed() && !where.is_golly_grid && !places.fits(shift)) {
    fail("the pattern spans ", found.bounds->max - found.bounds->min + any_point::filled(file.dimensions, 1),
         " cells, and does not fit the topology");
  }
  placed_pattern placed = place_on_lattice(file, found, access::data(where.value.topology), shift,
                                           where.is_golly_grid && file.follows_golly);
  if (placed.clipped > 0) {
    warnings.push_back(
        concat("the grid is too small, so ", counted(std::llround(placed.clipped), "live cell"), " left out"));
  }
  return placed;
}

/// The background goes with the rule that the file was written under, whatever rule is to run it.
any_state unlisted_state(const pattern& file, bool keeps_own_rule, const setting& where) {
  const pattern_header& header = file.header;
  if (header.background || !file.follows_golly) return header.background.value_or(0);
  if (keeps_own_rule || header.rule.empty()) return golly_background(where.topology, where.rule, header.generation);
  try {
    const setting own =
        resolve({}, {header.topology, header.neighbours, header.rule}, file.dimensions, {{}, {}, false}).value;
    return golly_background(own.topology, own.rule, header.generation);
  } catch (const error&) {
    return 0;  // It is a rule that we lack, which may be why it is being replaced.
  }
}

opened_document open_pattern(pattern file, resolved_setting where, bool keeps_own_rule) {
  const pattern_header& header = file.header;
  auto& [topology, rule, warnings] = where.value;
  // The offset leads away from Golly's coordinates, which a Golly grid still has.
  if (where.is_golly_grid && header.rule.find(':') != std::string::npos && file.follows_golly)
    file.header.offset.reset();
  const int states = rule.states();
  constexpr any_state letter_o = 'O' - 'A' + 1;
  if (file.may_be_capitals && states == 2)
    change_states(file, [](any_state state) -> any_state { return state == letter_o ? 1 : 0; });
  // MCell colours a pattern by its cells' ages, in as many states as it likes.
  if (file.has_colours)
    change_states(file, [states](any_state state) -> any_state { return state < states ? state : 1; });
  warnings.insert(warnings.end(), file.warnings.begin(), file.warnings.end());

  const std::optional<lattice>& grid = topology.lattice();
  if (grid) warnings.insert(warnings.end(), file.warnings_as_points.begin(), file.warnings_as_points.end());
  const placed_pattern placed =
      grid ? place(file, where, *grid, warnings) : placed_pattern{place_by_name(file, access::data(topology))};
  const auto listed = access::face<any_world>(placed.world);
  // Our own files may have one, since `renumbered` allows it.
  if (header.generation < 0 && !header.version)
    fail("its generation is ", header.generation, ", but cannot be negative");
  const any_world whole = swapped(listed, unlisted_state(file, keeps_own_rule, where.value));
  return {.contents = {whole.renumbered(header.generation), rule, header.about, warnings},
          .bare_format = file.bare_format,
          .has_all_cells = placed.clipped == 0 && !file.has_unread_cells};
}

pattern read_and_migrate(std::string bytes, const reading_hints& hints) {
  pattern file = read_pattern(std::move(bytes), hints);
  migrate(file.header);
  return file;
}

void require_own_rule(const pattern& file) {
  if (!file.rule_refusal.empty()) fail(file.rule_refusal, "; give another rule to open only its cells");
}

/// Zero unless the name is of a lattice, and says how many it has.
std::size_t dimensions_named(const std::string& topology) {
  if (!names_lattice(topology) || topology.find(':') == std::string::npos) return 0;
  std::vector<std::string> ignored;
  return read_topology({topology, {}, topologies::von_neumann}, ignored).lattice()->dimensions();
}

/// The files that a pattern refers to are looked for beside `path`, if it has one.
opened_document open_bytes(std::string bytes, const notation& flags, file_access files,
                           const std::optional<fs::path>& path) {
  const bool expects_labels = !flags.topology.empty() && !names_lattice(flags.topology);
  pattern file = read_and_migrate(std::move(bytes), {expects_labels, extension_of(path.value_or("")),
                                                     dimensions_named(flags.topology), files.pattern_format});
  if (flags.rule.empty()) require_own_rule(file);
  const pattern_header& header = file.header;
  const fs::path folder = path.value_or("").parent_path();
  const std::string own_topology =
      with_path(header.topology, [&folder](const fs::path& named) { return folder / named; });
  files.rules.embedded = header.rule_files;
  files.is_own_file = header.version.has_value();
  files.open_named_topology = [&](const topology_request& request, std::vector<std::string>& warnings) {
    return open_named_topology(request, header, path, warnings);
  };
  // With no cell to go by, our own "infinite" is the plane, whatever the rule suggests.
  if (file.dimensions == 0 && header.topology == "infinite" && flags.topology.empty()) file.dimensions = 2;
  if (path && files.opens_named_files)
    files.rules.own_folders.insert(files.rules.own_folders.begin(), folder.empty() ? "." : folder);
  resolved_setting where = resolve(flags, {own_topology, header.neighbours, header.rule},
                                   std::min(file.dimensions, max_dimensions), std::move(files));
  return open_pattern(std::move(file), std::move(where), flags.rule.empty());
}

}  // namespace

opened_document open_with_origin(const fs::path& file, const notation& overrides, const reading_options& options) {
  const file_access files = access_under(options);
  return naming_errors(file.string(), [&] { return open_bytes(read_bytes(file), overrides, files, file); });
}

opened_document read_with_origin(std::istream& in, const notation& overrides, std::string_view source,
                                 const reading_options& options) {
  const file_access files = access_under(options);
  return naming_errors(source, [&] { return open_bytes(read_bytes(in), overrides, files, std::nullopt); });
}

any_world open_cells(const fs::path& file, const any_space& topology) {
  return naming_errors(file.string(), [&] {
    pattern cells = read_and_migrate(read_bytes(file), {!topology.lattice(), extension_of(file),
                                                        topology.lattice() ? topology.lattice()->dimensions() : 0});
    const any_rule unchanging = [](any_state self, int /*live*/) { return self; };
    return open_pattern(std::move(cells), {{topology, unchanging}, false, false}, false).contents.world;
  });
}

document parse_document_on(std::string_view text, const any_space& topology) {
  const std::optional<lattice>& grid = topology.lattice();
  pattern file = read_and_migrate(unzipped(std::string(text)), {!grid, "", grid ? grid->dimensions() : 0});
  require_own_rule(file);
  const any_rule rule = rule_read_for(topology, file.header.rule, {.embedded = file.header.rule_files});
  return open_pattern(std::move(file), {{topology, rule}, false, false}, true).contents;
}

}  // namespace detail

document open_file(const std::filesystem::path& file, const notation& overrides, const reading_options& options) {
  return detail::open_with_origin(file, overrides, options).contents;
}

document read_document(std::istream& in, const notation& overrides, std::string_view source,
                       const reading_options& options) {
  return detail::read_with_origin(in, overrides, source, options).contents;
}

notation stated_notation(std::string_view text) {
  const detail::pattern_header header = detail::read_and_migrate(detail::unzipped(std::string(text)), {}).header;
  return {header.topology, header.neighbours, header.rule};
}

document parse_document(std::string_view text, const notation& overrides, const reading_options& options) {
  return detail::open_bytes(detail::unzipped(std::string(text)), overrides, detail::access_under(options), std::nullopt)
      .contents;
}

}  // namespace topolife
