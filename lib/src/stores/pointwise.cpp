#include "stores/pointwise.hpp"

#include "bits/partition.hpp"
#include "stores/listed_store.hpp"
#include "stores/packed_store.hpp"
#include "stores/tiled_store.hpp"
#include "stores/tree_store.hpp"

#include <unordered_map>

namespace topolife::detail {
namespace {

/// Remembers what `f` gave. Planes hold states exclusive-ored with the background, so this works in those terms too.
class stored_combiner {
 public:
  /// With no backgrounds, for a finite world.
  explicit stored_combiner(const state_combiner& f) : f_(f) {}

  stored_combiner(const state_combiner& f, any_state first_background, any_state second_background)
      : f_(f),
        first_background_(first_background),
        second_background_(second_background),
        background_(f(first_background, second_background)) {
    known_.assign(max_states, not_asked);
    known_[0] = 0;
    highest_ = background_;
  }

  any_state background() const { return background_; }

  /// No state that it has given reaches this.
  int states() const { return std::max(highest_ + 1, 2); }

  /// `number` is the first state in its lowest `first_depth` digits, and the second in the rest.
  any_state operator()(std::size_t number, std::size_t first_depth) {
    const std::size_t first = number & ((std::size_t{1} << first_depth) - 1);
    const std::size_t second = number >> first_depth;
    if (known_.size() <= second * max_states) known_.resize((second + 1) * max_states, not_asked);
    std::int16_t& stored = known_[(second * max_states) + first];
    if (stored == not_asked) {
      const any_state state =
          f_(static_cast<any_state>(first ^ first_background_), static_cast<any_state>(second ^ second_background_));
      highest_ = std::max(highest_, state);
      stored = static_cast<any_state>(state ^ background_);
    }
    return static_cast<any_state>(stored);
  }

 private:
  static constexpr std::int16_t not_asked = -1;

  const state_combiner& f_;
  any_state first_background_ = 0;
  any_state second_background_ = 0;
  any_state background_ = 0;
  any_state highest_ = 0;
  std::vector<std::int16_t> known_;
};

/// Sets these cells in each plane whose digit of `state` is 1.
template <std::unsigned_integral Word, std::invocable<std::size_t> PlaneStart>
void paint(any_state state, std::span<const Word> cells, const PlaneStart& start_of) {
  for (std::size_t k = 0; state >> k != 0; ++k) {
    if ((state >> k & 1) == 0) continue;
    Word* const to = start_of(k);
    std::transform(cells.begin(), cells.end(), to, to, std::bit_or{});
  }
}

store_ptr of_packed(const packed_store& first, const packed_store* second, const state_combiner& f) {
  std::vector<const word*> digits = list_of(first.bits());
  if (second != nullptr) std::ranges::copy(list_of(second->bits()), std::back_inserter(digits));
  const layout& places = *first.places();
  const std::shared_ptr<const plane> all = cell_bits_of(*first.topology());

  stored_combiner result(f);
  planes bits;
  partition<word>({digits, places.words(), all->data()},
                  [&](std::size_t number, std::size_t place, std::span<const word> cells) {
                    const any_state state = result(number, first.bits().size());
                    places.extend(bits, result.states());
                    paint(state, cells, [&](std::size_t k) { return bits[k].data() + place; });
                  });
  places.extend(bits, result.states());
  return packed_store::sealing(first.topology(), std::move(bits), result.states());
}

store_ptr of_tiled(const tiled_store& first, const tiled_store& second, const state_combiner& f) {
  stored_combiner result(f, first.background(), second.background());
  tile_set tiles(first.tiles().sides().size(), planes_for(result.states()));
  const std::vector<word> blank(tiles.rows());
  std::vector<const word*> digits;

  const auto add = [&](tile_set::key_view key) {
    digits.clear();
    for (const tile_set* source : {&first.tiles(), &second.tiles()}) {
      if (const std::optional<std::size_t> found = source->find(key)) {
        source->list_planes(*found, digits);
      } else {
        digits.insert(digits.end(), source->depth(), blank.data());
      }
    }
    const std::size_t tile = tiles.find_or_add(key);
    partition<word>({digits, tiles.rows()}, [&](std::size_t number, std::size_t row, std::span<const word> cells) {
      const any_state stored = result(number, first.tiles().depth());
      if (tiles.depth() < planes_for(result.states())) tiles = tiles.with_depth(planes_for(result.states()));
      paint(stored, cells, [&](std::size_t k) { return &tiles.words(tile)[(k * tiles.rows()) + row]; });
    });
  };
  for (const tile_set* source : {&first.tiles(), &second.tiles()}) {
    for (std::size_t tile = 0; tile < source->size(); ++tile) {
      if (!tiles.find(source->key(tile))) add(source->key(tile));
    }
  }
  return std::make_shared<const tiled_store>(first.topology(), std::move(tiles), result.background(), result.states());
}

/// Each distinct pair of parts that lie at one place is combined once.
class tree_combiner {
 public:
  using part = cell_tree::part;

  /// Both trees are copied into one, where they are given the same level.
  tree_combiner(const cell_tree& first, const cell_tree& second, stored_combiner& result)
      : sources_({first.shape.dimensions, std::max(first.shape.depth, second.shape.depth)}),
        level_(std::max(first.level, second.level)),
        roots_{sources_.copy(first, level_), sources_.copy(second, level_)},
        result_(result) {}

  cell_tree run(std::size_t depth) {
    tree_builder builder({sources_.parts().shape.dimensions, depth});
    done_.clear();
    const part root = combine(builder, roots_[0], roots_[1], level_);
    return std::move(builder).finish(root, level_);
  }

 private:
  part combine(tree_builder& builder, part first, part second, int level) {
    if (first == 0 && second == 0) return 0;
    const cell_tree& parts = sources_.parts();
    const bool is_leaf = level == parts.shape.leaf_level();
    const std::uint64_t key = std::uint64_t{is_leaf} << 63 | std::uint64_t{first} << 32 | second;
    if (const auto known = done_.find(key); known != done_.end()) return known->second;
    constexpr double bytes_an_entry = 48;
    memory_.grow_to(bytes_an_entry * static_cast<double>(done_.size()), "combining the worlds");
    if (is_leaf) return done_[key] = combine_leaves(builder, first, second);

    std::vector<part> children(parts.shape.fan());
    for (std::size_t k = 0; k < children.size(); ++k)
      children[k] = combine(builder, parts.node(first)[k], parts.node(second)[k], level - 1);
    return done_[key] = builder.node(level, children);
  }

  part combine_leaves(tree_builder& builder, part first, part second) {
    const tree_shape& shape = sources_.parts().shape;
    std::vector<const leaf_row*> digits;
    for (const part leaf : {first, second}) sources_.parts().list_planes(leaf, digits);
    std::vector<leaf_row> rows(planes_for(max_states) * shape.rows());
    partition<leaf_row>(
        {digits, shape.rows()}, [&](std::size_t number, std::size_t row, std::span<const leaf_row> cells) {
          paint(result_(number, shape.depth), cells, [&](std::size_t k) { return &rows[(k * shape.rows()) + row]; });
        });
    return builder.leaf(std::span(rows).first(builder.parts().shape.leaf_size()));
  }

  tree_builder sources_;
  int level_;
  std::array<part, 2> roots_;
  stored_combiner& result_;
  std::unordered_map<std::uint64_t, part> done_;
  reservation memory_;
};

store_ptr of_trees(const tree_store& first, const tree_store& second, const state_combiner& f) {
  stored_combiner result(f, first.background(), second.background());
  tree_combiner trees(first.tree(), second.tree(), result);
  cell_tree tree = trees.run(1);
  // Only now is it known how many planes the leaves need.
  if (result.states() > 2) tree = trees.run(planes_for(result.states()));
  return std::make_shared<const tree_store>(first.topology(), std::move(tree), result.background(), result.states());
}

store_ptr of_lists(const store& first, const store& second, const state_combiner& f) {
  stored_combiner result(f, first.background(), second.background());
  cell_listing listing{.background = result.background()};
  const auto add = [&](const any_cell& cell, any_state /*state*/) {
    constexpr std::size_t depth = planes_for(max_states);
    const std::size_t number = std::size_t{second.at(cell)} << depth | first.at(cell);
    const std::size_t usual = std::size_t{second.background()} << depth | first.background();
    listing.set(cell, result(number ^ usual, depth) ^ result.background());
  };
  first.for_each(add);
  second.for_each(add);
  return std::make_shared<const listed_store>(first.topology(), std::move(listing));
}

template <std::derived_from<store> Form>
bool is_either(const store& first, const store& second) {
  return first.held_as<Form>() != nullptr || second.held_as<Form>() != nullptr;
}

}  // namespace

store_ptr pointwise(const store_ptr& first, const store_ptr& second, const state_combiner& f) {
  const store_ptr other = second ? second : std::make_shared<const listed_store>(first->topology(), cell_listing{});
  if (first->topology()->numbering && (is_either<packed_store>(*first, *other) || f(0, 0) != 0)) {
    return of_packed(*as_packed(first), second ? as_packed(second).get() : nullptr, f);
  }
  if (is_either<tree_store>(*first, *other)) return of_trees(*as_tree(first), *as_tree(other), f);
  if (is_either<tiled_store>(*first, *other)) return of_tiled(*as_tiled(first), *as_tiled(other), f);
  return of_lists(*first, *other, f);
}

}  // namespace topolife::detail
