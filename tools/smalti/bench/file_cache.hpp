// Files that take long to make, kept from one run to the next.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>

namespace bench {

/// Threads and processes may share one.
class file_cache {
 public:
  explicit file_cache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The file for `key`, which must hold all that the contents depend on. `make` runs only if the file is missing.
  /// Throws filesystem_error if it cannot be written.
  std::filesystem::path file(const std::string& key, const std::function<std::string()>& make) const;
  std::string contents(const std::string& key, const std::function<std::string()>& make) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace bench
