#pragma once

#include <topolife/io/array_files.hpp>

#include <string>
#include <string_view>

// One value of a .npy file, and its way from one type to another.
namespace topolife::detail {

/// A `long double` holds every integer of 64 bits exactly.
struct npy_number {
  long double real = 0;
  long double imaginary = 0;
};

std::string to_string(const npy_number& number);

struct npy_type {
  array_kind kind = array_kind::natural;
  std::size_t width = 1;
  bool is_big_endian = false;

  /// From a header's "descr", such as "<f8".
  static npy_type described_as(std::string_view description);
  /// As this machine holds it.
  static npy_type of(array_type type);

  std::string description() const;
  /// NumPy's name, such as "float64".
  std::string name() const;

  npy_number read(std::string_view bytes) const;
  /// In this machine's byte order. False if the number does not fit, though a real type may round it.
  bool write(const npy_number& number, void* state) const;

  friend bool operator==(const npy_type&, const npy_type&) = default;
};

}  // namespace topolife::detail
