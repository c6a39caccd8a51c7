// The `smalti` command. Only this file sees CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>
#include <smalti/core/config.hpp>

#include <fmt/core.h>

#include "bench/gpu/command.hpp"

namespace {

void add_bench(CLI::App& app) {
  CLI::App* const command =
      app.add_subcommand("bench", "Check batched routines, then time them beside cuBLAS or cuSOLVER and the floor");
  const auto asked = std::make_shared<bench::request>();
  const auto add_list = [&](const char* name, std::vector<std::string>& list, const std::string& help) {
    const auto append = [&list](const std::vector<std::string>& words) {
      list.insert(list.end(), words.begin(), words.end());
    };
    // An option takes one word at a time, so that operations may follow it.
    return command->add_option_function<std::vector<std::string>>(name, append, help)
        ->delimiter(',')
        ->type_name("LIST")
        ->allow_extra_args(name[0] != '-');
  };

  std::string names;
  for (const bench::routine& op : bench::routines()) names += fmt::format("{}{}", names.empty() ? "" : ", ", op.name);
  add_list("operations", asked->ops, "all, or any of " + names + " (default: gemm, potrf, posv, getrf, gesv)");
  add_list("--op", asked->ops, "The operations, as an option");
  add_list("--type", asked->types, "f32, f64, c32, c64 (default: f32, f64)");
  add_list("--size", asked->sizes,
           fmt::format("Such as 6,16,64x32x8, with extents up to {} (default: 16 sizes from 3 to 128)",
                       bench::largest_extent));
  CLI::Option* const batch =
      add_list("--batch", asked->batches, "Counts of problems, or full for 256 MiB of matrices (default: full)");
  command->add_option("--csv", asked->csv, "Write the results here, if all are right")
      ->type_name("FILE")
      ->check([](const std::string& path) { return path.empty() ? "the file name is empty" : ""; });
  command->add_flag("--latency", asked->latency, "Count the cycles of one posv in shared memory instead")
      ->excludes(batch);
  command->callback([asked] {
    if (!bench::run(*asked)) throw CLI::RuntimeError(1);
  });
}

int run(int argc, char** argv) {
  CLI::App app("Smalti's tools", "smalti");
  app.set_version_flag(
      "--version", fmt::format("smalti {}.{}.{}", SMALTI_VERSION_MAJOR, SMALTI_VERSION_MINOR, SMALTI_VERSION_PATCH));
  app.require_subcommand(1);
  add_bench(app);
  CLI11_PARSE(app, argc, argv);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "smalti: " << error.what() << '\n';
    return 1;
  }
}
