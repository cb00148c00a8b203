target_sources(laige_core PRIVATE counting_sort.cpp kernels_avx2.cpp kernels_portable.cpp neighbour_sort.cpp radix_sort.cpp sorter.cpp)
