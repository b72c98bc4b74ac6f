#pragma once

#include <concepts>
#include <utility>

namespace topolife::detail {

/// `space`, `world` and `any_rule` are typed faces of untyped data. This is the one way between the two.
struct access {
  struct from_data {};

  template <std::copyable Face>
  static const auto& data(const Face& face) {
    return face.data_;
  }

  template <std::copyable Face, std::movable Data>
  static Face face(Data data) {
    return Face(from_data{}, std::move(data));
  }
};

}  // namespace topolife::detail
