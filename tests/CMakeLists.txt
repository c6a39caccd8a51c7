set(SMALTI_TEST_FILES "" CACHE STRING "If set, build only the C++ tests whose paths under tests/ match this regex")
set(join ON)
if(SMALTI_CUDA OR SMALTI_WIDE_TESTS)
  set(join OFF) # Their files are long compiles already.
endif()
option(SMALTI_JOIN_TESTS "Compile the tests of a directory several to a unit" ${join})

find_package(GTest REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_library(LAPACKE_LIBRARY lapacke REQUIRED)
find_library(BLAS_LIBRARY blas REQUIRED)
include(GoogleTest)

# This does not touch GPU code, which nvcc always optimises.
list(JOIN smalti_simulated_code_flags " " CMAKE_CXX_FLAGS_RELEASE)
set(CMAKE_CUDA_FLAGS_RELEASE -O1)

function(smalti_prepare_test_sources name)
  smalti_use_library(${name})
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE GTest::gmock_main)
  target_compile_definitions(${name} PRIVATE SMALTI_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                             SMALTI_DATA_DIR="${PROJECT_SOURCE_DIR}/data"
                                             $<$<BOOL:${SMALTI_WIDE_TESTS}>:SMALTI_WIDE_TESTS>)
endfunction()

function(smalti_add_test_program name)
  add_executable(${name} ${ARGN})
  smalti_prepare_test_sources(${name})
  target_link_options(${name} PRIVATE $<$<CONFIG:Release>:-s>) # The names of the kernels outweigh their code.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES TIMEOUT 600)
endfunction()

file(GLOB support_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS support/*.cpp)
file(GLOB test_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.cpp)
list(FILTER support_sources EXCLUDE REGEX "_test\\.cpp$")
list(FILTER test_sources EXCLUDE REGEX "^nvrtc/")
if(NOT SMALTI_SIMULATOR)
  list(FILTER test_sources EXCLUDE REGEX "^sim/")
endif()
if(SMALTI_TEST_FILES)
  list(FILTER test_sources INCLUDE REGEX "${SMALTI_TEST_FILES}")
  if(NOT test_sources)
    message(FATAL_ERROR "No test file matches SMALTI_TEST_FILES=${SMALTI_TEST_FILES}. Try, say, lapack/ or gemm.")
  endif()
endif()

set(runtime_sources ${test_sources})
list(FILTER runtime_sources INCLUDE REGEX "^runtime/")
list(FILTER test_sources EXCLUDE REGEX "^runtime/")

set(host_only "^(tools/|interop/eigen|gemm/planner|scope/aligned_step|tuning/(placement|advisor|table))")
set(kernel_sources ${test_sources})
list(FILTER kernel_sources EXCLUDE REGEX "${host_only}")
smalti_kernel_sources(${kernel_sources})

add_library(smalti_test_support OBJECT ${support_sources})
smalti_prepare_test_sources(smalti_test_support)
target_link_libraries(smalti_test_support PUBLIC Eigen3::Eigen ${LAPACKE_LIBRARY} ${BLAS_LIBRARY})

# As CUDA, the tests of the vendor scopes need MathDx and a device link, and so a program of their own.
set(vendor_sources ${test_sources})
list(FILTER vendor_sources INCLUDE REGEX "^nvidia/")
if(SMALTI_CUDA AND vendor_sources)
  list(REMOVE_ITEM test_sources ${vendor_sources})
  if(TARGET smalti_cublasdx AND (TARGET smalti_libmathdx OR TARGET smalti_cusolverdx))
    smalti_add_test_program(smalti_nvidia_tests ${vendor_sources})
    target_link_libraries(smalti_nvidia_tests PRIVATE smalti_test_support)
    smalti_link_solvers(smalti_nvidia_tests)
    list(REMOVE_ITEM vendor_sources nvidia/products_test.cpp)
    set_source_files_properties(${vendor_sources} PROPERTIES COMPILE_DEFINITIONS SMALTI_NO_CUBLASDX)
  else()
    add_test(NAME smalti_nvidia_tests COMMAND ${CMAKE_COMMAND} -E echo "Skipped: MathDx was not found.")
    set_tests_properties(smalti_nvidia_tests PROPERTIES SKIP_REGULAR_EXPRESSION Skipped)
  endif()
endif()

if(SMALTI_JOIN_TESTS AND test_sources)
  set(parts ${test_sources})
  if(SMALTI_CUDA)
    list(FILTER parts EXCLUDE REGEX "${host_only}")
  endif()
  smalti_join_sources(units ${parts})
  smalti_kernel_sources(${units})
  list(REMOVE_ITEM test_sources ${parts})
  list(APPEND test_sources ${units})
endif()

smalti_add_test_program(smalti_tests ${test_sources} $<TARGET_OBJECTS:smalti_test_support>)
target_link_libraries(smalti_tests PRIVATE smalti_bench_blas smalti_tune smalti_test_support)
foreach(header gtest/gtest.h smalti/host.hpp)
  target_precompile_headers(smalti_tests PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
endforeach()

# g++ can use the toolkit's narrow floats and mdspan too. Without them, the tests that need them skip.
find_package(CUDAToolkit QUIET)
if(CUDAToolkit_FOUND)
  target_include_directories(smalti_tests SYSTEM PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${CUDAToolkit_INCLUDE_DIRS}>")
endif()
find_path(CCCL_INCLUDE_DIR cuda/std/mdspan HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
set(cccl "")
if(CCCL_INCLUDE_DIR)
  set(cccl ${CCCL_INCLUDE_DIR})
  target_include_directories(smalti_tests SYSTEM PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${cccl}>)
endif()

if(SMALTI_CUDA)
  smalti_add_test_program(smalti_nvrtc_tests nvrtc/nvrtc_test.cpp)
  target_link_libraries(smalti_nvrtc_tests PRIVATE CUDA::nvrtc CUDA::cudart_static)
endif()

if(TARGET smalti_runtime AND runtime_sources)
  add_subdirectory(runtime)
elseif(TARGET smalti_runtime)
  set_target_properties(smalti_runtime smalti_f77 PROPERTIES EXCLUDE_FROM_ALL ON) # SMALTI_TEST_FILES asks for less.
endif()

if(SMALTI_SIMULATOR AND NOT SMALTI_TEST_FILES)
  add_subdirectory(docs)
endif()

# Each Python file is one test.
get_target_property(eigen Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
set(environment CXX=${CMAKE_CXX_COMPILER} EIGEN_INCLUDE_DIR=${eigen} CCCL_INCLUDE_DIR=${cccl}
                SMALTI_NVCC=$<$<BOOL:${SMALTI_CUDA}>:${CMAKE_CUDA_COMPILER}>)
file(GLOB scripts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*_test.py)
list(FILTER scripts EXCLUDE REGEX "^packaging/") # They build projects of their own. CI runs them.
foreach(script IN LISTS scripts)
  add_test(NAME ${script} COMMAND Python3::Interpreter -B tests/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${script} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
