#pragma once

// Hints to the compiler. None changes what the code does, so a compiler that lacks one gets nothing in its place.

#if defined(__GNUC__) || defined(__clang__)
#define LAIGE_GNU_EXTENSIONS
#endif

#ifdef LAIGE_GNU_EXTENSIONS
#define LAIGE_ALWAYS_INLINE [[gnu::always_inline]]
#define LAIGE_NOINLINE [[gnu::noinline]]
/// Rarely called, so it and the code that leads to it are compiled for size.
#define LAIGE_COLD [[gnu::cold]]
/// Whether the compiler knows the value, once it has inlined.
#define LAIGE_IS_CONSTANT(value) __builtin_constant_p(value)
#define LAIGE_PREFETCH(address) __builtin_prefetch(address)
#define LAIGE_PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)
#else
#define LAIGE_ALWAYS_INLINE [[msvc::forceinline]]
#define LAIGE_NOINLINE [[msvc::noinline]]
#define LAIGE_COLD
#define LAIGE_IS_CONSTANT(value) false
#define LAIGE_PREFETCH(address) static_cast<void>(address)
#define LAIGE_PREFETCH_TO_WRITE(address) static_cast<void>(address)
#endif

#ifdef _MSC_VER
#define LAIGE_NO_UNIQUE_ADDRESS [[msvc::no_unique_address]]
#else
#define LAIGE_NO_UNIQUE_ADDRESS [[no_unique_address]]
#endif

// No turn of the loop that follows reads what another writes.
#if defined(__clang__)
#define LAIGE_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#elif defined(__GNUC__)
#define LAIGE_INDEPENDENT _Pragma("GCC ivdep")
#else
#define LAIGE_INDEPENDENT __pragma(loop(ivdep))
#endif

// The loop that follows is worth unrolling that many times.
#ifdef __GNUC__
#define LAIGE_PRAGMA(words) _Pragma(#words)
#define LAIGE_UNROLL(times) LAIGE_PRAGMA(GCC unroll times)
#else
#define LAIGE_UNROLL(times)
#endif
