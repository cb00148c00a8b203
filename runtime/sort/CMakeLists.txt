target_sources(laige_core PRIVATE counting_sort.cpp kernels_avx2.cpp kernels_portable.cpp neighbour_sort.cpp radix_sort.cpp sorter.cpp)
# Its functions have the names of the portable ones.
set_source_files_properties(kernels_avx2.cpp TARGET_DIRECTORY laige_core PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
