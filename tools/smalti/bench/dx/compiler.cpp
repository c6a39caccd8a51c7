#include "bench/dx/compiler.hpp"

#include <fmt/core.h>
#include <nvJitLink.h>
#include <nvrtc.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace bench::dx {
namespace {

/// What a tool hands over in two calls: first the size, then the bytes.
template <class Handle, class GetSize, class Get>
std::string fetch(Handle handle, GetSize get_size, Get get) {
  std::size_t size = 0;
  get_size(handle, &size);
  std::string bytes(size, '\0');
  if (size > 0) get(handle, bytes.data());
  return bytes;
}

[[noreturn]] void fail(std::string_view tool, const std::string& log) {
  throw std::runtime_error(fmt::format("{} reports: {}", tool, log.substr(0, log.find_first_of({"\n\0", 2}))));
}

std::string to_lto_ir(const std::string& source, const std::string& architecture) {
  nvrtcProgram program = nullptr;
  const nvrtcResult created = nvrtcCreateProgram(&program, source.c_str(), "peer.cu", 0, nullptr, nullptr);
  if (created != NVRTC_SUCCESS) fail("NVRTC", nvrtcGetErrorString(created));
  const std::unique_ptr<nvrtcProgram, nvrtcResult (*)(nvrtcProgram*)> owner(&program, nvrtcDestroyProgram);

  const std::array options = {architecture.c_str(), "-std=c++17", "-default-device", "-w", "-dlto", "-rdc=true"};
  if (nvrtcCompileProgram(program, options.size(), options.data()) != NVRTC_SUCCESS) {
    fail("NVRTC", fetch(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog));
  }
  return fetch(program, nvrtcGetLTOIRSize, nvrtcGetLTOIR);
}

std::string link(const std::vector<std::string>& inputs, const std::string& architecture) {
  // A product brings megabytes of variables that nothing uses.
  std::array options = {architecture.c_str(),        "-lto", "-O3", "-kernels-used=kernel", "-variables-used=shape",
                        "-optimize-unused-variables"};
  nvJitLinkHandle linker = nullptr;
  if (nvJitLinkCreate(&linker, options.size(), options.data()) != NVJITLINK_SUCCESS) fail("nvJitLink", "bad options");
  const std::unique_ptr<nvJitLinkHandle, nvJitLinkResult (*)(nvJitLinkHandle*)> owner(&linker, nvJitLinkDestroy);

  const auto require = [&](nvJitLinkResult result) {
    if (result != NVJITLINK_SUCCESS) fail("nvJitLink", fetch(linker, nvJitLinkGetErrorLogSize, nvJitLinkGetErrorLog));
  };
  for (const std::string& input : inputs) {
    if (!input.empty()) require(nvJitLinkAddData(linker, NVJITLINK_INPUT_ANY, input.data(), input.size(), "peer"));
  }
  require(nvJitLinkComplete(linker));
  return fetch(linker, nvJitLinkGetLinkedCubinSize, nvJitLinkGetLinkedCubin);
}

}  // namespace

std::filesystem::path compile(const recipe& made, const settings& wanted) {
  // The options above are not in the keys, so a change to them needs a new format in file_cache.cpp.
  int major = 0;
  int minor = 0;
  nvrtcVersion(&major, &minor);
  const std::string routine_key = fmt::format("{}.{} {}", major, minor, identity(made.routine));
  return wanted.cache.file(routine_key + made.source, [&] {
    const std::string architecture = fmt::format("-arch=sm_{}", wanted.sm);
    // The routine is kept too, since a product takes long and serves both throughput and latency.
    const std::string routine =
        wanted.cache.contents(routine_key, [&] { return generate_routine(made.routine, wanted.sm); });
    return link({to_lto_ir(made.source, architecture), routine, support_library(made.routine)}, architecture);
  });
}

}  // namespace bench::dx
