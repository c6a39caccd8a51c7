# What Smalti's own compiled targets share. None of it reaches a user's target.

function(smalti_add_warnings target)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-Wall;-Wextra>"
                                           "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
  if(SMALTI_WERROR)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Werror>
                                             $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>)
  endif()
endfunction()

# Gives a target the library, with the simulator if that is built.
function(smalti_use_library target)
  target_link_libraries(${target} PRIVATE smalti::smalti $<TARGET_NAME_IF_EXISTS:smalti::sim>)
  smalti_add_warnings(${target})
endfunction()

# Compiles .cpp files that hold kernels as CUDA, if there is a toolkit.
function(smalti_kernel_sources)
  if(SMALTI_CUDA AND ARGN)
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE CUDA)
  endif()
endfunction()
