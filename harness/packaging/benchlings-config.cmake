# find_package(benchlings) gives two targets:
#
#   benchlings::benchlings  the harness, for a benchmark program
#   benchlings::layout      only the flags that control layout, for the libraries that it times

if(TARGET benchlings::benchlings)
  return()
endif()

add_library(benchlings::layout INTERFACE IMPORTED)
set_property(TARGET benchlings::layout PROPERTY INTERFACE_COMPILE_OPTIONS
  "$<$<COMPILE_LANGUAGE:C,CXX>:-falign-functions=64;-falign-loops=64>")

# Intel's Skylake and its descendants run a jump slowly if it touches a 32-byte boundary.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  foreach(_benchlings_language C CXX)
    set_property(TARGET benchlings::layout APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
      "$<$<COMPILE_LANG_AND_ID:${_benchlings_language},GNU>:-Wa,-mbranches-within-32B-boundaries>"
      "$<$<COMPILE_LANG_AND_ID:${_benchlings_language},Clang>:-mbranches-within-32B-boundaries>")
  endforeach()
endif()

get_filename_component(_benchlings_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
add_library(benchlings::benchlings STATIC IMPORTED)
set_target_properties(benchlings::benchlings PROPERTIES
  IMPORTED_LOCATION "${_benchlings_prefix}/lib/libbenchlings.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_benchlings_prefix}/include/benchlings"
  INTERFACE_LINK_LIBRARIES "benchlings::layout;cjson;m")
unset(_benchlings_prefix)
