#pragma once

#include "base/memory/expendable.hpp"

#include <algorithm>
#include <concepts>
#include <mutex>
#include <typeindex>
#include <variant>
#include <vector>

namespace topolife::detail {

/// Keeps what is costly to work out, while memory allows. A product is found by its type, so the cache need know
/// nothing of those who use it.
class cache {
 public:
  /// The product that was made for a key equal to this one, or else a new one from `make`. The last few keys are kept,
  /// so that a loop which names its rule afresh each time pays once. A type of product has one type of key.
  template <class Product, std::equality_comparable Key, std::invocable Make>
  std::shared_ptr<Product> get(const std::shared_ptr<const Key>& key, const Make& make,
                               std::ptrdiff_t most_keys = 4) const {
    const std::type_index type = typeid(Product*);
    const std::scoped_lock lock(mutex_);
    for (const entry& known : entries_) {
      if (known.type != type || (known.key != key && *static_cast<const Key*>(known.key.get()) != *key)) continue;
      if (std::shared_ptr<Product> product = known.product.get<Product>()) return product;
    }
    const std::shared_ptr<Product> product = make();
    std::erase_if(entries_, [](const entry& known) { return known.product.is_gone(); });
    if (std::ranges::count(entries_, type, &entry::type) == most_keys) {
      entries_.erase(std::ranges::find(entries_, type, &entry::type));
    }
    entries_.push_back({type, key, expendable(std::const_pointer_cast<std::remove_const_t<Product>>(product))});
    return product;
  }

  /// For a product of which there is only one.
  template <class Product, std::invocable Make>
  std::shared_ptr<Product> get(const Make& make) const {
    return get<Product>(std::shared_ptr<const std::monostate>(), make);
  }

 private:
  struct entry {
    std::type_index type;
    std::shared_ptr<const void> key;
    expendable product;
  };

  mutable std::recursive_mutex mutex_;  // Making one product may need another.
  mutable std::vector<entry> entries_;
};

}  // namespace topolife::detail
