# The tests of libsmalti and libsmalti_f77. Each runs once for each executor, as runtime/<name>/sim and /gpu.
enable_language(C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_FLAGS_RELEASE -O0)
set(SMALTI_NETLIB_DIR /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/blas CACHE PATH "The folder of xblat1s and its like")

set(executors gpu)
if(SMALTI_SIMULATOR)
  list(APPEND executors sim)
endif()

function(smalti_add_script_test name script)
  add_test(NAME runtime/${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(runtime/${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

smalti_join_sources(units c_api_test.cpp fortran_test.cpp groups_test.cpp reference_test.cpp)
add_executable(smalti_runtime_tests ${units} blas_call.cpp)
target_include_directories(smalti_runtime_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(smalti_runtime_tests PRIVATE smalti::runtime smalti::f77 GTest::gmock_main ${CMAKE_DL_LIBS})
smalti_add_warnings(smalti_runtime_tests)
get_filename_component(reference_dir ${BLAS_LIBRARY} DIRECTORY)
set_target_properties(smalti_runtime_tests PROPERTIES BUILD_RPATH ${reference_dir})

if(SMALTI_CUDA)
  add_executable(smalti_stream_tests stream_test.cpp)
  target_include_directories(smalti_stream_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(smalti_stream_tests PRIVATE smalti::runtime CUDA::cudart_static GTest::gmock_main)
  smalti_add_warnings(smalti_stream_tests)
  gtest_discover_tests(smalti_stream_tests DISCOVERY_MODE PRE_TEST TEST_PREFIX runtime/
                       PROPERTIES ENVIRONMENT SMALTI_EXECUTOR=gpu)
endif()

add_subdirectory(batched)
add_subdirectory(kernel_cache)

add_library(own_xerbla SHARED own_xerbla.c)
add_executable(lapack_program lapack_program.c)
target_link_libraries(lapack_program PRIVATE own_xerbla ${LAPACKE_LIBRARY} m)
set_target_properties(lapack_program PROPERTIES BUILD_RPATH_USE_ORIGIN ON)
smalti_add_warnings(lapack_program)

set(f77 $<TARGET_FILE:smalti_f77>)
foreach(executor IN LISTS executors)
  gtest_discover_tests(smalti_runtime_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_PREFIX runtime/
                       TEST_SUFFIX /${executor} PROPERTIES TIMEOUT 600 ENVIRONMENT SMALTI_EXECUTOR=${executor})
  smalti_add_script_test(preload/${executor} preload.py ${f77} ${executor} $<TARGET_FILE:lapack_program>)
  foreach(program 1s 1d 1c 1z 2s 2d 2c 2z 3s 3d 3c 3z)
    smalti_add_script_test(xblat${program}/${executor} netlib.py ${f77} ${executor}
                           ${SMALTI_NETLIB_DIR}/xblat${program})
    set_tests_properties(runtime/xblat${program}/${executor} PROPERTIES ENVIRONMENT SMALTI_SIMULATOR_CHECKS=1)
  endforeach()
endforeach()

# One file, as C and as CUDA C++ on Smalti, and as C on cuBLAS.
function(smalti_add_legacy_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN} $<TARGET_NAME_IF_EXISTS:CUDA::cudart_static> Threads::Threads m)
  smalti_add_warnings(${name})
endfunction()

# With no simulator and no GPU, a program's first call fails with NOT_INITIALIZED.
function(smalti_add_program_test name)
  add_test(NAME runtime/${name} COMMAND ${name})
  if(NOT SMALTI_SIMULATOR)
    set_tests_properties(runtime/${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^unexpected status 1\n;there is no GPU")
  endif()
endfunction()

smalti_add_legacy_program(legacy_on_smalti legacy_program.c smalti::cublas_compat)
smalti_add_program_test(legacy_on_smalti)
if(SMALTI_CUDA)
  configure_file(legacy_program.c legacy_program.cu COPYONLY)
  smalti_add_legacy_program(legacy_by_nvcc ${CMAKE_CURRENT_BINARY_DIR}/legacy_program.cu smalti::cublas_compat)
  smalti_add_legacy_program(legacy_on_cublas legacy_program.c CUDA::cublas)
  smalti_add_program_test(legacy_by_nvcc)
  smalti_add_script_test(legacy_beside_cublas/gpu legacy.py $<TARGET_FILE:smalti_runtime>
                         $<TARGET_FILE:legacy_on_cublas> $<TARGET_FILE:legacy_on_smalti> $<TARGET_FILE:legacy_by_nvcc>)
endif()

set(page ${PROJECT_SOURCE_DIR}/docs/c_blas.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} text)
string(REGEX MATCH "```c\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT manual.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(c_blas_manual ${CMAKE_CURRENT_BINARY_DIR}/manual.c)
target_link_libraries(c_blas_manual PRIVATE smalti::runtime)
smalti_add_warnings(c_blas_manual)
smalti_add_program_test(c_blas_manual)

smalti_add_script_test(interface interface.py)
list(SUBLIST CUDAToolkit_INCLUDE_DIRS 0 1 cuda_include)
set_property(TEST runtime/interface PROPERTY ENVIRONMENT RUNTIME=$<TARGET_FILE:smalti_runtime> F77=${f77}
             NETLIB=${SMALTI_NETLIB_DIR} BUILD=${PROJECT_BINARY_DIR} INSTALLS=$<BOOL:${SMALTI_INSTALL}>
             CXX=${CMAKE_CXX_COMPILER} CUDA_INCLUDE=${cuda_include}
             SMALTI_NVCC=$<$<BOOL:${SMALTI_CUDA}>:${CMAKE_CUDA_COMPILER}>)
