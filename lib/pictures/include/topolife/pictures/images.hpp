#pragma once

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
}  // namespace topolife::detail

namespace topolife::pictures {

enum class image_format : std::uint8_t { svg, png, gif, csv };

/// The format that a file's extension stands for, if it is one of these.
std::optional<image_format> image_format_for(const std::filesystem::path& file);

/// A picture of a run, made a world at a time. A GIF has a frame for each, and a CSV its generation and population.
/// SVG and PNG show the last; but in one dimension they show them all, with time running downward.
class recording {
 public:
  explicit recording(image_format format, style look = {});

  /// Keeps only as much of the world as the picture will need. Every world must have the same cells as the first.
  void add(const any_world& w);

  /// The contents of the file.
  std::string bytes() const;

  /// What was in the file is replaced whole or not at all.
  void save(const std::filesystem::path& file) const;

 private:
  image_format format_;
  style look_;
  std::vector<any_world> worlds_;
  std::vector<std::shared_ptr<const detail::film_frame>> frames_;
  std::string table_;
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
template <detail::range_of<any_world> Worlds>
void save_picture(const std::filesystem::path& file, Worlds&& run, const style& look = {}) {
  recording record(detail::required_image_format(file), look);
  for (auto&& w : run) record.add(w);
  record.save(file);
}

}  // namespace topolife::pictures
