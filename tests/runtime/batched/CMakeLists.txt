# The batched calls of libsmalti. The tests of its choices and kernels link that code, which the library hides.
add_library(smalti_batched_trials STATIC trial.cpp oracle.cpp)
set_target_properties(smalti_batched_trials PROPERTIES UNITY_BUILD ON)
target_include_directories(smalti_batched_trials PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src
                                                        ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(smalti_batched_trials PUBLIC smalti::smalti smalti_batched_recipes)
smalti_add_warnings(smalti_batched_trials)
if(SMALTI_WIDE_TESTS)
  target_compile_definitions(smalti_batched_trials PUBLIC SMALTI_WIDE_TESTS)
endif()

function(smalti_add_batched_tests name)
  cmake_parse_arguments(the "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${the_SOURCES})
  target_link_libraries(${name} PRIVATE smalti_batched_trials ${the_LIBRARIES} GTest::gmock_main)
  smalti_add_warnings(${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_PREFIX runtime/ PROPERTIES TIMEOUT 600)
endfunction()

smalti_join_sources(units host_test.cpp public_test.cpp)
smalti_add_batched_tests(smalti_batched_tests SOURCES ${units} LIBRARIES smalti::runtime)

if(SMALTI_CUDA)
  smalti_add_batched_tests(smalti_batched_gpu_tests SOURCES gpu_test.cpp static_calls.cu
                           LIBRARIES smalti::runtime CUDA::cudart_static Threads::Threads)
  smalti_add_batched_tests(smalti_batched_recipe_tests SOURCES recipe_test.cpp LIBRARIES smalti_kernel_cache)

  add_executable(smalti_cold_compiles EXCLUDE_FROM_ALL cold_compiles.cpp)
  target_link_libraries(smalti_cold_compiles PRIVATE smalti_batched_trials smalti_kernel_cache GTest::gmock)
  smalti_add_warnings(smalti_cold_compiles)

  # Its kernels take long to compile, so it is built only on request, and is no part of the suite.
  add_executable(smalti_random_tests EXCLUDE_FROM_ALL random_test.cpp)
  target_link_libraries(smalti_random_tests PRIVATE smalti_batched_trials smalti::runtime CUDA::cudart_static
                                                    Threads::Threads GTest::gtest_main)
  smalti_add_warnings(smalti_random_tests)
  foreach(scope thread lanes<4> warp block<>)
    foreach(type float double smalti::complex<float> smalti::complex<double>)
      foreach(family product_family solver_family orthogonal_family)
        string(MAKE_C_IDENTIFIER ${scope}_${type}_${family} name)
        file(CONFIGURE OUTPUT ${name}.cu CONTENT "#include \"scoped_kernels.cu\"\n")
        target_sources(smalti_random_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cu)
        set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/${name}.cu PROPERTY COMPILE_DEFINITIONS
                     SMALTI_TEST_SCOPE=smalti::${scope} SMALTI_BATCHED_TYPE=${type} SMALTI_BATCHED_FAMILY=${family})
      endforeach()
    endforeach()
  endforeach()
else() # The simulated kernels gain nothing by a toolkit.
  add_executable(smalti_write_samples write_samples.cpp)
  target_link_libraries(smalti_write_samples PRIVATE smalti_batched_trials)
  smalti_add_warnings(smalti_write_samples)
  add_custom_command(OUTPUT sample_kernels.cpp COMMAND smalti_write_samples sample_kernels.cpp
                     DEPENDS smalti_write_samples)
  set(sources simulated_test.cpp ${CMAKE_CURRENT_BINARY_DIR}/sample_kernels.cpp)
  if(SMALTI_WIDE_TESTS)
    list(APPEND sources device_wide_test.cpp)
    set_source_files_properties(device_wide_test.cpp PROPERTIES COMPILE_DEFINITIONS
                                SMALTI_BLAS_TYPE=smalti::complex<float>)
  endif()
  smalti_add_batched_tests(smalti_batched_kernel_tests SOURCES ${sources} LIBRARIES smalti::sim)
endif()
