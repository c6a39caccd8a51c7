// What CMake knew when it built the command.
#pragma once

#include <string_view>
#include <vector>

namespace tune {

struct embedded_file {
  std::string_view path, text;
};

struct build_facts {
  std::string_view commit;
  std::string_view nvcc;
  std::string_view source_include;     // The folder that holds smalti/
  std::string_view installed_include;  // The same, from the folder of the installed command
  std::vector<std::string_view> vendor_includes;
  std::vector<embedded_file> headers;  // The tuner's own, which an install does not hold
};

const build_facts& this_build();

}  // namespace tune
