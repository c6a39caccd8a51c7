// A fixture with a folder of its own, whose name a shell or nvcc would misread.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace tune {

namespace fs = std::filesystem;
using testing::HasSubstr;

inline std::string text_of(const fs::path& path) { return (std::stringstream() << std::ifstream(path).rdbuf()).str(); }

/// The message of what the call throws.
template <class Call>
std::string refusal(Call call) {
  try {
    call();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "nothing was refused";
}

class in_folder : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder); }
  void TearDown() override { fs::remove_all(folder); }

  fs::path folder = fs::path(testing::TempDir()) / ("smalti $(false), 'tune' " + std::to_string(getpid()));
  fs::path target = folder / "my.table";
};

}  // namespace tune
