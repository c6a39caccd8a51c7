# SMALTI_TARGET_SM and SMALTI_TUNING_TABLE, for every C++ and CUDA file of a target that links smalti::smalti.
#
# The architecture is that target's property SMALTI_TARGET_SM, or else the variable, or else the oldest of the target's
# CUDA_ARCHITECTURES. An install records neither variable: its package file calls this function afresh.

function(smalti_define_target_sm library)
  set(oldest "")
  foreach(sm 121 120 110 103 101 100 90 89 88 87 86 80 75 72 70)
    set(named "$<BOOL:$<FILTER:$<TARGET_PROPERTY:CUDA_ARCHITECTURES>,INCLUDE,^${sm}([^0-9]|$)>>")
    set(oldest "$<IF:${named},${sm},${oldest}>")
  endforeach()
  if(SMALTI_TARGET_SM)
    if(NOT SMALTI_TARGET_SM MATCHES "^[0-9]+$")
      message(FATAL_ERROR "SMALTI_TARGET_SM is ${SMALTI_TARGET_SM}. Give one number, such as 90 for sm_90 or sm_90a.")
    endif()
    set(oldest ${SMALTI_TARGET_SM})
  endif()
  set(table "")
  if(SMALTI_TUNING_TABLE)
    get_filename_component(table "${SMALTI_TUNING_TABLE}" ABSOLUTE BASE_DIR ${CMAKE_SOURCE_DIR})
    if(NOT EXISTS "${table}")
      message(FATAL_ERROR "SMALTI_TUNING_TABLE names ${table}, which does not exist. `smalti tune` writes one.")
    endif()
  endif()

  set(sm "$<IF:$<BOOL:$<TARGET_PROPERTY:SMALTI_TARGET_SM>>,$<TARGET_PROPERTY:SMALTI_TARGET_SM>,${oldest}>")
  set(definitions "$<$<BOOL:${sm}>:SMALTI_TARGET_SM=${sm}>")
  if(table)
    list(APPEND definitions "SMALTI_TUNING_TABLE=\"${table}\"")
  endif()
  foreach(definition IN LISTS definitions)
    set_property(TARGET ${library} APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS "$<BUILD_INTERFACE:${definition}>")
  endforeach()
endfunction()
