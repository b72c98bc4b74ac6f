// NumPy's array format: a mark, a version, the length of a header that is a Python dictionary, and then the values. The
// last of an array's axes is our x.

#include <topolife/arrays.hpp>

#include "base/arithmetic.hpp"
#include "bytes/fields.hpp"
#include "patterns/formats.hpp"
#include "patterns/npy_number.hpp"
#include "topology/geometry.hpp"

#include <cstring>

namespace topolife::detail {
namespace {

/// What follows a key in the header, up to one of `ends`.
std::string_view npy_entry(std::string_view header, std::string_view key, std::string_view ends) {
  const std::size_t colon = header.find(':', std::min(header.find(key), header.size()));
  if (colon == std::string_view::npos) fail("the .npy header has no ", key);
  header.remove_prefix(std::min(header.find_first_not_of(" '\"(", colon + 1), header.size()));
  return trimmed(header.substr(0, header.find_first_of(ends)));
}

class npy_array {
 public:
  explicit npy_array(shared_text bytes) : bytes_(std::move(bytes)) {
    std::string_view rest = *bytes_;
    const auto take = [&rest](std::uint64_t count) {
      return take_bytes(rest, count, "the .npy file has been cut short in its header");
    };
    if (!rest.starts_with(npy_mark)) fail("this is not a .npy file");
    const int version = static_cast<unsigned char>(take(npy_mark.size() + 2)[npy_mark.size()]);
    if (version < 1 || version > 3) fail("this is version ", version, " of the .npy format, and topolife reads 1 to 3");
    const std::string_view header = take(whole_number_in(take(version == 1 ? 2 : 4), false));
    type_ = npy_type::described_as(npy_entry(header, "descr", "'\""));
    read_shape(npy_entry(header, "shape", ")"), npy_entry(header, "fortran_order", ",}") == "True");
    values_ = rest;
    const double wanted = volume(box_of_size(size_)) * static_cast<double>(type_.width);
    if (wanted > static_cast<double>(values_.size()))
      fail("the .npy file has been cut short: its shape needs more than its ", values_.size(), " bytes of values");
    if (wanted < static_cast<double>(values_.size()))
      fail("the .npy file has more bytes than its shape needs, and may hold several arrays");
  }

  const any_point& size() const { return size_; }

  any_state state_at(const any_point& cell) const {
    const auto [real, imaginary] = type_.read(bytes_at(cell));
    const auto value = static_cast<double>(real);
    if (value >= 0 && value < max_states && imaginary == 0 && static_cast<any_state>(value) == value)
      return static_cast<any_state>(value);
    fail("the array's value for the cell ", cell,
         " is not a whole number from 0 to 255, so it is no state of a pattern; make a world of the array's own type "
         "from it");
  }

  /// In reading order.
  budgeted_vector<any_state> states_as(const npy_type& wanted) const {
    budgeted_vector<any_state> states("the array", values_.size() / type_.width * wanted.width);
    if (states.empty()) return states;
    // A bool is checked even so, since its byte could hold anything.
    const bool is_as_wanted = type_ == wanted && wanted.kind != array_kind::boolean;
    any_state* next = states.data();
    for_each_point(box_of_size(size_), [&](const any_point& cell) {
      const std::string_view bytes = bytes_at(cell);
      if (is_as_wanted) {
        std::memcpy(next, bytes.data(), bytes.size());
      } else if (!wanted.write(type_.read(bytes), next)) {
        fail("the array's value for the cell ", cell, " is ", type_.read(bytes), ", which does not fit ", wanted.name(),
             "; the array is of ", type_.name());
      }
      next += wanted.width;
    });
    return states;
  }

 private:
  std::string_view bytes_at(const any_point& cell) const {
    std::size_t place = 0;
    for (std::size_t axis = 0; axis < cell.size(); ++axis)
      place += static_cast<std::size_t>(cell[axis]) * strides_[axis];
    return values_.substr(place, type_.width);
  }

  void read_shape(std::string_view shape, bool is_first_axis_fastest) {
    std::vector<coordinate> lengths;
    for (const std::string_view word : words_of(shape, ", L")) {
      const std::optional<coordinate> length = parse_integer<coordinate>(word);
      if (!length || *length < 0 || !is_in_range(*length))
        fail("the array's shape has ", quote(word), " where a length should be");
      lengths.insert(lengths.begin(), *length);
    }
    if (lengths.empty()) fail("the array is a single number, with no axes");
    if (lengths.size() > max_dimensions)
      fail<limit_error>("the array's ", lengths.size(), " axes pass the limit of ", max_dimensions);
    size_ = any_point(lengths);
    std::size_t stride = type_.width;
    for (std::size_t k = 0; k < size_.size(); ++k) {
      const std::size_t axis = is_first_axis_fastest ? size_.size() - 1 - k : k;
      strides_.at(axis) = std::exchange(stride, stride * static_cast<std::size_t>(size_[axis]));
    }
  }

  shared_text bytes_;
  std::string_view values_;
  npy_type type_;
  any_point size_;
  std::array<std::size_t, max_dimensions> strides_{};
};

/// As Python spells it, with x last.
std::string npy_shape(const any_point& size) {
  std::string shape;
  for (const coordinate length : size) shape = concat(length, shape.empty() ? "" : ", ", shape);
  return concat('(', shape, size.size() == 1 ? ",)" : ")");
}

/// The header is padded so that the values start on a multiple of 64 bytes.
std::string npy_preamble(const any_point& size, const npy_type& type) {
  std::string header =
      concat("{'descr': '", type.description(), "', 'fortran_order': False, 'shape': ", npy_shape(size), ", }");
  constexpr std::size_t before_header = npy_mark.size() + 4;
  header.resize(round_up<std::size_t>(before_header + header.size() + 1, 64) - before_header - 1, ' ');
  header += '\n';
  return std::string(npy_mark) +
         std::string{1, 0, static_cast<char>(header.size() % 256), static_cast<char>(header.size() / 256)} + header;
}

/// Where the states of a world lie in its array.
struct npy_layout {
  any_point size;
  /// Unless it has every cell.
  std::optional<any_region> part{};
};

/// `span` gives the box whose unbounded axes the array has, and is asked only if there are any.
npy_layout npy_layout_of(const topology_data& topology, const std::function<std::optional<any_region>()>& span) {
  if (!topology.lattice && !topology.numbering)
    fail(".npy holds a lattice or a finite topology; coords holds any world of states from 0 to 255");
  if (!topology.lattice) return {any_point{static_cast<coordinate>(topology.numbering->cells())}};
  const lattice& grid = *topology.lattice;
  const any_region nothing = box_of_size(any_point::filled(grid.dimensions()));
  const any_region box = with_whole_axes(grid, topology.numbering ? nothing : span().value_or(nothing));
  return {box.max - box.min + any_point::filled(grid.dimensions(), 1),
          topology.numbering ? std::nullopt : std::optional(box)};
}

}  // namespace

pattern read_npy(std::string bytes) {
  const npy_array array(std::make_shared<const std::string>(std::move(bytes)));
  pattern file = pattern_of_box(array.size(), [array](const any_point& cell) { return array.state_at(cell); });
  file.bare_format = file_format::npy;
  return file;
}

world_data read_npy(std::string bytes, const topology_ptr& topology, array_type type) {
  const npy_array array(std::make_shared<const std::string>(std::move(bytes)));
  if (topology->lattice && topology->lattice->dimensions() != array.size().size()) {
    fail("the array's shape is ", npy_shape(array.size()), ", but the topology has ",
         counted(static_cast<long long>(topology->lattice->dimensions()), "dimension"));
  }
  const auto [size, part] = npy_layout_of(*topology, [&array] { return box_of_size(array.size()); });
  if (size != array.size()) {
    fail("the array's shape is ", npy_shape(array.size()), ", but the topology needs ", npy_shape(size),
         size.size() > 1 ? ", with x last" : "");
  }
  const budgeted_vector<any_state> states = array.states_as(npy_type::of(type));
  if (states.empty()) return world_from(topology, *type.state, {});
  return world_from_values(topology, *type.state, states.data(), states.size() / type.state->size, part);
}

void write_npy(const world_data& world, array_type type, const text_sink& out) {
  const auto [size, part] = npy_layout_of(*world.topology, [&world] { return bounds_of(world); });
  require_memory(volume(box_of_size(size)) * static_cast<double>(type.state->size), "the array");
  const auto count = static_cast<std::size_t>(volume(box_of_size(size)));
  budgeted_vector<any_state> states("the array", count * type.state->size);
  if (count > 0) copy_values(world, *type.state, states.data(), count, part);
  out(npy_preamble(size, npy_type::of(type)));
  out({reinterpret_cast<const char*>(states.data()), states.size()});
}

}  // namespace topolife::detail
