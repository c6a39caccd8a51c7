#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace bench {

using row = std::vector<std::string>;

/// One line of RFC 4180 CSV, with its line feed.
std::string csv_line(const row& fields);

/// A CSV file that replaces its target only on commit(). Until then the rows go to a file beside it, where they stay
/// if the run is interrupted or fails.
class csv_file {
 public:
  /// Throws at once if the target could not be written.
  csv_file(const std::filesystem::path& target, const row& header);
  csv_file(const csv_file&) = delete;
  csv_file& operator=(const csv_file&) = delete;
  ~csv_file();

  void add(const row& fields);
  void commit();

  bool has_rows() const { return lines_ > 1; }
  const std::filesystem::path& partial_path() const { return partial_; }

 private:
  std::filesystem::path target_, partial_;
  std::ofstream stream_;
  int lines_ = 0;
};

}  // namespace bench
