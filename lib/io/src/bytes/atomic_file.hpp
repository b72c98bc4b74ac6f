#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct gzFile_s;

namespace topolife::detail {

using text_sink = std::function<void(std::string_view)>;

bool is_named_gz(const std::filesystem::path& file);

/// A new file, the *draft*, that takes the place of another whole or not at all. It is removed unless it has.
class replacement {
 public:
  /// Others can open a draft only if it has a name. Otherwise a pipe or a device will do too, and is written directly.
  enum class writers : std::uint8_t { this_process, others_too };

  replacement(const std::filesystem::path& file, writers who);
  replacement(const replacement&) = delete;
  replacement& operator=(const replacement&) = delete;
  ~replacement();

  int descriptor() const { return descriptor_; }
  const std::filesystem::path& draft() const { return draft_; }

  /// Gives a warning if the target had to be overwritten in place, and else nothing.
  std::optional<std::string> commit();

 private:
  void name_draft(const std::function<int(const char*)>& create);
  /// Gives why the draft cannot stand in for the target; empty if it can.
  std::string take_after_target() const;

  int descriptor_ = -1;
  std::filesystem::path target_;  // Empty for what is written directly.
  std::filesystem::path draft_;
};

/// Writes a replacement, gzipped if its name says so.
class file_writer {
 public:
  explicit file_writer(const std::filesystem::path& file);

  void write(std::string_view text);
  std::optional<std::string> commit();

 private:
  replacement out_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> stream_;
};

/// The same in one call, which gives `write` a sink.
std::optional<std::string> write_file(const std::filesystem::path& file,
                                      const std::function<void(const text_sink&)>& write);

}  // namespace topolife::detail
