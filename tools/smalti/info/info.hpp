// `smalti info`: what this build is, and what the advisor would choose. It needs no GPU.
#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace info {

/// The command line. An empty list stands for its default.
struct request {
  std::vector<std::string> operations, types, sizes, batches;
  std::string table;
  bool with_nvidia = false;
};

/// Such as "smalti 0.1.0".
std::string version();

/// Throws, before it prints anything, if a word or the table is wrong.
void run(const request& asked, std::ostream& out);

}  // namespace info
