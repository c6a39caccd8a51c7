#include "bench/csv.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace bench {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const fs::path& path, const std::string& reason) {
  throw std::runtime_error(fmt::format("cannot write {}: {}.", path.string(), reason));
}

std::string last_error() { return std::generic_category().message(errno); }

std::string quote(const std::string& field) {
  if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
  std::string text = "\"";
  for (const char letter : field) text.append(letter == '"' ? 2 : 1, letter);
  return text + '"';
}

}  // namespace

std::string csv_line(const row& fields) {
  std::string line;
  for (std::size_t i = 0; i < fields.size(); ++i) line += (i == 0 ? "" : ",") + quote(fields[i]);
  return line + '\n';
}

csv_file::csv_file(const fs::path& target, const row& header) : target_(target) {
  if (fs::exists(target)) {
    if (!fs::is_regular_file(target)) refuse(target, "it is not a regular file");
    if (access(target.c_str(), W_OK) != 0) refuse(target, last_error());
    target_ = fs::canonical(target);  // A link must stay a link.
  }
  partial_ = target_.string() + ".partial";
  for (int number = 2; fs::exists(partial_); ++number) partial_ = fmt::format("{}.partial{}", target_.string(), number);
  stream_.open(partial_);
  if (!stream_) refuse(target, last_error());
  add(header);
}

csv_file::~csv_file() {
  std::error_code ignored;
  if (!has_rows()) fs::remove(partial_, ignored);
}

void csv_file::add(const row& fields) {
  if (!(stream_ << csv_line(fields) << std::flush)) refuse(partial_, last_error());
  ++lines_;
}

void csv_file::commit() {
  stream_.close();
  if (!stream_) refuse(partial_, last_error());
  if (fs::exists(target_)) fs::permissions(partial_, fs::status(target_).permissions());
  fs::rename(partial_, target_);
}

}  // namespace bench
