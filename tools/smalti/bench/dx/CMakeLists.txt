# The cuBLASDx and cuSOLVERDx peers are compiled when the benchmark runs, so this builds only their generator.
add_library(smalti_bench_dx STATIC EXCLUDE_FROM_ALL)
target_link_libraries(smalti_bench_dx PUBLIC smalti_bench)
smalti_add_warnings(smalti_bench_dx)

if(NOT TARGET smalti_libmathdx)
  target_sources(smalti_bench_dx PRIVATE absent.cpp)
  return()
endif()

foreach(name staging harness)
  file(READ kernels/${name}.cuh ${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernels/${name}.cuh)
endforeach()
configure_file(harness_source.cpp.in harness_source.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "absent.cpp$")
target_sources(smalti_bench_dx PRIVATE ${sources} ${CMAKE_CURRENT_BINARY_DIR}/harness_source.cpp)
set_target_properties(smalti_bench_dx PROPERTIES UNITY_BUILD ON) # Their headers take longer to compile than they do.

# CMake has a target for nvJitLink only from 3.27.
find_library(CUDA_nvJitLink_LIBRARY nvJitLink HINTS ${CUDAToolkit_LIBRARY_DIR} REQUIRED)
target_link_libraries(smalti_bench_dx PRIVATE smalti_libmathdx CUDA::toolkit ${CUDA_nvrtc_LIBRARY} ${CUDA_nvJitLink_LIBRARY})

if(SMALTI_TESTS AND SMALTI_TOOLS)
  # It needs no GPU, and takes a block, a thread with a copy and a thread in place through the compilers.
  add_test(NAME bench_compiles_dx_peers COMMAND smalti_command bench gesv --type f32 --size 4 --compile-for 90
                                                --cache ${CMAKE_CURRENT_BINARY_DIR}/cache)
  set_tests_properties(bench_compiles_dx_peers PROPERTIES PASS_REGULAR_EXPRESSION "3 kernels are ready")
endif()
