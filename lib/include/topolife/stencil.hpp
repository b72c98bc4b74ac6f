#pragma once

#include <topolife/point.hpp>
#include <topolife/polygon.hpp>
#include <topolife/weighted_link.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace topolife {

class stencil;

namespace detail {

/// Throws unless a stencil can have this period. Gives the box of one period.
any_region box_of_period(const any_point& period);

/// The weight of an offset from a cell of the first period.
using offset_weighing = std::function<double(const any_point& cell, const any_point& offset)>;

/// Multiplies each weight, asking for them in order. `dimensions` may be zero if the stencil knows its own.
stencil weighted_stencil(const stencil& plain, std::size_t dimensions, const offset_weighing& weight_of);

/// With no weights, but each offset listed as many times as its weight says, which must be a positive whole number.
stencil with_repeats_for_weights(const stencil& weighted);

}  // namespace detail

/// Where a lattice cell's neighbours are, relative to the cell.
class stencil {
 public:
  /// How a ball measures an offset: its largest coordinate, their sum, or its length rounded to the nearest integer.
  enum class norm : std::uint8_t { chebyshev, manhattan, euclidean };

  /// The outline of the cell at a point of the plane, with neighbours in a row one unit apart.
  using tiling = polygon (*)(point<2>);

  /// Every offset but zero within `radius`, in any dimension. They are listed only on demand.
  static stencil ball(norm measure, int radius);

  /// These offsets, in this order. An offset may repeat, and may be zero.
  static stencil listed(std::vector<any_point> offsets, tiling outline = nullptr);

  /// `even` for a cell whose coordinates, times `weights`, have an even sum, and `odd` for the others.
  static stencil by_parity(const any_point& weights, std::vector<any_point> even, std::vector<any_point> odd,
                           tiling outline = nullptr);

  /// One list of offsets for each point of a box of size `period` at the origin, in reading order. The box repeats
  /// along every axis. `topologies::periodic` makes the lists from a function.
  static stencil repeating(const any_point& period, std::vector<std::vector<any_point>> offsets,
                           std::function<polygon(point<2>)> outline = {}, std::string name = {});

  /// The same, with a weight for each offset.
  static stencil repeating_with_weights(const any_point& period,
                                        const std::vector<std::vector<weighted_link<any_point>>>& offsets,
                                        std::function<polygon(point<2>)> outline = {}, std::string name = {});

  /// The norm, if this is a ball.
  std::optional<norm> measure() const { return measure_; }

  /// The dimension of the listed offsets; zero for a ball, which suits any.
  std::size_t dimensions() const { return dimensions_; }

  /// The furthest that any offset goes along `axis`.
  coordinate reach(std::size_t axis) const;

  /// How many offsets there are (in the longest list, if there are several), without listing them.
  int size(std::size_t dimensions) const;

  bool has_parity() const { return has_parity_; }
  bool is_odd(std::span<const coordinate> cell) const { return has_parity_ && class_of(cell) == 1; }

  /// The offsets of even or of odd cells. A ball's come in ascending order, x fastest.
  std::vector<any_point> offsets(std::size_t dimensions, bool odd = false) const;

  /// Cells that have the same offsets and weights form a class. Under parity, class 1 is the odd cells.
  std::size_t classes() const { return lists_.size(); }
  std::size_t class_of(std::span<const coordinate> cell) const;
  std::vector<any_point> offsets_of_class(std::size_t dimensions, std::size_t number) const;

  /// Whether any offset has a weight other than 1. Such a stencil is no ball.
  bool has_weights() const { return !weights_.empty(); }

  /// One for each of the class's offsets; none unless it `has_weights()`.
  std::span<const double> weights_of_class(std::size_t number) const;

  /// Cells that are so far apart along `axis` are of one class.
  coordinate period(std::size_t axis) const { return axis < period_.size() ? period_[axis] : 1; }

  /// Whether moving by `shift` keeps every cell in its class.
  bool repeats_after(const any_point& shift) const;

  /// The name that a repeating stencil was given, or an empty string.
  const std::string& name() const { return name_; }

  bool is_tiling() const { return outline_ != nullptr || own_outline_ != nullptr; }

  /// The outline of a cell in two dimensions: a unit square, unless a tiling was given.
  polygon outline(point<2> cell) const;

  friend bool operator==(const stencil&, const stencil&) = default;

 private:
  friend stencil detail::weighted_stencil(const stencil&, std::size_t, const detail::offset_weighing&);
  friend stencil detail::with_repeats_for_weights(const stencil&);

  stencil() = default;

  void require_class(std::size_t number) const;

  /// Gives each place of the period these offsets and weights. A class whose places then differ is split.
  void set_links(const std::vector<std::vector<weighted_link<any_point>>>& by_place);

  std::optional<norm> measure_;
  int radius_ = 0;
  std::size_t dimensions_ = 0;
  bool has_parity_ = false;
  any_point period_;
  std::vector<std::uint32_t> class_of_place_;  // For each point of one period, if it has one.
  std::vector<std::vector<any_point>> lists_{1};
  std::vector<std::vector<double>> weights_;  // For each list, unless all would be 1.
  tiling outline_ = nullptr;
  std::shared_ptr<const std::function<polygon(point<2>)>> own_outline_;
  std::string name_;
};

}  // namespace topolife
