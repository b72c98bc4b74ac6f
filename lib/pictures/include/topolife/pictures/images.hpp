#pragma once

#include <topolife/detail/number_world.hpp>
#include <topolife/pictures/style.hpp>
#include <topolife/world.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace topolife::detail {

struct film_frame;
struct number_frame;

/// What a recording keeps of a run: the worlds of a still, the frames of a GIF, or the rows of a table.
template <std::copyable World, class Frame>
struct reel {
  std::vector<World> worlds{};
  std::vector<std::shared_ptr<const Frame>> frames{};
  std::string table{};
};

template <class Range>
concept range_of_drawn_worlds = range_of<Range, any_world> || range_of<Range, number_world>;

template <class Range>
concept range_of_undrawn_worlds = not_a_scalar_state<typename std::ranges::range_value_t<Range>::state_type>;

}  // namespace topolife::detail

namespace topolife::pictures {

enum class image_format : std::uint8_t { svg, png, gif, csv };

/// The format that a file's extension stands for, if it is one of these.
std::optional<image_format> image_format_for(const std::filesystem::path& file);

/// A picture of a run, made a world at a time. A GIF has a frame for each, and a CSV its generation and population,
/// and the total of numbers. SVG and PNG show the last; but in one dimension they show them all, with time running
/// downward.
class recording {
 public:
  explicit recording(image_format format, style look = {});

  /// Keeps only as much of the world as the picture will need. Every world must have the same cells as the first.
  void add(const any_world& w) { add_numbers(w); }

  template <regular_cell Cell, detail::scalar_state State>
  void add(const world<Cell, State>& w) {
    add_numbers(w);
  }

  template <regular_cell Cell, detail::not_a_scalar_state State>
  void add(const world<Cell, State>&) = delete;  // Make each state a real number with mapped(f).

  /// The contents of the file.
  std::string bytes() const;

  /// What was in the file is replaced whole or not at all.
  void save(const std::filesystem::path& file) const;

 private:
  void add_numbers(const detail::number_world& w);

  image_format format_;
  style look_;
  std::optional<any_space> topology_;
  /// Integers may outgrow their bytes at any time, so until then they are kept both ways.
  std::optional<detail::reel<any_world, detail::film_frame>> states_{std::in_place};
  std::optional<detail::reel<detail::number_world, detail::number_frame>> numbers_{std::in_place};
};

}  // namespace topolife::pictures

namespace topolife::detail {

/// Throws an error that lists the extensions.
pictures::image_format required_image_format(const std::filesystem::path& file);

}  // namespace topolife::detail

namespace topolife::pictures {

/// Saves a picture of a world, in the format of the file's extension.
void save_picture(const std::filesystem::path& file, const any_world& w, const style& look = {});

/// The same for a finite range of worlds, such as `w | generations(rule) | take(100)`.
template <detail::range_of_drawn_worlds Worlds>
void save_picture(const std::filesystem::path& file, Worlds&& run, const style& look = {}) {
  recording record(detail::required_image_format(file), look);
  for (auto&& w : run) record.add(w);
  record.save(file);
}

/// The same for one world of numbers.
template <regular_cell Cell, detail::scalar_state State>
void save_picture(const std::filesystem::path& file, const world<Cell, State>& w, const style& look = {}) {
  save_picture(file, std::span(&w, 1), look);
}

// clang-format off
template <regular_cell Cell, detail::not_a_scalar_state State>
void save_picture(const std::filesystem::path&, const world<Cell, State>&, const style& = {}) = delete;  // Make each state a real number with mapped(f).
template <detail::range_of_undrawn_worlds Worlds>
void save_picture(const std::filesystem::path&, Worlds&&, const style& = {}) = delete;  // Make each state a real number with mapped(f).
// clang-format on

}  // namespace topolife::pictures
