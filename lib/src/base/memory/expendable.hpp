#pragma once

#include <cstdint>
#include <memory>
#include <utility>

namespace topolife::detail {

/// Holds a value that can be made again, for as long as nothing else needs the memory. Every cache keeps its values
/// this way. A claim that does not fit the budget drops them, oldest first, before it gives up.
class expendable {
 public:
  expendable() = default;
  explicit expendable(const std::shared_ptr<void>& value);
  expendable(expendable&& other) noexcept { *this = std::move(other); }
  expendable& operator=(expendable&& other) noexcept;
  ~expendable();

  /// Null once the value has been dropped and its last user has finished with it.
  template <std::destructible Value>
  std::shared_ptr<Value> get() const {
    return std::static_pointer_cast<Value>(value_.lock());
  }

  bool is_gone() const { return value_.expired(); }

  /// False if there is nothing left to drop.
  static bool drop_oldest();

 private:
  std::weak_ptr<void> value_;
  std::uint64_t ticket_ = 0;
};

}  // namespace topolife::detail
