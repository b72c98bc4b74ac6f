// NumPy's array format: a mark, a version, the length of a header that is a Python dictionary, and then the values. The
// last of an array's axes is our x.

#include <topolife/arrays.hpp>

#include "base/arithmetic.hpp"
#include "bytes/fields.hpp"
#include "patterns/formats.hpp"
#include "topology/geometry.hpp"

#include <bit>
#include <cmath>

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
    const int version = static_cast<unsigned char>(take(npy_mark.size() + 2)[npy_mark.size()]);
    if (version < 1 || version > 3) fail("this is version ", version, " of the .npy format, and topolife reads 1 to 3");
    const std::string_view header = take(whole_number_in(take(version == 1 ? 2 : 4), false));
    read_type(npy_entry(header, "descr", "'\""));
    read_shape(npy_entry(header, "shape", ")"), npy_entry(header, "fortran_order", ",}") == "True");
    values_ = rest;
    const double wanted = volume(box_of_size(size_)) * static_cast<double>(width_);
    if (wanted > static_cast<double>(values_.size()))
      fail("the .npy file has been cut short: its shape needs more than its ", values_.size(), " bytes of values");
    if (wanted < static_cast<double>(values_.size()))
      fail("the .npy file has more bytes than its shape needs, and may hold several arrays");
  }

  const any_point& size() const { return size_; }

  any_state state_at(const any_point& cell) const {
    std::size_t place = 0;
    for (std::size_t axis = 0; axis < cell.size(); ++axis)
      place += static_cast<std::size_t>(cell[axis]) * strides_[axis];
    const std::uint64_t bits = whole_number_in(values_.substr(place, width_), is_big_endian_);
    auto value = static_cast<double>(bits);
    if (kind_ == 'i' && bits >> ((8 * width_) - 1) != 0) value = -1;
    if (kind_ == 'f')
      value = width_ == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (value >= 0 && value < max_states && value == std::floor(value)) return static_cast<any_state>(value);
    fail("the array's value for the cell ", cell, " is not a whole number from 0 to 255, so it is no state");
  }

 private:
  void read_type(std::string_view type) {
    is_big_endian_ = type.starts_with('>');
    const std::string_view code = type.substr(std::min(type.find_first_not_of("<>|="), type.size()));
    constexpr std::array<std::string_view, 11> known{"b1", "u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8"};
    if (std::ranges::count(known, code) == 0)
      fail("the array's type is ", quote(type), ", but states must be bools, integers, float32 or float64");
    kind_ = code[0];
    width_ = static_cast<std::size_t>(code[1] - '0');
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
    std::size_t stride = width_;
    for (std::size_t k = 0; k < size_.size(); ++k) {
      const std::size_t axis = is_first_axis_fastest ? size_.size() - 1 - k : k;
      strides_.at(axis) = std::exchange(stride, stride * static_cast<std::size_t>(size_[axis]));
    }
  }

  shared_text bytes_;
  std::string_view values_;
  char kind_ = 'u';
  std::size_t width_ = 1;
  bool is_big_endian_ = false;
  any_point size_;
  std::array<std::size_t, max_dimensions> strides_{};
};

/// The header is padded so that the values start on a multiple of 64 bytes.
std::string npy_preamble(const any_point& size) {
  std::string shape;
  for (const coordinate length : size) shape = concat(length, shape.empty() ? "" : ", ", shape);
  std::string header =
      concat("{'descr': '|u1', 'fortran_order': False, 'shape': (", shape, size.size() == 1 ? ",), }" : "), }");
  constexpr std::size_t before_header = npy_mark.size() + 4;
  header.resize(round_up<std::size_t>(before_header + header.size() + 1, 64) - before_header - 1, ' ');
  header += '\n';
  return std::string(npy_mark) +
         std::string{1, 0, static_cast<char>(header.size() % 256), static_cast<char>(header.size() / 256)} + header;
}

}  // namespace

pattern read_npy(std::string bytes) {
  const npy_array array(std::make_shared<const std::string>(std::move(bytes)));
  pattern file = pattern_of_box(array.size(), [array](const any_point& cell) { return array.state_at(cell); });
  file.bare_format = file_format::npy;
  return file;
}

void write_npy(const world_data& world, const text_sink& out) {
  const topology_data& topology = *world.topology;
  if (!topology.lattice && !topology.numbering)
    fail(".npy holds a lattice or a finite topology; coords holds any world");
  std::optional<any_region> part;
  any_point size{topology.lattice ? 0 : static_cast<coordinate>(topology.numbering->cells())};
  if (const std::optional<lattice>& grid = topology.lattice) {
    const any_region nothing = box_of_size(any_point::filled(grid->dimensions()));
    const any_region box = with_whole_axes(*grid, topology.numbering ? nothing : bounds_of(world).value_or(nothing));
    size = box.max - box.min + any_point::filled(grid->dimensions(), 1);
    if (!topology.numbering) part = box;
  }
  require_memory(volume(box_of_size(size)), "the array");
  budgeted_vector<any_state> states("the array", static_cast<std::size_t>(volume(box_of_size(size))));
  if (!states.empty()) copy_states(world, states, part);
  out(npy_preamble(size));
  out({reinterpret_cast<const char*>(states.data()), states.size()});
}

}  // namespace topolife::detail
