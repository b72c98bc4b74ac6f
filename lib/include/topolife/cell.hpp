#pragma once

#include <topolife/detail/cell_hash.hpp>
#include <topolife/detail/cell_words.hpp>
#include <topolife/point.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <typeinfo>

namespace topolife {

/// Integers, enums, strings, points, and arrays, vectors, pairs and tuples of cells; or any regular type with a
/// `std::hash`.
template <class T>
concept regular_cell = std::regular<T> && detail::hashable<T>;

class any_cell;

}  // namespace topolife

template <>
struct std::hash<topolife::any_cell> {
  std::size_t operator()(const topolife::any_cell& cell) const;
};

template <topolife::lattice_point Point>
struct std::hash<Point> {
  std::size_t operator()(const Point& p) const { return topolife::detail::cell_hash(p); }
};

namespace topolife {

namespace detail {

/// What the engines, which are compiled once, need to know of a type of cell.
struct cell_type {
  const std::type_info* id;
  std::size_t dimensions;  // Zero unless the cell is a point.
  bool is_integer;
  bool is_boxed;
  void (*copy)(void* to, const void* from);  // Null where the bytes will do.
  void (*destroy)(void* storage);
  bool (*equal)(const void* left, const void* right);
  bool (*less)(const void* left, const void* right);
  std::uint64_t (*hash)(const void* value);
  std::size_t (*heap_bytes)(const void* value);  // Null where a cell owns no memory outside its `any_cell`.
  void (*spell)(const void* value, cell_words& out);
  std::optional<any_cell> (*parse)(std::span<const std::string> words);

  bool operator==(const cell_type& other) const { return this == &other || *id == *other.id; }
};

inline constexpr std::size_t cell_bytes = 32;

template <regular_cell Cell>
inline constexpr bool fits_in_place = sizeof(Cell) <= cell_bytes && alignof(Cell) <= alignof(void*);

/// Cells are immutable, so a large one is shared among its copies.
template <regular_cell Cell>
using cell_holder = std::conditional_t<fits_in_place<Cell>, Cell, std::shared_ptr<const void>>;

template <regular_cell Cell>
const cell_type& type_of();

struct cell_access;

}  // namespace detail

/// A cell of any type. Points of up to four dimensions, numbers and short strings are held without allocating.
class any_cell {
 public:
  any_cell() : any_cell(point<1>{}) {}
  any_cell(const any_point& p);
  any_cell(std::initializer_list<coordinate> coordinates) : any_cell(any_point(coordinates)) {}

  // Asking here whether `Cell` is regular would ask whether it converts to `any_cell`, in a circle.
  template <detail::hashable Cell>
    requires(!std::same_as<Cell, any_cell> && !std::same_as<Cell, any_point>)
  explicit(!lattice_point<Cell>) any_cell(const Cell& cell) : type_(&detail::type_of<Cell>()) {
    if constexpr (detail::fits_in_place<Cell>) {
      new (storage_.data()) Cell(cell);
    } else {
      new (storage_.data()) std::shared_ptr<const void>(std::make_shared<Cell>(cell));
    }
  }

  any_cell(const any_cell& other) : type_(other.type_) { copy_from(other); }
  any_cell& operator=(const any_cell& other);
  ~any_cell() { destroy(); }

  /// The cell as the type that it is; a point also comes as an `any_point`. Throws for any other type.
  template <class Cell>
    requires regular_cell<Cell>
  decltype(auto) get() const {
    if constexpr (std::same_as<Cell, any_cell>) {
      return *this;
    } else if constexpr (std::same_as<Cell, any_point>) {
      if (type_->dimensions == 0) refuse_type();
      return any_point(coordinates());
    } else {
      if (*type_ != detail::type_of<Cell>()) refuse_type();
      return *static_cast<const Cell*>(address());
    }
  }

  /// Whether the cell is of just this type.
  template <class Cell>
    requires regular_cell<Cell>
  bool holds() const {
    return *type_ == detail::type_of<Cell>();
  }

  /// Empty unless the cell is a point.
  std::span<const coordinate> coordinates() const {
    return {static_cast<const coordinate*>(address()), type_->dimensions};
  }

  friend bool operator==(const any_cell& left, const any_cell& right) {
    return *left.type_ == *right.type_ && left.type_->equal(left.address(), right.address());
  }

 private:
  friend struct detail::cell_access;

  const void* address() const {
    if (!type_->is_boxed) return storage_.data();
    return std::launder(reinterpret_cast<const std::shared_ptr<const void>*>(storage_.data()))->get();
  }
  void copy_from(const any_cell& other) {
    if (other.type_->copy != nullptr) {
      other.type_->copy(storage_.data(), other.storage_.data());
    } else {
      storage_ = other.storage_;
    }
  }
  void destroy() {
    if (type_->copy != nullptr) type_->destroy(storage_.data());
  }
  [[noreturn]] void refuse_type() const;

  const detail::cell_type* type_;
  alignas(void*) std::array<std::byte, detail::cell_bytes> storage_{};
};

/// The cell as errors name it: `7`, `"left"`, `(3, -1)`.
std::string to_string(const any_cell& cell);
std::ostream& operator<<(std::ostream& out, const any_cell& cell);

struct detail::cell_access {
  /// Adds to a point, in place if it can.
  static void shift(any_cell& cell, const any_point& by) {
    if (cell.type_->is_boxed) {
      cell = any_point(cell.coordinates()) + by;
      return;
    }
    auto* const values = std::launder(reinterpret_cast<coordinate*>(cell.storage_.data()));
    for (std::size_t axis = 0; axis < cell.type_->dimensions; ++axis) values[axis] += by[axis];
  }
  /// An assignment that does not allocate where `cell` has a box of this type to itself.
  template <regular_cell Cell>
    requires(!fits_in_place<Cell>)
  static void overwrite(any_cell& cell, const Cell& value) {
    const auto* const box = std::launder(reinterpret_cast<const std::shared_ptr<const void>*>(cell.storage_.data()));
    if (cell.type_ == &type_of<Cell>() && box->use_count() == 1) {
      *static_cast<Cell*>(const_cast<void*>(box->get())) = value;
    } else {
      cell = any_cell(value);
    }
  }
  static const cell_type& type(const any_cell& cell) { return *cell.type_; }
  static std::uint64_t hash(const any_cell& cell) { return cell.type_->hash(cell.address()); }
  static std::size_t heap_bytes(const any_cell& cell) {
    return cell.type_->heap_bytes != nullptr ? cell.type_->heap_bytes(cell.address()) : 0;
  }
  static cell_words spelling(const any_cell& cell);
  /// The order in which cells are listed.
  static bool less(const any_cell& left, const any_cell& right) {
    if (*left.type_ != *right.type_) return left.type_->id->before(*right.type_->id);
    return left.type_->less(left.address(), right.address());
  }
};

}  // namespace topolife

inline std::size_t std::hash<topolife::any_cell>::operator()(const topolife::any_cell& cell) const {
  return topolife::detail::cell_access::hash(cell);
}

namespace topolife::detail {

/// Points come in reading order, numbers and strings in their own, and the rest in a fixed but arbitrary one.
template <regular_cell Cell>
bool comes_before(const Cell& left, const Cell& right) {
  if constexpr (lattice_point<Cell>) {
    return std::lexicographical_compare(std::reverse_iterator(left.end()), std::reverse_iterator(left.begin()),
                                        std::reverse_iterator(right.end()), std::reverse_iterator(right.begin()));
  } else if constexpr (std::integral<Cell> || std::same_as<Cell, std::string>) {
    return left < right;
  } else {
    return cell_hash(left) < cell_hash(right);
  }
}

/// What malloc adds to a block, at most.
inline constexpr std::size_t block_overhead = 24;

/// About how much memory a value owns outside itself. What a type of the user's own holds cannot be seen.
template <hashable T>
std::size_t heap_bytes_of(const T& value) {
  std::size_t bytes = 0;
  if constexpr (sequence<T> && !std::is_trivially_copyable_v<T>) {
    using element = std::ranges::range_value_t<T>;
    for (const auto& one : value) bytes += sizeof(element) + heap_bytes_of<element>(one);
    const bool is_in_place = std::same_as<T, std::string> && bytes < sizeof(std::string) / 2;
    return is_in_place ? 0 : bytes + block_overhead;
  } else if constexpr (tuple_like<T> && !sequence<T> && !std_hashable<T>) {
    std::apply([&bytes](const auto&... parts) { ((bytes += heap_bytes_of(parts)), ...); }, value);
  }
  return bytes;
}

template <regular_cell Cell>
const cell_type& type_of() {
  using holder = cell_holder<Cell>;
  static constexpr auto value = [](const void* address) -> const Cell& { return *static_cast<const Cell*>(address); };
  static constexpr void (*copy)(void*, const void*) = [](void* to, const void* from) {
    new (to) holder(*static_cast<const holder*>(from));
  };
  static constexpr std::size_t (*heap_bytes)(const void*) = [](const void* address) {
    return heap_bytes_of(value(address)) + (fits_in_place<Cell> ? 0 : sizeof(Cell) + (2 * block_overhead));
  };
  static constexpr cell_type type{
      .id = &typeid(Cell),
      .dimensions = fixed_dimensions<Cell>,
      .is_integer = std::integral<Cell>,
      .is_boxed = !fits_in_place<Cell>,
      .copy = std::is_trivially_copyable_v<holder> ? nullptr : copy,
      .destroy = [](void* storage) { std::destroy_at(static_cast<holder*>(storage)); },
      .equal = [](const void* left, const void* right) -> bool { return value(left) == value(right); },
      .less = [](const void* left, const void* right) { return comes_before(value(left), value(right)); },
      .hash = [](const void* address) { return cell_hash(value(address)); },
      .heap_bytes = std::is_trivially_destructible_v<holder> ? nullptr : heap_bytes,
      .spell = [](const void* address, cell_words& out) { append_words(value(address), out); },
      .parse = [](std::span<const std::string> words) -> std::optional<any_cell> {
        if (Cell cell{}; take_words(words, cell) && words.empty()) return any_cell(cell);
        return std::nullopt;
      }};
  return type;
}

}  // namespace topolife::detail
