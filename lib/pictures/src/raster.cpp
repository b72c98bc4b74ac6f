#include "raster.hpp"

#include "shapes.hpp"

namespace topolife::detail {

raster::raster(const sheet& page)
    : page_(page),
      fineness_(page.is_crisp ? 1 : 4),
      columns_(static_cast<std::size_t>(page.width) * fineness_),
      rows_(static_cast<std::size_t>(page.height) * fineness_),
      memory_(static_cast<double>(columns_ * rows_ * sizeof(std::uint32_t)), "the picture's pixels"),
      uppermost_(columns_ * rows_) {
  std::uint32_t number = 0;
  for (const sheet::mark& one : page.marks) cover(one.shape, ++number);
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

image raster::paint(const any_world& w) const {
  const std::vector<colour> colours = page_.colours_of(w);
  // The three channels are summed at once, sixteen bits apart.
  const auto widened = [](colour one) {
    return one.red | std::uint64_t{one.green} << 16 | std::uint64_t{one.blue} << 32;
  };
  std::vector<std::uint64_t> fills{widened(paper)};
  for (const sheet::mark& one : page_.marks) fills.push_back(widened(one.filled_from(colours)));

  image result{page_.width, page_.height, {}};
  for (std::size_t top = 0; top < rows_; top += fineness_) {
    for (std::size_t left = 0; left < columns_; left += fineness_) {
      std::uint64_t sums = 0;
      for (std::size_t row = top; row < top + fineness_; ++row) {
        for (std::size_t x = left; x < left + fineness_; ++x) sums += fills[uppermost_[(row * columns_) + x]];
      }
      const auto mean = [&](int shift) {
        return static_cast<std::uint8_t>((sums >> shift & 0xffff) / (fineness_ * fineness_));
      };
      result.pixels.push_back({mean(0), mean(16), mean(32)});
    }
  }
  return result;
}

}  // namespace topolife::detail
