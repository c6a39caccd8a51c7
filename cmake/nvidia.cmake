# smalti::nvidia and smalti_link_solvers. An install records no path to MathDx: its package file includes this afresh.

include(${CMAKE_CURRENT_LIST_DIR}/mathdx.cmake)

if(NOT TARGET smalti::nvidia)
  add_library(smalti::nvidia INTERFACE IMPORTED GLOBAL)
  target_link_libraries(smalti::nvidia INTERFACE smalti::smalti $<TARGET_NAME_IF_EXISTS:smalti_cublasdx>)
endif()

# The numbers of a target's architectures.
function(smalti_architectures_of result target)
  get_target_property(all ${target} CUDA_ARCHITECTURES)
  if(all STREQUAL "native")
    set(all ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
  endif()
  list(TRANSFORM all REPLACE "-(real|virtual)$" "")
  list(REMOVE_DUPLICATES all)
  if(NOT all MATCHES "^([0-9]+[af]?;?)+$")
    message(FATAL_ERROR "smalti_link_solvers: set the CUDA_ARCHITECTURES of ${target} to numbers, such as 90.")
  endif()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# Moves a target's CUDA files to an object library that compiles them alike. A command of the target's own could not
# wait for its objects.
function(smalti_move_kernels target kernels)
  get_target_property(sources ${target} SOURCES)
  set(moved "")
  foreach(source IN LISTS sources)
    get_source_file_property(language ${source} LANGUAGE)
    if(language STREQUAL "CUDA")
      list(APPEND moved ${source})
    endif()
  endforeach()
  if(NOT moved)
    message(FATAL_ERROR "smalti_link_solvers: ${target} has no CUDA file. Add its sources first.")
  endif()
  list(REMOVE_ITEM sources ${moved})
  add_library(${kernels} OBJECT ${moved})
  set_property(TARGET ${target} PROPERTY SOURCES ${sources} $<TARGET_OBJECTS:${kernels}>)

  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
    set_property(TARGET ${kernels} PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
  foreach(property LINK_LIBRARIES CUDA_STANDARD SMALTI_TARGET_SM)
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${kernels} PROPERTY ${property} ${value})
  endforeach()
  set_target_properties(${kernels} PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_SEPARABLE_COMPILATION OFF)
  set_target_properties(${target} PROPERTIES CUDA_SEPARABLE_COMPILATION OFF CUDA_RESOLVE_DEVICE_SYMBOLS OFF)
endfunction()

function(smalti_add_solver_generator)
  find_file(smalti_source generate.cpp NO_DEFAULT_PATH NO_CACHE REQUIRED
            PATHS ${CMAKE_CURRENT_FUNCTION_LIST_DIR} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../tools/solvers)
  add_executable(smalti_solvers EXCLUDE_FROM_ALL ${smalti_source})
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    set_source_files_properties(${smalti_source} PROPERTIES LANGUAGE CUDA)
  endif()
  target_link_libraries(smalti_solvers PRIVATE smalti::smalti smalti_libmathdx CUDA::nvrtc)
  target_link_options(smalti_solvers PRIVATE LINKER:--disable-new-dtags) # So that libmathdx finds NVRTC by our path
endfunction()

# Gives cuSOLVERDx to the CUDA files that an executable or a library has so far, by a device link with link-time
# optimisation. Without MathDx it only links smalti::nvidia, and a call that needs more says so when it is compiled.
function(smalti_link_solvers target)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES smalti::nvidia) # Either signature may be in use.
  if(NOT TARGET smalti_libmathdx AND NOT TARGET smalti_cusolverdx)
    return()
  endif()
  find_package(CUDAToolkit REQUIRED)
  set(kernels ${target}_kernels)
  set(objects $<TARGET_OBJECTS:${kernels}>)
  set(stem ${target}_solvers$<CONFIG>) # Commands run in the current binary folder.
  smalti_architectures_of(architectures ${target})
  smalti_move_kernels(${target} ${kernels})

  # The objects hold LTO-IR for the link, and readable PTX for the generator.
  set(link_flags "")
  target_compile_options(${kernels} PRIVATE -rdc=true --no-compress)
  foreach(sm IN LISTS architectures)
    set_property(TARGET ${kernels} APPEND PROPERTY COMPILE_OPTIONS -gencode=arch=compute_${sm},code=lto_${sm})
    list(APPEND link_flags -gencode=arch=compute_${sm},code=sm_${sm})
  endforeach()
  list(TRANSFORM architectures APPEND -virtual)
  set_property(TARGET ${kernels} PROPERTY CUDA_ARCHITECTURES ${architectures})

  if(TARGET smalti_libmathdx)
    if(NOT TARGET smalti_solvers)
      smalti_add_solver_generator()
    endif()
    target_compile_definitions(${kernels} PRIVATE SMALTI_GENERATED_SOLVERS)
    set(generate COMMAND smalti_solvers ${stem}.txt ${objects})
    set(generator smalti_solvers)
    list(APPEND link_flags --options-file ${stem}.txt)
  else()
    target_compile_definitions(${kernels} PRIVATE SMALTI_CUSOLVERDX)
    set(generate "")
    set(generator "")
    list(APPEND link_flags $<TARGET_PROPERTY:smalti_cusolverdx,SMALTI_DEVICE_LIBRARY>)
  endif()

  # nvcc's own -dlto looks for libnvvm only under nvvm/, where a toolkit made of wheels does not have it.
  find_path(smalti_nvvm lib64/libnvvm.so PATHS ${CUDAToolkit_BIN_DIR}/../nvvm ${CUDAToolkit_BIN_DIR}/..
            NO_DEFAULT_PATH NO_CACHE)
  if(smalti_nvvm)
    list(APPEND link_flags -Xnvlink=-dlto,-nvvmpath=${smalti_nvvm})
  else()
    list(APPEND link_flags -dlto)
  endif()
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND link_flags -ccbin=${CMAKE_CUDA_HOST_COMPILER})
  endif()
  add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${stem}.o ${generate}
                     COMMAND ${CMAKE_CUDA_COMPILER} -dlink -Xcompiler=-fPIC ${objects} ${link_flags} -o ${stem}.o
                     DEPENDS ${kernels} ${objects} ${generator}
                     COMMENT "Linking cuSOLVERDx into ${target}" COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${stem}.o)
endfunction()
