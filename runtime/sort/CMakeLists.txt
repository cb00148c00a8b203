target_sources(laige_core PRIVATE counting_sort.cpp kernels_portable.cpp kernels_vector.cpp neighbour_sort.cpp radix_sort.cpp sorter.cpp)
# It compiles a header for another instruction set.
set_source_files_properties(kernels_vector.cpp TARGET_DIRECTORY laige_core PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  # To save a few loads, GCC would keep more vectors than there are registers.
  set_property(SOURCE kernels_vector.cpp TARGET_DIRECTORY laige_core PROPERTY COMPILE_OPTIONS -fno-predictive-commoning)
elseif(EMSCRIPTEN)
  # Every browser that runs laige has the vector kernels.
  set_source_files_properties(kernels_portable.cpp TARGET_DIRECTORY laige_core PROPERTIES COMPILE_OPTIONS "${laige_Os}")
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND MINGW)
  # GCC does not align Windows' stack for AVX (its bug 54412).
  set_property(SOURCE kernels_vector.cpp TARGET_DIRECTORY laige_core PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()
