#include "patterns/npy_number.hpp"

#include <topolife/detail/number_world.hpp>

#include "bytes/fields.hpp"

#include <bit>
#include <cmath>
#include <cstring>

namespace topolife::detail {
namespace {

constexpr bool is_machine_big_endian = std::endian::native == std::endian::big;

long double npy_real(std::string_view bytes, bool is_big_endian) {
  const std::uint64_t bits = whole_number_in(bytes, is_big_endian);
  return bytes.size() == 8 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
}

template <std::floating_point Real>
bool write_npy_real(long double number, char* state) {
  if (std::isfinite(number) && std::abs(number) > std::numeric_limits<Real>::max()) return false;
  const auto rounded = static_cast<Real>(number);
  std::memcpy(state, &rounded, sizeof(Real));
  return true;
}

bool write_npy_whole(long double number, const npy_type& type, char* state) {
  const bool is_signed = type.kind == array_kind::integer;
  const std::size_t digits = type.kind == array_kind::boolean ? 1 : (8 * type.width) - std::size_t{is_signed};
  const long double end = 2 * static_cast<long double>(std::uint64_t{1} << (digits - 1));
  const bool is_within = number >= (is_signed ? -end : 0) && number < end;
  if (!is_within || number != std::floor(number)) return false;
  const auto bits =
      number < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number)) : static_cast<std::uint64_t>(number);
  for (std::size_t k = 0; k < type.width; ++k)
    state[is_machine_big_endian ? type.width - 1 - k : k] = static_cast<char>(bits >> (8 * k));
  return true;
}

}  // namespace

std::string to_string(const npy_number& number) {
  const auto spell = [](long double part) {
    const auto rounded = static_cast<double>(part);
    return rounded == part ? spell_float(rounded) : spell_float(part);
  };
  if (number.imaginary == 0) return spell(number.real);
  return concat('(', spell(number.real), ", ", spell(number.imaginary), ')');
}

npy_type npy_type::described_as(std::string_view description) {
  const std::string_view code = description.substr(std::min(description.find_first_not_of("<>|="), description.size()));
  constexpr std::array<std::string_view, 13> known{"b1", "u1", "u2", "u4", "u8", "i1", "i2",
                                                   "i4", "i8", "f4", "f8", "c8", "c16"};
  if (std::ranges::count(known, code) == 0) {
    fail("the array's type is ", quote(description),
         ", but states must be bools, integers, float32, float64, complex64 or complex128");
  }
  return {static_cast<array_kind>(code[0]), parse_integer<std::size_t>(code.substr(1)).value(),
          description.starts_with('>')};
}

npy_type npy_type::of(array_type type) { return {type.kind, type.state->size, is_machine_big_endian}; }

std::string npy_type::description() const {
  const char order = is_big_endian ? '>' : '<';
  return concat(width == 1 ? '|' : order, static_cast<char>(kind), width);
}

std::string npy_type::name() const {
  switch (kind) {
    case array_kind::natural: return concat("uint", 8 * width);
    case array_kind::integer: return concat("int", 8 * width);
    case array_kind::real: return concat("float", 8 * width);
    case array_kind::complex: return concat("complex", 8 * width);
    default: return "bool";
  }
}

npy_number npy_type::read(std::string_view bytes) const {
  if (kind == array_kind::real) return {npy_real(bytes, is_big_endian)};
  if (kind == array_kind::complex)
    return {npy_real(bytes.substr(0, width / 2), is_big_endian), npy_real(bytes.substr(width / 2), is_big_endian)};
  const std::uint64_t bits = whole_number_in(bytes, is_big_endian);
  if (kind != array_kind::integer) return {static_cast<long double>(bits)};
  const std::size_t spare = 64 - (8 * width);  // Shifting up and down again spreads the sign.
  return {static_cast<long double>(static_cast<std::int64_t>(bits << spare) >> spare)};
}

bool npy_type::write(const npy_number& number, void* state) const {
  auto* const bytes = static_cast<char*>(state);
  if (kind == array_kind::complex) {
    const auto write_part = width == 16 ? write_npy_real<double> : write_npy_real<float>;
    return write_part(number.real, bytes) && write_part(number.imaginary, bytes + (width / 2));
  }
  if (number.imaginary != 0) return false;
  if (kind != array_kind::real) return write_npy_whole(number.real, *this, bytes);
  return width == 8 ? write_npy_real<double>(number.real, bytes) : write_npy_real<float>(number.real, bytes);
}

}  // namespace topolife::detail
