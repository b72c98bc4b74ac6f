#pragma once

#include <topolife/memory.hpp>

#include "base/text/message.hpp"

#include <atomic>
#include <functional>
#include <string_view>
#include <vector>

// Some formats need libraries that the core must do without. The component `readers` has them, and hands them over
// here.
namespace topolife::detail {

struct grey_image {
  static constexpr std::uint16_t full = 0xffff;

  struct pixel {
    /// From 0 for black to `full` for white, as it would show on black.
    std::uint16_t light;
    std::uint16_t opacity;
  };

  std::size_t width = 0;
  /// In reading order.
  budgeted_vector<pixel> pixels{"the picture"};
};

struct graph_visitor {
  std::function<void(std::string_view name)> node;
  /// `weight` is empty if it has none.
  std::function<void(std::string_view from, std::string_view to, bool is_directed, std::string_view weight,
                     std::size_t line)>
      edge;
};

struct optional_readers {
  grey_image (*png)(std::string_view bytes);
  void (*graphml)(std::string_view text, const graph_visitor& visit);
};

/// Null until the component is put to use.
std::atomic<const optional_readers*>& installed_readers();

/// Throws an error that names the format if they are not there.
const optional_readers& readers_for(std::string_view format);

}  // namespace topolife::detail
