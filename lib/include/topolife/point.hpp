#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <span>
#include <string>
#include <tuple>

namespace topolife {

using coordinate = std::int64_t;

inline constexpr std::size_t max_dimensions = 16;

/// Coordinates and generation numbers stay strictly between minus this and this, so adding two never overflows.
inline constexpr coordinate coordinate_limit = coordinate{1} << 62;

/// A cell of an N-dimensional lattice: x runs rightward, y downward.
template <std::size_t N>
  requires(N >= 1 && N <= max_dimensions)
class point {
 public:
  constexpr point() = default;

  template <std::integral... Coordinates>
    requires(sizeof...(Coordinates) == N)
  constexpr point(Coordinates... coordinates) : values_{static_cast<coordinate>(coordinates)...} {}

  static constexpr std::size_t size() { return N; }
  constexpr coordinate& operator[](std::size_t axis) { return values_[axis]; }
  constexpr const coordinate& operator[](std::size_t axis) const { return values_[axis]; }
  constexpr const coordinate* begin() const { return values_.data(); }
  constexpr const coordinate* end() const { return values_.data() + N; }

  template <std::size_t Axis>
  constexpr coordinate& get() & {
    return std::get<Axis>(values_);
  }
  template <std::size_t Axis>
  constexpr coordinate get() const& {
    return std::get<Axis>(values_);
  }

  friend constexpr point operator+(point left, const point& right) {
    for (std::size_t axis = 0; axis < N; ++axis) left[axis] += right[axis];
    return left;
  }
  friend constexpr point operator-(point left, const point& right) {
    for (std::size_t axis = 0; axis < N; ++axis) left[axis] -= right[axis];
    return left;
  }
  friend constexpr point operator-(const point& p) { return point{} - p; }
  template <std::integral Factor>
  friend constexpr point operator*(point p, Factor factor) {
    for (coordinate& value : p.values_) value *= static_cast<coordinate>(factor);
    return p;
  }
  template <std::integral Factor>
  friend constexpr point operator*(Factor factor, const point& p) {
    return p * factor;
  }
  // The default would call `memcmp`.
  friend constexpr bool operator==(const point& left, const point& right) {
    coordinate differences = 0;
    for (std::size_t axis = 0; axis < N; ++axis) differences |= left[axis] ^ right[axis];
    return differences == 0;
  }
  friend constexpr auto operator<=>(const point&, const point&) = default;

 private:
  std::array<coordinate, N> values_{};
};

template <std::integral... Coordinates>
point(Coordinates...) -> point<sizeof...(Coordinates)>;

/// A point whose dimension is set at run time. Mixing dimensions in `+`, `-` or a conversion throws.
class any_point {
 public:
  constexpr any_point() = default;
  any_point(std::initializer_list<coordinate> coordinates) : any_point(std::span(coordinates)) {}
  explicit any_point(std::span<const coordinate> coordinates);

  template <std::size_t N>
  constexpr any_point(const point<N>& p) : size_(N) {
    std::copy(p.begin(), p.end(), values_.begin());
  }

  /// The point with `value` on each of its axes.
  static any_point filled(std::size_t dimensions, coordinate value = 0);

  template <std::size_t N>
  explicit operator point<N>() const {
    require_size(N);
    point<N> p;
    for (std::size_t axis = 0; axis < N; ++axis) p[axis] = values_[axis];
    return p;
  }

  constexpr std::size_t size() const { return size_; }
  constexpr coordinate& operator[](std::size_t axis) { return values_[axis]; }
  constexpr const coordinate& operator[](std::size_t axis) const { return values_[axis]; }
  constexpr const coordinate* begin() const { return values_.data(); }
  constexpr const coordinate* end() const { return values_.data() + size_; }

  friend any_point operator+(any_point left, const any_point& right) {
    right.require_size(left.size_);
    for (std::size_t axis = 0; axis < left.size_; ++axis) left[axis] += right[axis];
    return left;
  }
  friend any_point operator-(any_point p) {
    for (std::size_t axis = 0; axis < p.size_; ++axis) p[axis] = -p[axis];
    return p;
  }
  friend any_point operator-(const any_point& left, const any_point& right) { return left + -right; }
  template <std::integral Factor>
  friend any_point operator*(any_point p, Factor factor) {
    for (std::size_t axis = 0; axis < p.size_; ++axis) p[axis] *= static_cast<coordinate>(factor);
    return p;
  }
  template <std::integral Factor>
  friend any_point operator*(Factor factor, const any_point& p) {
    return p * factor;
  }
  friend constexpr auto operator<=>(const any_point&, const any_point&) = default;

 private:
  void require_size(std::size_t dimensions) const;

  std::size_t size_ = 0;
  std::array<coordinate, max_dimensions> values_{};
};

/// The coordinates in brackets: "(3, -1)".
std::string to_string(const any_point& p);
std::ostream& operator<<(std::ostream& out, const any_point& p);

namespace detail {

template <class T>
inline constexpr std::size_t fixed_dimensions = 0;
template <std::size_t N>
inline constexpr std::size_t fixed_dimensions<point<N>> = N;

}  // namespace detail

template <class T>
concept lattice_point = detail::fixed_dimensions<T> != 0 || std::same_as<T, any_point>;

// A `point<N>` converts to both `any_point` and `any_cell`, so these say which is meant.

template <lattice_point Point>
std::string to_string(const Point& p) {
  return to_string(any_point(p));
}

template <lattice_point Point>
std::ostream& operator<<(std::ostream& out, const Point& p) {
  return out << any_point(p);
}

/// The box of points from `min` to `max`, both included.
template <lattice_point Point>
struct region {
  Point min;
  Point max;

  operator region<any_point>() const
    requires(!std::same_as<Point, any_point>)
  {
    return {min, max};
  }

  friend bool operator==(const region&, const region&) = default;
};

using any_region = region<any_point>;

}  // namespace topolife

template <std::size_t N>
struct std::tuple_size<topolife::point<N>> : std::integral_constant<std::size_t, N> {};

template <std::size_t Axis, std::size_t N>
struct std::tuple_element<Axis, topolife::point<N>> : std::type_identity<topolife::coordinate> {};
