// Finds nvcc and the headers, and compiles contenders into shared libraries.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tune/sources.hpp"

namespace tune {

/// What the command line says. Empty paths are searched for.
struct toolchain_options {
  std::string nvcc, include, mathdx;
  bool skips_vendor = false;
  std::vector<std::string> flags;  // For nvcc
};

/// A temporary folder that goes with its owner.
class work_folder {
 public:
  work_folder();
  work_folder(const work_folder&) = delete;
  work_folder& operator=(const work_folder&) = delete;
  ~work_folder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// A shared library, or why there is none.
struct compiled {
  std::vector<unit> units;
  std::filesystem::path library;
  std::string failure;
};

class toolchain {
 public:
  /// Throws if nvcc does not run or the headers are not found.
  explicit toolchain(const toolchain_options& options);

  /// Such as "13.0.88".
  const std::string& version() const { return version_; }
  bool has_vendor() const { return !vendor_flags_.empty(); }

  /// Many threads may compile at once, each under a name of its own.
  compiled compile(const std::string& name, const std::vector<unit>& units, int sm,
                   const std::function<bool()>& must_stop) const;

 private:
  /// Returns the flag that includes from `folder`.
  std::string include_flag(const std::filesystem::path& folder, const std::string& link) const;

  work_folder folder_;
  std::string nvcc_, version_;
  std::vector<std::string> flags_, vendor_flags_;
};

}  // namespace tune
