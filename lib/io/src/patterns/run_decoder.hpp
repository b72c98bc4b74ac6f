#pragma once

#include "patterns/formats.hpp"

namespace topolife::detail {

/// Decodes the run-length data of RLE, RLE3 and MCell, a line at a time.
class run_decoder {
 public:
  /// `first_prefix` starts the letters that lift a state above 24: "p" in RLE, and "a" in MCell.
  run_decoder(const any_point& corner, char first_prefix, const run_visitor& visit)
      : corner_(corner), place_(corner), first_prefix_(first_prefix), visit_(visit) {}

  /// False once the data has ended with "!".
  bool feed(const line_reader& lines, std::string_view data);

  /// Throws if the data stopped in the middle of a run.
  void finish(const line_reader& lines) const;

 private:
  coordinate take_count(const line_reader& lines, std::size_t axis);
  void cells(const line_reader& lines, int state);
  void skip(const line_reader& lines, std::size_t axis);

  any_point corner_;
  any_point place_;
  char first_prefix_;
  const run_visitor& visit_;
  coordinate count_ = -1;  // Negative until a digit is met.
};

}  // namespace topolife::detail
