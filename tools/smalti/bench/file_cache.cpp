#include "bench/file_cache.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <sstream>

namespace bench {

std::filesystem::path file_cache::file(const std::string& key, const std::function<std::string()>& make) const {
  constexpr int format = 1;
  std::filesystem::path path = folder_ / fmt::format("{}-{:016x}", format, std::hash<std::string>{}(key));
  if (exists(path)) return path;
  create_directories(folder_);
  const std::string bytes = make();
  // It appears in one step, so that neither an interruption nor another writer leaves half a file.
  const std::filesystem::path draft = fmt::format("{}.partial{}", path.string(), std::random_device{}());
  if (!(std::ofstream(draft, std::ios::binary) << bytes << std::flush)) {
    throw std::filesystem::filesystem_error("cannot write", draft, {errno, std::generic_category()});
  }
  rename(draft, path);
  return path;
}

std::string file_cache::contents(const std::string& key, const std::function<std::string()>& make) const {
  std::ostringstream bytes;
  bytes << std::ifstream(file(key, make), std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace bench
