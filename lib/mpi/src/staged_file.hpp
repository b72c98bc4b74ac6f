#pragma once

#include <cstdint>
#include <filesystem>

namespace topolife::detail {

/// A file that others write by name, as FILE.partial, and that then takes the place of FILE. Unless it has, it is
/// removed; and one that a kill leaves behind is overwritten by the next.
class staged_file {
 public:
  /// Throws unless there is room for so many bytes, since a write that fails on some ranks may never return on others.
  staged_file(const std::filesystem::path& file, std::uint64_t bytes);
  staged_file(const staged_file&) = delete;
  staged_file& operator=(const staged_file&) = delete;
  ~staged_file();

  const std::filesystem::path& draft() const { return draft_; }
  void commit() const;

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

}  // namespace topolife::detail
