#pragma once

#include <mpi.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

// The little of HDF5 that a checkpoint needs: one array of bytes called "cells", and attributes of the file.
namespace topolife::detail {

struct hdf5_contents {
  std::map<std::string, std::string> texts{};
  std::map<std::string, std::vector<std::int64_t>> numbers{};
  /// Of the array, from the axis that varies slowest.
  std::vector<std::uint64_t> shape{};

  friend bool operator==(const hdf5_contents&, const hdf5_contents&) = default;
};

/// A box of the array. With no axes, it is none of it.
struct hdf5_part {
  std::vector<std::uint64_t> start{};
  std::vector<std::uint64_t> shape{};
};

bool is_hdf5(const std::filesystem::path& file);

/// All ranks at once, each with the same contents and its own part. It throws only when the file is closed again.
void write_hdf5(MPI_Comm ranks, const std::filesystem::path& file, const hdf5_contents& contents, const hdf5_part& part,
                std::span<const std::byte> bytes);

/// For these two, a rank opens the file by itself.
hdf5_contents describe_hdf5(const std::filesystem::path& file);
void read_hdf5(const std::filesystem::path& file, const hdf5_part& part, std::span<std::byte> bytes);

}  // namespace topolife::detail
