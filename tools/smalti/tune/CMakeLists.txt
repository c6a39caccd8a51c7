# `smalti tune` and `smalti info`, but for the part that touches the GPU.

set(commit unknown)
find_package(Git QUIET)
if(Git_FOUND AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
  execute_process(COMMAND ${GIT_EXECUTABLE} describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE described OUTPUT_STRIP_TRAILING_WHITESPACE
                  ERROR_QUIET)
  if(described)
    set(commit ${described})
  endif()
  if(EXISTS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
  endif()
endif()

file(RELATIVE_PATH installed_include ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

set(vendor_includes "")
if(TARGET smalti_cublasdx)
  get_target_property(vendor_includes smalti_cublasdx INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM vendor_includes REPLACE ".+" "R\"smalti(\\0)smalti\"")
  list(JOIN vendor_includes ", " vendor_includes)
endif()

# The command carries the headers that its generated files include, so that it runs wherever Smalti's own are.
set(headers "")
foreach(header bench/instance.hpp tune/entry.hpp tune/calls.hpp tune/kernels.hpp tune/vendor_kernels.hpp)
  file(READ ../${header} text)
  string(APPEND headers "{\"${header}\", R\"smalti(${text})smalti\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../${header})
endforeach()
configure_file(build_facts.cpp.in build_facts.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ../info/*.cpp)
add_library(smalti_tune STATIC EXCLUDE_FROM_ALL ${sources} ${CMAKE_CURRENT_BINARY_DIR}/build_facts.cpp)
target_link_libraries(smalti_tune PUBLIC smalti_bench)
smalti_add_warnings(smalti_tune)

# This code waits for the compiler and the GPU, so it is built for a short build.
set(CMAKE_CXX_FLAGS_RELEASE -O0)
