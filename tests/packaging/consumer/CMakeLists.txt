# A user's project, which gets Smalti by find_package or, given SMALTI_SOURCE, by FetchContent.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 11) # Smalti's targets must raise it by themselves.

if(SMALTI_SOURCE)
  include(FetchContent)
  FetchContent_Declare(smalti SOURCE_DIR ${SMALTI_SOURCE})
  FetchContent_MakeAvailable(smalti)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  get_property(programs DIRECTORY ${SMALTI_SOURCE} PROPERTY SUBDIRECTORIES)
  if(CUDA IN_LIST languages OR programs OR CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "Smalti enabled CUDA, added its own programs or set the build type.")
  endif()
else()
  find_package(smalti 0.1 REQUIRED ${COMPONENTS})
endif()

add_executable(serial serial.cpp)
target_link_libraries(serial PRIVATE smalti::smalti)

if(COMPONENTS)
  if(WITH_NVCC)
    set(CMAKE_CUDA_ARCHITECTURES 75)
    enable_language(CUDA)
    set_source_files_properties(batched.cpp PROPERTIES LANGUAGE CUDA)
  endif()
  add_executable(batched batched.cpp)
  target_link_libraries(batched PRIVATE smalti::sim)
endif()
