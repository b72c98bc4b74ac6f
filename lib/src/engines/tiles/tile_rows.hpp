#pragma once

#include "bits/plane.hpp"

// Moving rows between tiles and blocks, and comparing them, several at a time.
namespace topolife::detail {

/// The same rows of three tiles that are side by side.
struct rows_abreast {
  const word* left;
  const word* middle;
  const word* right;
};

/// Makes rows of a block: the middle tile's cells with a border from each side, exclusive-ored with `fill`.
void join_rows(const rows_abreast& from, word fill, word* block, std::size_t rows);

/// Where two sets of rows differ.
struct row_differences {
  word columns = 0;
  /// They may take in up to three more at either end, and mean nothing unless some column differs.
  word_range rows{-1UL, 0};
};

/// Adds the differences in some rows to those that are known.
void compare_rows(const word* one, const word* other, word_range rows, row_differences& known);

/// The reverse of `join_rows`, for some rows of the middle tile, the first of which is at `block`. It also compares
/// them with what that tile has now.
void trim_rows(const word* block, word fill, const word* now, word* next, word_range rows, row_differences& known);

}  // namespace topolife::detail
