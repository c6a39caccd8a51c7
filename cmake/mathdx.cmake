# Finds MathDx and libmathdx, under MATHDX_ROOT and LIBMATHDX_ROOT or else in Python's wheels. Each target exists only
# if its part was found:
#
#   smalti_cublasdx     the headers of cuBLASDx and their CUTLASS
#   smalti_cusolverdx   those headers, and the library that only the full package has
#   smalti_libmathdx    the library that generates routines

option(SMALTI_MATHDX "Look for MathDx and libmathdx" ON)

# The folders that a root may stand for: itself, a wheel's `nvidia`, or the top of an archive.
function(smalti_mathdx_folders result root)
  file(GLOB releases ${root}/nvidia/mathdx/[0-9]*)
  set(found ${root} ${releases})
  foreach(parent ${root} ${root}/nvidia ${root}/..)
    list(APPEND found ${parent}/mathdx ${parent}/cu13 ${parent}/cu12)
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(smalti_find_mathdx)
  set(folders "")
  foreach(name LIBMATHDX_ROOT MATHDX_ROOT)
    set(root "${${name}}")
    if(NOT root)
      set(root "$ENV{${name}}")
    endif()
    if(root)
      smalti_mathdx_folders(own "${root}")
      find_file(header_of_${name} NAMES cublasdx.hpp libmathdx.h PATHS ${own} PATH_SUFFIXES include
                NO_DEFAULT_PATH NO_CACHE)
      if(NOT header_of_${name})
        message(FATAL_ERROR "${name} is ${root}, which holds neither include/cublasdx.hpp nor include/libmathdx.h.")
      endif()
      list(APPEND folders ${own})
    endif()
  endforeach()

  find_program(smalti_python NAMES ${Python3_EXECUTABLE} ${Python_EXECUTABLE} python3 NO_CACHE)
  execute_process(COMMAND ${smalti_python} -c "import nvidia; print(*nvidia.__path__, sep=';', end='')"
                  OUTPUT_VARIABLE wheels ERROR_QUIET)
  foreach(root IN LISTS wheels)
    smalti_mathdx_folders(own "${root}")
    list(APPEND folders ${own})
  endforeach()

  # Nothing is cached, so that a new root or a new wheel takes effect.
  find_path(smalti_dx include/cublasdx.hpp PATHS ${folders} NO_DEFAULT_PATH NO_CACHE)
  if(smalti_dx)
    add_library(smalti_cublasdx INTERFACE IMPORTED GLOBAL)
    target_include_directories(smalti_cublasdx INTERFACE ${smalti_dx}/include ${smalti_dx}/external/cutlass/include)
    target_compile_options(smalti_cublasdx INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>)
    find_file(smalti_solvers NAMES libcusolverdx.fatbin libcusolverdx.a PATHS ${smalti_dx}/lib NO_DEFAULT_PATH NO_CACHE)
    if(smalti_solvers)
      add_library(smalti_cusolverdx INTERFACE IMPORTED GLOBAL)
      set_target_properties(smalti_cusolverdx PROPERTIES SMALTI_DEVICE_LIBRARY ${smalti_solvers})
    endif()
  endif()

  find_path(smalti_generator include/libmathdx.h PATHS ${folders} NO_DEFAULT_PATH NO_CACHE)
  find_library(smalti_library NAMES mathdx libmathdx.so.0 PATHS ${smalti_generator}/lib NO_DEFAULT_PATH NO_CACHE)
  if(smalti_generator AND smalti_library)
    add_library(smalti_libmathdx SHARED IMPORTED GLOBAL)
    set_target_properties(smalti_libmathdx PROPERTIES IMPORTED_LOCATION ${smalti_library})
    target_include_directories(smalti_libmathdx INTERFACE ${smalti_generator}/include)
  endif()
endfunction()

if(SMALTI_MATHDX AND NOT TARGET smalti_cublasdx AND NOT TARGET smalti_libmathdx)
  smalti_find_mathdx()
endif()
