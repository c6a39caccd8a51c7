#include "tune/toolchain.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tune/build_facts.hpp"
#include "tune/process.hpp"

namespace tune {
namespace {

namespace fs = std::filesystem;

void write_file(const fs::path& path, std::string_view text) {
  fs::create_directories(path.parent_path());
  std::ofstream file(path);
  if (!(file << text << std::flush)) throw std::runtime_error(fmt::format("cannot write {}.", path.string()));
}

/// A bare name is looked up in PATH.
std::vector<fs::path> nvcc_candidates(const std::string& given) {
  if (!given.empty()) return {given};
  if (const char* const named = std::getenv("CUDACXX"); named != nullptr && *named != '\0') return {named};
  return {"nvcc", this_build().nvcc, "/usr/local/cuda/bin/nvcc"};
}

fs::path find_headers(const std::string& given) {
  const fs::path installed = fs::read_symlink("/proc/self/exe").parent_path() / this_build().installed_include;
  for (const fs::path& folder :
       given.empty() ? std::vector<fs::path>{installed, this_build().source_include} : std::vector<fs::path>{given}) {
    if (fs::exists(folder / "smalti/tuning/table.hpp")) return folder;
  }
  throw std::runtime_error(
      fmt::format("Smalti's headers are not in {}. Name the folder that holds smalti/ with --include.",
                  given.empty() ? installed.lexically_normal().string() : given));
}

/// The include folders of cuBLASDx and its CUTLASS, or none.
std::vector<fs::path> find_vendor(const std::string& given) {
  const char* const variable = std::getenv("MATHDX_ROOT");
  const fs::path named = !given.empty() ? given : variable != nullptr ? variable : "";
  if (named.empty()) {
    const std::vector<std::string_view>& known = this_build().vendor_includes;
    const bool is_there = !known.empty() && fs::exists(known.front());
    return is_there ? std::vector<fs::path>(known.begin(), known.end()) : std::vector<fs::path>{};
  }
  for (const fs::path& root : {named, named / "mathdx", named / "nvidia/mathdx"}) {
    if (fs::exists(root / "include/cublasdx.hpp")) return {root / "include", root / "external/cutlass/include"};
  }
  throw std::runtime_error(
      fmt::format("{} holds no include/cublasdx.hpp. Name MathDx's folder, or pass --no-vendor.", named.string()));
}

/// The line of a compiler's output that says most.
std::string first_error(const std::string& output) {
  std::istringstream lines(output);
  std::string last = "it gave no reason";
  for (std::string line; std::getline(lines, line);) {
    if (line.find("error") != std::string::npos) return line.substr(0, 400);
    if (!line.empty()) last = line.substr(0, 400);
  }
  return last;
}

}  // namespace

work_folder::work_folder() {
  std::string name = (fs::absolute(fs::temp_directory_path()) / "smalti-tune-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot make " + name);
  path_ = name;
}

work_folder::~work_folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);  // It follows no link.
}

toolchain::toolchain(const toolchain_options& options) : flags_(options.flags) {
  const std::vector<fs::path> candidates = nvcc_candidates(options.nvcc);
  for (const fs::path& each : candidates) {
    nvcc_ = each.has_parent_path() ? fs::absolute(each) : each;
    const std::string output = run_program({nvcc_, "--version"}, folder_.path(), interruption::happened).output;
    if (const std::size_t start = output.find(", V"); start != std::string::npos) {
      version_ = output.substr(start + 3, output.find_first_not_of("0123456789.", start + 3) - start - 3);
      break;
    }
  }
  if (version_.empty()) {
    throw std::runtime_error(
        fmt::format("cannot run {} as NVIDIA's compiler. Name nvcc with --nvcc.", candidates[0].string()));
  }

  flags_.push_back(include_flag(find_headers(options.include), "library"));
  flags_.emplace_back("-Ituner");
  for (const embedded_file& header : this_build().headers)
    write_file(folder_.path() / "tuner" / header.path, header.text);
  if (options.skips_vendor) return;
  for (const fs::path& folder : find_vendor(options.mathdx)) {
    vendor_flags_.push_back(include_flag(folder, fmt::format("vendor_{}", vendor_flags_.size())));
  }
  if (has_vendor()) vendor_flags_.emplace_back("--expt-relaxed-constexpr");
}

/// nvcc splits a path at commas and hands it to a shell, so it is shown only a link with a plain name.
std::string toolchain::include_flag(const fs::path& folder, const std::string& link) const {
  fs::create_directory_symlink(fs::absolute(folder), folder_.path() / link);
  return "-isystem=" + link;
}

compiled toolchain::compile(const std::string& name, const std::vector<unit>& units, int sm,
                            const std::function<bool()>& must_stop) const {
  write_file(folder_.path() / (name + ".cu"), source_of(units));
  // GPU code is optimised whatever the host's is, and the host's time is not measured.
  std::vector<std::string> words = {nvcc_,
                                    "-std=c++17",
                                    "-shared",
                                    "-Xcompiler=-fPIC,-fvisibility=hidden",
                                    fmt::format("-gencode=arch=compute_{0},code=sm_{0}", sm),
                                    fmt::format("-DSMALTI_TARGET_SM={}", sm)};
  words.insert(words.end(), flags_.begin(), flags_.end());
  if (!units.empty() && units[0].who.needs_vendor())
    words.insert(words.end(), vendor_flags_.begin(), vendor_flags_.end());
  words.insert(words.end(), {name + ".cu", "-o", name + ".so"});
  const program_result result = run_program(words, folder_.path(), must_stop);
  if (!result.succeeded) return {units, {}, first_error(result.output)};
  return {units, folder_.path() / (name + ".so"), ""};
}

}  // namespace tune
