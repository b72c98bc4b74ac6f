#pragma once

#include <topolife/detail/hash_index.hpp>

namespace topolife::detail {

/// A record says what it is made of through a tuple, which is what is hashed and compared.
template <class T>
concept has_fields = requires(const T& record) { cell_hash(record.fields()); };

/// A list in which equal records are one record, and so have one number: hash-consing.
template <has_fields Record>
class distinct_list {
 public:
  explicit distinct_list(const char* purpose) : records_(purpose), index_(purpose) {}

  /// The number of the record, which goes at the end if it is new.
  hash_index::number insert(const Record& record) {
    const auto is_wanted = [&](std::size_t known) { return records_[known].fields() == record.fields(); };
    return index_.find_or_add(hash_index::shorten(cell_hash(record.fields())), is_wanted,
                              [&] { records_.push_back(record); });
  }

  const Record& operator[](std::size_t number) const { return records_[number]; }
  std::size_t size() const { return records_.size(); }

  budgeted_vector<Record> take() && { return std::move(records_); }

 private:
  budgeted_vector<Record> records_;
  hash_index index_;
};

}  // namespace topolife::detail
