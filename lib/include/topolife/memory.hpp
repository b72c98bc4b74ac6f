#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <vector>

namespace topolife {

/// The bytes that all worlds and runs together may hold. By default, three quarters of what the process may use.
std::size_t memory_budget();

/// Work that would pass the budget throws `limit_error` before it allocates.
void set_memory_budget(std::size_t bytes);

namespace detail {

/// A share of the budget, given back on destruction. Sizes are floating-point so that products cannot wrap.
class reservation {
 public:
  reservation() = default;
  reservation(double bytes, std::string_view purpose) { grow_to(bytes, purpose); }
  reservation(reservation&& other) noexcept;
  reservation& operator=(reservation&& other) noexcept;
  ~reservation();

  /// Cheap when the share is large enough already.
  void grow_to(double bytes, std::string_view purpose) {
    if (bytes > static_cast<double>(bytes_)) claim(bytes, purpose);
  }

 private:
  void claim(double bytes, std::string_view purpose);

  std::size_t bytes_ = 0;
};

/// Throws unless so many bytes are free just now; for results that are handed to the caller.
inline void require_memory(double bytes, std::string_view purpose) { const reservation trial(bytes, purpose); }

template <std::copyable T>
void append_within_budget(std::vector<T>& list, T item, std::string_view purpose) {
  if (list.size() == list.capacity()) require_memory(3.0 * static_cast<double>(list.size() * sizeof(T)), purpose);
  list.push_back(std::move(item));
}

}  // namespace detail
}  // namespace topolife
