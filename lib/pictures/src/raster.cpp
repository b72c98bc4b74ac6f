#include "raster.hpp"

#include "base/threads/interruption.hpp"
#include "shapes.hpp"

#include <bit>

namespace topolife::detail {

raster::raster(const sheet& page)
    : width_(page.width),
      height_(page.height),
      fineness_(page.is_crisp ? 1 : 4),
      columns_(static_cast<std::size_t>(page.width) * fineness_),
      rows_(static_cast<std::size_t>(page.height) * fineness_),
      memory_(static_cast<double>(columns_ * rows_ * sizeof(std::uint32_t)), "the picture's pixels"),
      uppermost_(columns_ * rows_) {
  fillings_.reserve(page.marks.size());
  for (const sheet::mark& one : page.marks) {
    fillings_.push_back(one.fill);
    cover(one.shape, static_cast<std::uint32_t>(fillings_.size()));
  }
}

/// A point is inside if the edges cross its row an odd number of times before it.
void raster::cover(const polygon& shape, std::uint32_t number) {
  const auto fineness = static_cast<double>(fineness_);
  const auto first_point_from = [fineness](double place, std::size_t count) {
    return static_cast<std::size_t>(std::clamp(std::ceil((place * fineness) - 0.5), 0.0, static_cast<double>(count)));
  };
  frame box;
  box.include(shape);
  for (std::size_t row = first_point_from(box.top, rows_); row < first_point_from(box.bottom, rows_); ++row) {
    heed_interruption(shape.size());
    const double y = (static_cast<double>(row) + 0.5) / fineness;
    crossings_.clear();
    for (std::size_t k = 0; k < shape.size(); ++k) {
      const vertex& from = shape[k];
      const vertex& to = shape[(k + 1) % shape.size()];
      if ((from.y <= y) != (to.y <= y))
        crossings_.push_back(from.x + ((y - from.y) / (to.y - from.y) * (to.x - from.x)));
    }
    std::ranges::sort(crossings_);
    std::uint32_t* const points = &uppermost_[row * columns_];
    for (std::size_t k = 0; k + 1 < crossings_.size(); k += 2) {
      std::fill(points + first_point_from(crossings_[k], columns_),
                points + first_point_from(crossings_[k + 1], columns_), number);
    }
  }
}

image raster::paint(std::span<const colour> colours) const {
  image result{width_, height_, std::vector<colour>(uppermost_.size() / fineness_ / fineness_)};
  if (fineness_ == 1) {
    std::ranges::transform(uppermost_, result.pixels.begin(),
                           [colours, fillings = fillings_.data()](std::uint32_t mark) {
                             return mark == 0 ? paper : fillings[mark - 1].from(colours);
                           });
    return result;
  }

  // The three channels are summed at once, sixteen bits apart.
  const auto widened = [](colour one) {
    return one.red | std::uint64_t{one.green} << 16 | std::uint64_t{one.blue} << 32;
  };
  std::vector<colour> fills(fillings_.size() + 1, paper);
  std::ranges::transform(fillings_, fills.begin() + 1, [&](const sheet::filling& one) { return one.from(colours); });
  auto pixel = result.pixels.begin();
  const int halvings = 2 * std::countr_zero(fineness_);
  for (std::size_t top = 0; top < rows_; top += fineness_) {
    heed_interruption(columns_);
    for (std::size_t left = 0; left < columns_; left += fineness_) {
      std::uint64_t sums = 0;
      for (std::size_t row = top; row < top + fineness_; ++row) {
        for (std::size_t x = left; x < left + fineness_; ++x) sums += widened(fills[uppermost_[(row * columns_) + x]]);
      }
      const auto mean = [&](int shift) { return static_cast<std::uint8_t>((sums >> shift & 0xffff) >> halvings); };
      *pixel++ = {mean(0), mean(16), mean(32)};
    }
  }
  return result;
}

}  // namespace topolife::detail
