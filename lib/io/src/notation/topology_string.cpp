#include "notation/topology_string.hpp"

#include <topolife/io/notation.hpp>
#include <topolife/topologies.hpp>

#include "base/text/text.hpp"
#include "graphs/graph_reading.hpp"

#include <array>

namespace topolife {
namespace detail {
namespace {

using namespace topologies;

/// A graph's name may say how its file is to be read, as "graph=matrix:FILE" and "graph=2,3:FILE" do.
std::string kind_of(std::string_view name) { return lower_case(name.substr(0, name.find_first_of(":="))); }

std::string_view format_of(std::string_view name) {
  const std::string_view head = name.substr(0, name.find(':'));
  return head.substr(std::min(kind_of(name).size() + 1, head.size()));
}

std::string_view argument_of(std::string_view name) {
  return name.find(':') == std::string_view::npos ? "" : name.substr(name.find(':') + 1);
}

struct grid_size {
  std::vector<coordinate> lengths;
  std::vector<coordinate> shifts;

  bool is_shifted() const { return std::ranges::count(shifts, 0) != std::ssize(shifts); }
};

/// Only a torus of two dimensions may have shifts.
grid_size read_size(std::string_view text, bool is_torus = false) {
  if (text.empty() || text.find(',') != std::string_view::npos) fail("it takes lengths after a colon, such as 30x20");
  grid_size size;
  for (std::string_view item : split(text, "xX")) {
    const std::size_t caret = std::min(item.find('^'), item.size());
    const std::size_t repeats = caret == item.size() ? 1 : read_whole<std::size_t>(item.substr(caret + 1));
    if (repeats < 1 || repeats > max_dimensions || size.lengths.size() + repeats > max_dimensions) {
      fail<limit_error>("a lattice is limited to from 1 to ", max_dimensions, " dimensions");
    }
    item = item.substr(0, caret);
    const std::size_t sign = std::min(item.find_first_of("+-", 1), item.size());
    const bool is_unbounded = lower_case(item) == "inf";
    const coordinate length = is_unbounded ? unbounded : read_whole<coordinate>(item.substr(0, sign));
    if (length < 1) fail("a length must be at least 1, or inf");
    if (length == unbounded && !is_unbounded) fail<limit_error>(quote(item), " is too large");
    size.lengths.insert(size.lengths.end(), repeats, length);
    size.shifts.insert(size.shifts.end(), repeats, sign == item.size() ? 0 : read_whole<coordinate>(item.substr(sign)));
  }
  if (size.is_shifted() && (!is_torus || size.lengths.size() != 2))
    fail("only a torus of two dimensions takes a shift");
  return size;
}

any_space golly_lattice(std::string_view suffix, const stencil& neighbours, std::vector<std::string>& warnings) {
  const std::vector<axis> axes = read_golly_grid(suffix);
  const auto is_twisted = [](const axis& along) { return along.flips != 0 || along.ends == gluing::folded; };
  if (neighbours != hexagonal || std::ranges::none_of(axes, is_twisted)) return grid(axes, neighbours);
  warnings.emplace_back("hex neighbours across this grid's twist have one-way links; the result is Golly's");
  return any_space(lattice(axes, neighbours));
}

/// What a maker is given: the text after the colon, and the neighbours in the form that its kind takes.
struct wanted_topology {
  std::string_view argument;
  std::size_t dimensions;
  std::vector<std::string>* warnings;
  const graph_reading* reading;
  stencil neighbours = moore;
  across shared = across::edges;
};

any_space make_infinite(const wanted_topology& wanted) {
  std::string_view argument = wanted.argument;
  if (argument.empty()) return infinite(wanted.dimensions, wanted.neighbours);
  if (argument.ends_with('d') || argument.ends_with('D')) argument.remove_suffix(1);
  return infinite(read_whole<std::size_t>(argument), wanted.neighbours);
}

any_space make_torus(const wanted_topology& wanted) {
  const grid_size size = read_size(wanted.argument, true);
  if (!size.is_shifted()) return torus(size.lengths, wanted.neighbours);
  return shifted_torus({size.lengths[0], size.lengths[1]}, {size.shifts[0], size.shifts[1]}, wanted.neighbours);
}

template <space<point<2>> (*Glue)(point<2>, const stencil&)>
any_space make_rectangle(const wanted_topology& wanted) {
  const std::vector<coordinate> lengths = read_size(wanted.argument).lengths;
  if (lengths.size() != 2) fail("it takes a width and a height, such as 30x20");
  return Glue({lengths[0], lengths[1]}, wanted.neighbours);
}

any_space make_sphere(const wanted_topology& wanted) {
  const std::vector<coordinate> lengths = read_size(wanted.argument).lengths;
  if (lengths.size() != 1) fail("a sphere takes one length");
  return sphere(lengths[0], wanted.neighbours);
}

any_space make_hyperbolic(const wanted_topology& wanted) {
  const std::vector<std::string_view> numbers = split(wanted.argument, ",");
  if (numbers.size() != 2) fail("it takes two numbers, such as hyperbolic:7,3");
  return hyperbolic(read_whole<int>(numbers[0]), read_whole<int>(numbers[1]));
}

any_space make_box(const wanted_topology& wanted) { return box(read_size(wanted.argument).lengths, wanted.neighbours); }
any_space make_geodesic(const wanted_topology& wanted) { return geodesic(read_whole<int>(wanted.argument)); }
any_space make_penrose(const wanted_topology& wanted) {
  return penrose(read_whole<int>(wanted.argument), wanted.shared);
}
template <edges_are Direction, weights_are Weights = weights_are::ignored>
any_space make_graph(const wanted_topology& wanted) {
  return graph_in_file(wanted.argument, Direction, *wanted.reading, *wanted.warnings, Weights);
}
any_space make_mesh(const wanted_topology& wanted) { return read_mesh(wanted.argument, wanted.shared); }

/// What `-n` may say for a kind. Those that take a stencil are the lattices.
enum class linked_by : std::uint8_t { stencil, edges, edges_or_corners };

struct topology_kind {
  catalogue_entry entry;
  any_space (*make)(const wanted_topology&);
  linked_by links = linked_by::stencil;

  bool names_file() const { return entry.example.ends_with(":FILE"); }
};

/// Where two names fit one lattice, it is given the earlier.
constexpr auto kinds = std::to_array<topology_kind>({
    {{"infinite", "infinite:3d", "no edges; as many dimensions as the pattern has, unless given"}, make_infinite},
    {{"box", "box:30x20", "open edges, in any dimension; box:3^6 is 3x3x3x3x3x3, and a length may be inf"}, make_box},
    {{"torus", "torus:3x4x5", "every axis wraps; torus:30+5x20 moves 5 right on going off the bottom"}, make_torus},
    {{"cylinder", "cylinder:30x20", "left and right wrap"}, make_rectangle<cylinder>},
    {{"moebius", "moebius:30x20", "left and right wrap upside down"}, make_rectangle<moebius>},
    {{"klein", "klein:30x20", "the same, and top and bottom wrap"}, make_rectangle<klein>},
    {{"projective", "projective:30x20", "both pairs of edges wrap mirrored"}, make_rectangle<projective>},
    {{"boy", "boy:30x20", "another name for projective"}, make_rectangle<projective>},
    {{"sphere", "sphere:20", "a square whose left meets its top, and whose right meets its bottom"}, make_sphere},
    {{"hyperbolic", "hyperbolic:7,3", "the infinite tiling by P-gons, Q at a corner"},
     make_hyperbolic,
     linked_by::edges},
    {{"geodesic", "geodesic:8", "a sphere of 10 N^2 + 2 hexagons and pentagons"}, make_geodesic, linked_by::edges},
    {{"penrose", "penrose:5", "a patch of rhombs after N subdivisions"}, make_penrose, linked_by::edges_or_corners},
    {{"graph", "graph:FILE", "a list of edges or neighbours, a matrix, GraphML, GML, Pajek, DIMACS, ..."},
     make_graph<edges_are::undirected>,
     linked_by::edges},
    {{"digraph", "digraph:FILE", "the same, with links that run one way"},
     make_graph<edges_are::directed>,
     linked_by::edges},
    {{"weighted-graph", "weighted-graph:FILE", "a graph with the weights that its file gives"},
     make_graph<edges_are::undirected, weights_are::read>,
     linked_by::edges},
    {{"weighted-digraph", "weighted-digraph:FILE", "the same, with links that run one way"},
     make_graph<edges_are::directed, weights_are::read>,
     linked_by::edges},
    {{"mesh", "mesh:FILE", "the faces of an OBJ, PLY, STL or OFF file"}, make_mesh, linked_by::edges_or_corners},
});

/// Null if there is none.
const topology_kind* kind_named(std::string_view name) {
  const auto* const found =
      std::ranges::find(kinds, kind_of(name), [](const topology_kind& kind) { return kind.entry.name; });
  return found == kinds.end() ? nullptr : found;
}

graph_reading graph_reading_in(const topology_request& request) {
  const std::string_view said = request.graph_format.empty() ? format_of(request.name) : request.graph_format;
  if (!said.empty() && !kind_of(request.name).ends_with("graph"))
    fail(quote(said), " is a way to read a graph, and the topology is not one");
  graph_reading reading = parse_graph_reading(format_of(request.name));
  if (!request.graph_format.empty()) reading.format = parse_graph_reading(request.graph_format).format;
  return reading;
}

across read_across(std::string_view neighbours, bool takes_corners) {
  if (neighbours.empty() || neighbours == "edges") return across::edges;
  if (takes_corners && neighbours == "corners") return across::corners;
  fail("its neighbours are across edges", takes_corners ? " or corners" : "", ", and cannot be ", quote(neighbours));
}

}  // namespace

bool names_lattice(std::string_view name) {
  const topology_kind* const kind = kind_named(name);
  return name.starts_with(':') || (kind != nullptr && kind->links == linked_by::stencil);
}

any_space read_topology(const topology_request& request, std::vector<std::string>& warnings) {
  const graph_reading reading = graph_reading_in(request);
  wanted_topology wanted{argument_of(request.name), request.dimensions, &warnings, &reading};
  if (names_lattice(request.name)) {
    wanted.neighbours =
        request.neighbours.empty() ? request.implied.value_or(moore) : read_neighbours(request.neighbours);
  }
  if (request.name.starts_with(':')) return golly_lattice(request.name, wanted.neighbours, warnings);
  const topology_kind* const kind = kind_named(request.name);
  if (kind == nullptr) {
    const std::string names = joined(kinds, ", ", [](const topology_kind& other) { return other.entry.name; });
    fail("there is no topology ", quote(request.name), "; the kinds are ", names);
  }
  return naming_errors("cannot make the topology " + quote(request.name), [&] {
    if (kind->links != linked_by::stencil)
      wanted.shared = read_across(request.neighbours, kind->links == linked_by::edges_or_corners);
    if (kind->names_file() && wanted.argument.empty()) fail("it takes the name of a file");
    if (kind->names_file() && !request.opens_files) fail("no files are opened by name here");
    return kind->make(wanted);
  });
}

std::string lattice_name(const lattice& grid) {
  const std::vector<axis>& axes = grid.axes();
  if (axes == std::vector(axes.size(), axis::unbounded()))
    return axes.size() == 2 ? "infinite" : concat("infinite:", axes.size(), 'd');

  std::string size;
  for (std::size_t number = 0; number < axes.size(); ++number) {
    const coordinate shift = axes.size() == 2 ? axes[1 - number].shift[number] : 0;
    size += concat(size.empty() ? "" : "x", axes[number].length == 0 ? "inf" : std::to_string(axes[number].length),
                   shift == 0 ? "" : concat(shift > 0 ? "+" : "", shift));
  }
  // Each name that might fit is read back, which keeps the two directions in step.
  std::vector<std::string> names;
  for (const topology_kind& kind : kinds) {
    if (kind.links != linked_by::stencil || kind.make == make_infinite) continue;
    names.push_back(concat(kind.entry.name, ':', kind.make == make_sphere ? std::to_string(axes[0].length) : size));
  }
  names.push_back(golly_suffix(grid).value_or("box:1"));
  for (const std::string& name : names) {
    try {
      std::vector<std::string> ignored;
      const any_space named = read_topology({name, {}, grid.stencil()}, ignored);
      if (const auto& other = named.lattice(); other && other->axes() == axes) return name;
    } catch (const error&) {
      continue;
    }
  }
  return {};
}

std::optional<std::filesystem::path> file_named_by(std::string_view name) {
  const topology_kind* const kind = kind_named(name);
  if (kind == nullptr || !kind->names_file()) return std::nullopt;
  return argument_of(name);
}

std::string with_path(const std::string& name,
                      const std::function<std::filesystem::path(const std::filesystem::path&)>& change) {
  const std::optional<std::filesystem::path> file = file_named_by(name);
  return file ? concat(name.substr(0, name.find(':')), ':', change(*file).string()) : name;
}

}  // namespace detail

any_space parse_topology(std::string_view name, std::string_view neighbours) {
  return parse_setting({.topology = std::string(name), .neighbours = std::string(neighbours)}).topology;
}

std::vector<catalogue_entry> named_topologies() {
  std::vector<catalogue_entry> entries(detail::kinds.size());
  std::ranges::transform(detail::kinds, entries.begin(), &detail::topology_kind::entry);
  entries.push_back({":P :T :K :C :S", ":K30*,20", "a Golly grid, with Golly's coordinates"});
  return entries;
}

}  // namespace topolife
