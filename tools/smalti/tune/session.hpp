// `smalti tune`.
#pragma once

#include <ostream>

#include "tune/instrument.hpp"
#include "tune/toolchain.hpp"

namespace tune {

/// The command line.
struct request {
  words operations, types, sizes;
  std::string output, table, csv, commit;
  bool checks = false;  // Judge `table` instead of writing `output`
  bool force = false;
  bool thorough = false;
  double minutes = 9;
  int jobs = 0;  // 0 stands for one a core
  toolchain_options tools;
};

/// Returns false if a cell failed, or if a check found advice outside its limit. Throws if nothing can be written.
bool run(const request& asked, const instrument& gpu, std::ostream& out, std::ostream& progress);

}  // namespace tune
