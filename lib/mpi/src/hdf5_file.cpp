#include "hdf5_file.hpp"

#include "base/text/message.hpp"

#include <hdf5.h>

#include <algorithm>
#include <optional>

namespace topolife::detail {
namespace {

constexpr const char* array_name = "cells";

/// While it lives, HDF5 prints nothing, and the cause of its first failure is kept here.
class failure_log {
 public:
  failure_log() {
    H5Eget_auto2(H5E_DEFAULT, &handler_, &handlers_data_);
    H5Eset_auto2(H5E_DEFAULT, note_failure, this);
  }
  failure_log(const failure_log&) = delete;
  failure_log& operator=(const failure_log&) = delete;
  ~failure_log() { H5Eset_auto2(H5E_DEFAULT, handler_, handlers_data_); }

  void check(std::string_view what_failed) const {
    if (cause_) fail(what_failed, ": ", printable(*cause_));
  }

 private:
  static herr_t note_failure(hid_t stack, void* log) { return H5Ewalk2(stack, H5E_WALK_UPWARD, note_cause, log); }

  static herr_t note_cause(unsigned /*depth*/, const H5E_error2_t* call, void* log) {
    std::optional<std::string>& cause = static_cast<failure_log*>(log)->cause_;
    if (!cause) cause = call->desc;
    return 0;
  }

  H5E_auto2_t handler_ = nullptr;
  void* handlers_data_ = nullptr;
  std::optional<std::string> cause_;
};

/// Any kind of HDF5 identifier, which it closes.
class handle {
 public:
  handle(hid_t identifier) : identifier_(identifier) {}
  handle(const handle&) = delete;
  handle& operator=(const handle&) = delete;
  ~handle() {
    if (identifier_ >= 0) H5Idec_ref(identifier_);
  }

  operator hid_t() const { return identifier_; }

 private:
  hid_t identifier_;
};

std::vector<hsize_t> as_sizes(std::span<const std::uint64_t> numbers) { return {numbers.begin(), numbers.end()}; }

hid_t space_of(std::span<const std::uint64_t> shape) {
  return H5Screate_simple(static_cast<int>(shape.size()), as_sizes(shape).data(), nullptr);
}

/// The two spaces of a transfer: in the file, and in memory.
struct selection {
  selection(hid_t array, const hdf5_part& part)
      : in_file(H5Dget_space(array)), in_memory(part.shape.empty() ? H5Dget_space(array) : space_of(part.shape)) {
    if (part.shape.empty()) {
      H5Sselect_none(in_file);
      H5Sselect_none(in_memory);
    } else {
      H5Sselect_hyperslab(in_file, H5S_SELECT_SET, as_sizes(part.start).data(), nullptr, as_sizes(part.shape).data(),
                          nullptr);
    }
  }

  handle in_file;
  handle in_memory;
};

void write_attributes(hid_t file, const hdf5_contents& contents) {
  for (const auto& [name, text] : contents.texts) {
    const handle type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, text.size() + 1);
    H5Tset_cset(type, H5T_CSET_UTF8);
    H5Awrite(handle(H5Acreate2(file, name.c_str(), type, handle(H5Screate(H5S_SCALAR)), H5P_DEFAULT, H5P_DEFAULT)),
             type, text.c_str());
  }
  for (const auto& [name, numbers] : contents.numbers) {
    const handle space =
        numbers.size() == 1 ? H5Screate(H5S_SCALAR) : space_of(std::array{std::uint64_t{numbers.size()}});
    H5Awrite(handle(H5Acreate2(file, name.c_str(), H5T_STD_I64LE, space, H5P_DEFAULT, H5P_DEFAULT)), H5T_NATIVE_INT64,
             numbers.data());
  }
}

/// Those of other types than we write are passed over.
herr_t read_attribute(hid_t file, const char* name, const H5A_info_t* about, void* found) {
  constexpr hsize_t longest = 1 << 28;
  hdf5_contents& contents = *static_cast<hdf5_contents*>(found);
  const handle attribute = H5Aopen(file, name, H5P_DEFAULT);
  const handle type = H5Aget_type(attribute);
  if (about->data_size > longest) return 0;
  const auto count =
      static_cast<std::size_t>(std::max<hssize_t>(H5Sget_simple_extent_npoints(handle(H5Aget_space(attribute))), 0));
  if (H5Tget_class(type) == H5T_INTEGER && count > 0) {
    contents.numbers[name].resize(count);
    return H5Aread(attribute, H5T_NATIVE_INT64, contents.numbers[name].data());
  }
  if (H5Tget_class(type) != H5T_STRING || H5Tis_variable_str(type) != 0 || count != 1) return 0;
  std::string text(H5Tget_size(type), '\0');
  const herr_t status = H5Aread(attribute, type, text.data());
  contents.texts[name] = text.substr(0, text.find('\0'));
  return status;
}

constexpr std::string_view unreadable = "it is damaged, or is no checkpoint";

}  // namespace

bool is_hdf5(const std::filesystem::path& file) {
  const failure_log quiet;
  std::error_code ignored;
  return is_regular_file(file, ignored) && H5Fis_hdf5(file.c_str()) > 0;
}

void write_hdf5(MPI_Comm ranks, const std::filesystem::path& file, const hdf5_contents& contents, const hdf5_part& part,
                std::span<const std::byte> bytes) {
  const failure_log log;
  {
    // Each rank makes every call, whatever has failed, since the others wait for it in most of them.
    const handle access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_mpio(access, ranks, MPI_INFO_NULL);
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);  // The first that allows long attributes.
    const handle out = H5Fcreate(file.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access);
    write_attributes(out, contents);

    const handle creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_fill_time(creation, H5D_FILL_TIME_NEVER);
    const handle array =
        H5Dcreate2(out, array_name, H5T_STD_U8LE, handle(space_of(contents.shape)), H5P_DEFAULT, creation, H5P_DEFAULT);
    const handle transfer = H5Pcreate(H5P_DATASET_XFER);
    H5Pset_dxpl_mpio(transfer, H5FD_MPIO_COLLECTIVE);
    const selection own(array, part);
    const std::byte nothing{};
    H5Dwrite(array, H5T_NATIVE_UINT8, own.in_memory, own.in_file, transfer, bytes.empty() ? &nothing : bytes.data());
    H5Fflush(out, H5F_SCOPE_GLOBAL);
  }
  log.check("cannot be written");
}

hdf5_contents describe_hdf5(const std::filesystem::path& file) {
  const failure_log log;
  hdf5_contents contents;
  const handle in = H5Fopen(file.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
  const handle space = H5Dget_space(handle(H5Dopen2(in, array_name, H5P_DEFAULT)));
  std::array<hsize_t, H5S_MAX_RANK> shape{};
  const int axes = H5Sget_simple_extent_dims(space, shape.data(), nullptr);
  H5Aiterate2(in, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, read_attribute, &contents);
  log.check(unreadable);
  contents.shape.assign(shape.begin(), shape.begin() + axes);
  return contents;
}

void read_hdf5(const std::filesystem::path& file, const hdf5_part& part, std::span<std::byte> bytes) {
  const failure_log log;
  const handle in = H5Fopen(file.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
  const handle array = H5Dopen2(in, array_name, H5P_DEFAULT);
  const selection own(array, part);
  H5Dread(array, H5T_NATIVE_UINT8, own.in_memory, own.in_file, H5P_DEFAULT, bytes.data());
  log.check(unreadable);
}

}  // namespace topolife::detail
