#include "notation/topology_string.hpp"

#include <topolife/rules/notation.hpp>
#include <topolife/topologies.hpp>

#include "base/text.hpp"

#include <array>

namespace topolife {
namespace detail {
namespace {

using namespace topologies;

constexpr std::array<catalogue_entry, 16> catalogue{{
    {"infinite", "infinite:3d", "no edges; as many dimensions as the pattern has, unless given"},
    {"box", "box:30x20", "open edges, in any dimension; box:3^6 is 3x3x3x3x3x3, and a length may be inf"},
    {"torus", "torus:3x4x5", "every axis wraps; torus:30+5x20 moves 5 right on going off the bottom"},
    {"cylinder", "cylinder:30x20", "left and right wrap"},
    {"moebius", "moebius:30x20", "left and right wrap upside down"},
    {"klein", "klein:30x20", "the same, and top and bottom wrap"},
    {"projective", "projective:30x20", "both pairs of edges wrap mirrored"},
    {"boy", "boy:30x20", "another name for projective"},
    {"sphere", "sphere:20", "a square whose left meets its top, and whose right meets its bottom"},
    {"hyperbolic", "hyperbolic:7,3", "the infinite tiling by P-gons, Q at a corner"},
    {"geodesic", "geodesic:8", "a sphere of 10 N^2 + 2 hexagons and pentagons"},
    {"penrose", "penrose:5", "a patch of rhombs after N subdivisions"},
    {"graph", "graph:FILE", "an edge list"},
    {"digraph", "digraph:FILE", "an edge list whose links run one way"},
    {"mesh", "mesh:FILE", "the faces of a Wavefront OBJ file"},
    {":P :T :K :C :S", ":K30*,20", "a Golly grid, with Golly's coordinates"},
}};
constexpr std::size_t lattice_kinds = 9;

std::string kind_of(std::string_view name) { return lower_case(name.substr(0, name.find(':'))); }

std::string_view argument_of(std::string_view name) {
  return name.substr(std::min(kind_of(name).size() + 1, name.size()));
}

template <std::integral Integer>
Integer read_whole(std::string_view text) {
  const std::optional<Integer> number = parse_integer<Integer>(text);
  if (number) return *number;
  if (!text.empty() && consists_of(text, "0123456789")) fail<limit_error>(quote(text), " is too large");
  fail(text.empty() ? "a number is missing" : quote(text) + " stands where a whole number should");
}

struct grid_size {
  std::vector<coordinate> lengths;
  std::vector<coordinate> shifts;
};

grid_size read_size(std::string_view text) {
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
  return size;
}

any_space sized_lattice(std::string_view kind, const grid_size& size, const stencil& neighbours) {
  const std::vector<coordinate>& lengths = size.lengths;
  const bool is_shifted = std::ranges::count(size.shifts, 0) != std::ssize(size.shifts);
  if (is_shifted && (kind != "torus" || lengths.size() != 2)) fail("only a torus of two dimensions takes a shift");
  if (kind == "box") return box(lengths, neighbours);
  if (kind == "torus" && !is_shifted) return torus(lengths, neighbours);
  if (kind == "sphere") {
    if (lengths.size() != 1) fail("a sphere takes one length");
    return sphere(lengths[0], neighbours);
  }
  if (lengths.size() != 2) fail("it takes a width and a height, such as ", kind, ":30x20");
  const point<2> both{lengths[0], lengths[1]};
  if (is_shifted) return shifted_torus(both, {size.shifts[0], size.shifts[1]}, neighbours);
  if (kind == "cylinder") return cylinder(both, neighbours);
  if (kind == "moebius") return moebius(both, neighbours);
  return kind == "klein" ? klein(both, neighbours) : projective(both, neighbours);
}

any_space golly_lattice(std::string_view suffix, const stencil& neighbours, std::vector<std::string>& warnings) {
  const std::vector<axis> axes = read_golly_grid(suffix);
  const auto is_twisted = [](const axis& along) { return along.flips != 0 || along.ends == gluing::folded; };
  if (neighbours != hexagonal || std::ranges::none_of(axes, is_twisted)) return grid(axes, neighbours);
  warnings.emplace_back("hex neighbours across this grid's twist have one-way links; the result is Golly's");
  return any_space(lattice(axes, neighbours));
}

any_space read_lattice(const topology_request& request, const stencil& neighbours) {
  const std::string kind = kind_of(request.name);
  std::string_view argument = argument_of(request.name);
  if (kind != "infinite") return sized_lattice(kind, read_size(argument), neighbours);
  if (argument.empty()) return infinite(request.dimensions, neighbours);
  if (argument.ends_with('d') || argument.ends_with('D')) argument.remove_suffix(1);
  return infinite(read_whole<std::size_t>(argument), neighbours);
}

any_space read_other(const topology_request& request) {
  const std::string kind = kind_of(request.name);
  const std::string_view argument = argument_of(request.name);
  const bool takes_corners = kind == "mesh" || kind == "penrose";
  const bool by_corners = takes_corners && request.neighbours == "corners";
  if (!request.neighbours.empty() && request.neighbours != "edges" && !by_corners) {
    fail("its neighbours are across edges", takes_corners ? " or corners" : "", ", and cannot be ",
         quote(request.neighbours));
  }
  const across shared = by_corners ? across::corners : across::edges;
  if (kind == "geodesic") return geodesic(read_whole<int>(argument));
  if (kind == "penrose") return penrose(read_whole<int>(argument), shared);
  if (kind == "hyperbolic") {
    const std::vector<std::string_view> numbers = split(argument, ",");
    if (numbers.size() != 2) fail("it takes two numbers, such as hyperbolic:7,3");
    return hyperbolic(read_whole<int>(numbers[0]), read_whole<int>(numbers[1]));
  }
  if (argument.empty()) fail("it takes the name of a file");
  if (kind == "mesh") return read_mesh(argument, shared);
  return read_graph(argument, kind == "digraph" ? edges_are::directed : edges_are::undirected);
}

}  // namespace

bool names_lattice(std::string_view name) {
  return name.starts_with(':') ||
         std::ranges::count(std::span(catalogue).first(lattice_kinds), kind_of(name), &catalogue_entry::name) > 0;
}

any_space read_topology(const topology_request& request, std::vector<std::string>& warnings) {
  const std::string context = "cannot make the topology " + quote(request.name);
  if (names_lattice(request.name)) {
    const stencil neighbours =
        request.neighbours.empty() ? request.implied.value_or(moore) : read_neighbours(request.neighbours);
    if (request.name.starts_with(':')) return golly_lattice(request.name, neighbours, warnings);
    return naming_errors(context, [&] { return read_lattice(request, neighbours); });
  }
  if (std::ranges::count(catalogue, kind_of(request.name), &catalogue_entry::name) > 0) {
    return naming_errors(context, [&] { return read_other(request); });
  }
  std::string kinds;
  for (const catalogue_entry& entry : std::span(catalogue).first(catalogue.size() - 1)) {
    kinds += concat(kinds.empty() ? "" : ", ", entry.name);
  }
  fail("there is no topology ", quote(request.name), "; the kinds are ", kinds);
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
  std::vector<std::string> names{concat("sphere:", axes[0].length), golly_suffix(grid).value_or("box:1")};
  for (const char* kind : {"projective:", "klein:", "moebius:", "cylinder:", "torus:", "box:"})
    names.insert(names.begin(), kind + size);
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

std::string with_path(const std::string& name,
                      const std::function<std::filesystem::path(const std::filesystem::path&)>& change) {
  const std::string kind = kind_of(name);
  if (kind != "graph" && kind != "digraph" && kind != "mesh") return name;
  return concat(kind, ':', change(argument_of(name)).string());
}

}  // namespace detail

any_space parse_topology(std::string_view name, std::string_view neighbours) {
  return parse_setting({.topology = std::string(name), .neighbours = std::string(neighbours)}).topology;
}

std::vector<catalogue_entry> named_topologies() { return {detail::catalogue.begin(), detail::catalogue.end()}; }

}  // namespace topolife
