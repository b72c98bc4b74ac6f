#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <type_traits>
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

/// Memory that counts against the budget until it is given back.
void* allocate_within_budget(std::size_t bytes, const char* purpose);
void deallocate_within_budget(void* block, std::size_t bytes) noexcept;

template <class T>
struct budget_allocator {
  using value_type = T;
  using is_always_equal = std::true_type;

  /// What the error calls the list, if it does not fit.
  const char* purpose = "a list";

  explicit budget_allocator(const char* use) : purpose(use) {}
  template <class Other>
  budget_allocator(const budget_allocator<Other>& other) : purpose(other.purpose) {}

  T* allocate(std::size_t count) const { return static_cast<T*>(allocate_within_budget(count * bytes_each, purpose)); }
  void deallocate(T* block, std::size_t count) const noexcept {
    deallocate_within_budget(static_cast<void*>(block), count * bytes_each);
  }
  friend bool operator==(const budget_allocator&, const budget_allocator&) { return true; }

 private:
  static constexpr std::size_t bytes_each = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
};

/// A vector that throws `limit_error` rather than grow past the budget. Use it for any list whose length the user sets.
template <class T>
class budgeted_vector : public std::vector<T, budget_allocator<T>> {
 public:
  explicit budgeted_vector(const char* purpose, std::size_t size = 0)
      : std::vector<T, budget_allocator<T>>(budget_allocator<T>(purpose)) {
    if constexpr (std::default_initializable<T>) this->resize(size);
  }

  /// Empties the list and, unlike `clear`, frees its memory.
  void release() { budgeted_vector(this->get_allocator().purpose).swap(*this); }
};

}  // namespace detail
}  // namespace topolife
