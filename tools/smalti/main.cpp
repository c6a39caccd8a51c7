// The `smalti` command. Only this file sees CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <iostream>
#include <memory>

#include <fmt/core.h>

#include "bench/gpu/command.hpp"
#include "info/info.hpp"
#include "tune/session.hpp"

namespace {

CLI::Option* add_list(CLI::App* command, const char* name, std::vector<std::string>& list, const std::string& help) {
  const auto append = [&list](const std::vector<std::string>& words) {
    list.insert(list.end(), words.begin(), words.end());
  };
  // An option takes one word at a time, so that operations may follow it.
  return command->add_option_function<std::vector<std::string>>(name, append, help)
      ->delimiter(',')
      ->type_name("LIST")
      ->allow_extra_args(name[0] != '-');
}

CLI::Option* add_path(CLI::App* command, const char* name, std::string& path, const std::string& help,
                      const char* kind = "FILE") {
  return command->add_option(name, path, help)->type_name(kind)->check([](const std::string& given) {
    return given.empty() ? "the name is empty" : "";
  });
}

void add_info(CLI::App& app) {
  CLI::App* const command =
      app.add_subcommand("info", "Show the target and the table, and explain the advisor's plans");
  const auto asked = std::make_shared<info::request>();
  add_list(command, "operations", asked->operations, "Any routines, such as posv");
  add_list(command, "--type", asked->types, "f32, f64, c32, c64 (default: f32)");
  add_list(command, "--size", asked->sizes, "Such as 6,16,64x32x8: rows, columns and sides (default: 16)");
  add_list(command, "--batch", asked->batches, "few, full or counts of problems (default: few, full)");
  add_path(command, "--table", asked->table, "Use this table, and not the one that the command was built with");
  command->add_flag("--with-nvidia", asked->with_nvidia, "Let a plan use NVIDIA's device libraries");
  command->callback([asked] { info::run(*asked, std::cout); });
}

#ifndef SMALTI_WITHOUT_CUDA

void add_tune(CLI::App& app) {
  CLI::App* const command = app.add_subcommand("tune", "Measure this GPU, and write a tuning table or check one");
  const auto asked = std::make_shared<tune::request>();
  add_list(command, "operations", asked->operations, "all (the default), or any of " + tune::tuned_names());
  add_list(command, "--type", asked->types, "f32, f64 (default: both)");
  add_list(command, "--size", asked->sizes,
           fmt::format("Sizes up to {} (default: 14 sizes from 3 to 64)", tune::largest_size));
  CLI::Option* const check =
      command->add_flag("--check", asked->checks, "Write no table, and judge the advisor's plans");
  add_path(command, "--table", asked->table, "The table to check (default: the one built in)")->needs(check);
  add_path(command, "-o,--output", asked->output, "The table to write, or to update")->excludes(check);
  command->add_flag("--force", asked->force, "Replace a file that is not a table of this GPU")->excludes(check);
  add_path(command, "--csv", asked->csv, "Write every contender's timings here");
  command->add_option("--minutes", asked->minutes, "Leave unmeasured what takes longer")->capture_default_str();
  command->add_option("-j,--jobs", asked->jobs, "Compilers at once (default: one a core)")->check(CLI::Range(1, 1024));
  command->add_flag("--thorough", asked->thorough, "Try more plans and bodies in each cell");
  command->add_option("--commit", asked->commit, "What to record, if the headers are not of the command's own commit");
  add_path(command, "--nvcc", asked->tools.nvcc, "The compiler (default: CUDACXX, or nvcc on the PATH)");
  command->add_option("--nvcc-flag", asked->tools.flags, "A further flag for it")->allow_extra_args(false);
  add_path(command, "--include", asked->tools.include, "The folder that holds Smalti's headers, in smalti/", "DIR");
  CLI::Option* const mathdx =
      add_path(command, "--mathdx", asked->tools.mathdx, "MathDx (default: MATHDX_ROOT)", "DIR");
  command->add_flag("--no-vendor", asked->tools.skips_vendor, "Leave MathDx out")->excludes(mathdx);
  command->callback([asked] {
    if (!tune::run(*asked, tune::cuda_instrument(), std::cout, std::cerr)) throw CLI::RuntimeError(1);
  });
}

void add_bench(CLI::App& app) {
  CLI::App* const command =
      app.add_subcommand("bench", "Check batched routines, then time them beside NVIDIA's libraries and the floor");
  const auto asked = std::make_shared<bench::request>();
  std::string names;
  for (const bench::routine& op : bench::routines()) names += fmt::format("{}{}", names.empty() ? "" : ", ", op.name);
  add_list(command, "operations", asked->ops, "all, or any of " + names + " (default: gemm, potrf, posv, getrf, gesv)");
  add_list(command, "--op", asked->ops, "The operations, as an option");
  add_list(command, "--type", asked->types, "f32, f64, c32, c64 (default: f32, f64)");
  add_list(command, "--size", asked->sizes,
           fmt::format("Such as 6,16,64x32x8, with extents up to {} (default: 16 sizes from 3 to 128)",
                       bench::largest_extent));
  CLI::Option* const batch = add_list(command, "--batch", asked->batches,
                                      "Counts of problems, or full for 256 MiB of matrices (default: full)");
  add_path(command, "--csv", asked->csv, "Write the results here, if all are right");
  command->add_flag("--latency", asked->latency, "Count the cycles of one call in shared memory instead")
      ->excludes(batch);
  add_list(command, "--dx", asked->dx_sizes,
           "The sizes that get cuBLASDx and cuSOLVERDx as peers, all or none (default: --size, or 9 from 4 to 64)");
  add_path(command, "--cache", asked->cache, "Keep the compiled peers here (default: ~/.cache/smalti)", "DIR");
  command->add_option("--compile-for", asked->compile_for, "Only fill the cache, for a GPU such as 90. It needs none")
      ->check(CLI::Range(70, 199))
      ->excludes("--csv");
  command->callback([asked] {
    if (!bench::run(*asked)) throw CLI::RuntimeError(1);
  });
}

#endif

int run(int argc, char** argv) {
  CLI::App app("Smalti's tools", "smalti");
  app.set_version_flag("--version", info::version());
  app.require_subcommand(1);
#ifndef SMALTI_WITHOUT_CUDA
  add_bench(app);
  add_tune(app);
#endif
  add_info(app);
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
