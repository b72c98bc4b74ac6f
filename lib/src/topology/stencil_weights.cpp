// Stencils whose offsets have weights.
#include <topolife/memory.hpp>
#include <topolife/stencil.hpp>

#include "base/text/message.hpp"
#include "base/threads/interruption.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace topolife {
namespace {

using weighted_offsets = std::vector<weighted_link<any_point>>;

/// Leaves out those of weight 0.
std::pair<std::vector<any_point>, std::vector<double>> offsets_and_weights(const weighted_offsets& links) {
  std::pair<std::vector<any_point>, std::vector<double>> lists;
  for (const auto& [offset, weight] : links) {
    if (!std::isfinite(weight))
      detail::fail("the offset ", offset, " has the weight ", weight, ", but a weight must be a finite number");
    if (weight == 0) continue;
    lists.first.push_back(offset);
    lists.second.push_back(weight);
  }
  return lists;
}

bool are_all_ones(const std::vector<double>& weights) {
  return std::ranges::all_of(weights, [](double weight) { return weight == 1; });
}

}  // namespace

void stencil::set_links(const std::vector<weighted_offsets>& by_place) {
  weights_.resize(classes());
  for (std::size_t number = 0; number < classes(); ++number) weights_[number].resize(lists_[number].size(), 1);

  // The first place of each class keeps its number.
  std::vector<bool> is_taken(classes());
  std::map<std::tuple<std::uint32_t, std::vector<any_point>, std::vector<double>>, std::uint32_t> class_of_links;
  for (std::size_t place = 0; place < by_place.size(); ++place) {
    const std::uint32_t before = class_of_place_.empty() ? 0 : class_of_place_[place];
    auto [offsets, weights] = offsets_and_weights(by_place[place]);
    const auto if_new = is_taken[before] ? static_cast<std::uint32_t>(classes()) : before;
    const std::uint32_t number = class_of_links.try_emplace({before, offsets, weights}, if_new).first->second;
    is_taken[before] = true;
    if (number == classes()) {
      lists_.emplace_back();
      weights_.emplace_back();
      has_parity_ = false;
    }
    lists_[number] = std::move(offsets);
    weights_[number] = std::move(weights);
    if (!class_of_place_.empty()) class_of_place_[place] = number;
  }
  if (std::ranges::all_of(weights_, are_all_ones)) weights_.clear();
}

stencil stencil::repeating_with_weights(const any_point& period, const std::vector<weighted_offsets>& offsets,
                                        std::function<polygon(point<2>)> outline, std::string name) {
  std::vector<std::vector<any_point>> lists;
  lists.reserve(offsets.size());
  for (const weighted_offsets& links : offsets) lists.push_back(offsets_and_weights(links).first);
  stencil result = repeating(period, std::move(lists), std::move(outline), std::move(name));
  result.set_links(offsets);
  return result;
}

std::span<const double> stencil::weights_of_class(std::size_t number) const {
  require_class(number);
  return has_weights() ? std::span<const double>(weights_[number]) : std::span<const double>();
}

stencil detail::weighted_stencil(const stencil& plain, std::size_t dimensions, const offset_weighing& weight_of) {
  if (dimensions == 0) dimensions = plain.dimensions();
  if (dimensions == 0)
    fail("this stencil suits any dimension, so say which: weighted(stencil, dimensions, f), or let f take a point<N>");
  if (plain.dimensions() != 0 && plain.dimensions() != dimensions)
    fail("the stencil is for ", plain.dimensions(), " dimensions, but its weights are for ", dimensions);

  const any_region period = box_of_size(period_of(plain, dimensions));
  const reservation memory((volume(period) + 2) * plain.size(dimensions) * sizeof(weighted_link<any_point>),
                           "the stencil's weights");
  std::vector<weighted_offsets> by_place;
  bool is_changed = false;
  for_each_point(period, [&](const any_point& cell) {
    const std::size_t number = plain.class_of(cell);
    weighted_offsets& links = by_place.emplace_back();
    for (const any_point& offset : plain.offsets_of_class(dimensions, number)) {
      heed_interruption();
      const double factor = weight_of(cell, offset);
      is_changed |= factor != 1;
      links.push_back({offset, plain.has_weights() ? factor * plain.weights_[number][links.size()] : factor});
    }
  });
  if (!is_changed) return plain;

  stencil result = plain;
  result.measure_.reset();
  result.radius_ = 0;
  result.dimensions_ = dimensions;
  result.name_.clear();
  result.set_links(by_place);
  return result;
}

stencil detail::with_repeats_for_weights(const stencil& weighted) {
  stencil result = weighted;
  result.weights_.clear();
  result.name_.clear();
  for (std::size_t number = 0; number < weighted.weights_.size(); ++number) {
    std::vector<any_point>& list = result.lists_[number];
    list.clear();
    for (std::size_t place = 0; const double weight : weighted.weights_[number])
      list.insert(list.end(), static_cast<std::size_t>(weight), weighted.lists_[number][place++]);
  }
  return result;
}

}  // namespace topolife
