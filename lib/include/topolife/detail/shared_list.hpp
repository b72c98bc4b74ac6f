#pragma once

#include <range/v3/range_fwd.hpp>

#include <concepts>
#include <memory>
#include <ranges>
#include <vector>

namespace topolife::detail {

/// A read-only list that is cheap to copy, so that, unlike a temporary vector, it can be piped into a view.
template <std::copyable T>
class shared_list : public ranges::view_base, public std::ranges::view_base {
 public:
  using value_type = T;
  using const_iterator = typename std::vector<T>::const_iterator;

  shared_list() : shared_list(std::vector<T>{}) {}
  explicit shared_list(std::vector<T> items) : items_(std::make_shared<const std::vector<T>>(std::move(items))) {}

  const_iterator begin() const { return items_->begin(); }
  const_iterator end() const { return items_->end(); }
  std::size_t size() const { return items_->size(); }
  bool empty() const { return items_->empty(); }
  decltype(auto) operator[](std::size_t index) const { return (*items_)[index]; }

  operator std::vector<T>() const { return *items_; }

  friend bool operator==(const shared_list& left, const shared_list& right) { return *left.items_ == *right.items_; }
  friend bool operator==(const shared_list& left, const std::vector<T>& right) { return *left.items_ == right; }

 private:
  std::shared_ptr<const std::vector<T>> items_;
};

}  // namespace topolife::detail
