#pragma once

#include <topolife/detail/value_data.hpp>

#include "stores/store.hpp"

namespace topolife::detail {

/// The cells of `map_values`, for worlds that are on one topology. They are held as values, whatever their type.
store_ptr mapped_values(const store_ptr& first, const store_ptr& second, const value_map& f);

}  // namespace topolife::detail
