// What the loops include comes first, so that none of it is compiled for AVX2.
#include <array>
#include <utility>

#include "kernels.hpp"

#if defined(__GNUC__) && defined(__x86_64__)

#ifdef __clang__
#pragma clang attribute push([[gnu::target("avx2")]], apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include "kernel_loops.hpp"
#include "vector_lanes.hpp"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

const laige::sort::Kernels* laige::sort::vector_kernels() {
    static constexpr Kernels kernels = KernelLoops<VectorLanes<32>>::kernels("AVX2");
    __builtin_cpu_init();  // A game may make its sorter in a static constructor.
    return __builtin_cpu_supports("avx2") ? &kernels : nullptr;
}

#elif defined(__GNUC__) && (defined(__AARCH64EL__) || defined(__wasm_simd128__))

#include "kernel_loops.hpp"
#include "vector_lanes.hpp"

const laige::sort::Kernels* laige::sort::vector_kernels() {
#ifdef __wasm_simd128__
    constexpr std::string_view name = "WebAssembly SIMD";
#else
    constexpr std::string_view name = "NEON";
#endif
    static constexpr Kernels kernels = KernelLoops<VectorLanes<16>>::kernels(name);
    return &kernels;
}

#else

const laige::sort::Kernels* laige::sort::vector_kernels() {
    return nullptr;
}

#endif
