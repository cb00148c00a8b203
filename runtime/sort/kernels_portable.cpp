#include "kernel_loops.hpp"

namespace laige::sort {
namespace {

/// A plain number is a vector of one lane.
struct OneLane {
    template <class T>
    using Vector = T;

    template <class T>
    static T load(const T* from) {
        return *from;
    }

    template <class T>
    static void store(T* to, T lane) {
        *to = lane;
    }

    static std::int32_t exceeds(std::int32_t a, std::int32_t b) { return a > b ? -1 : 0; }

    static void store_narrowed(std::uint16_t* to, std::uint32_t low, std::uint32_t high) {
        to[0] = static_cast<std::uint16_t>(low);
        to[1] = static_cast<std::uint16_t>(high);
    }

    template <class T>
    static T running_sums(T lane) {
        return lane;
    }

    template <class T>
    static T last(T lane) {
        return lane;
    }

    template <auto Combine, class T>
    static T fold(T lane) {
        return lane;
    }
};

}  // namespace

const Kernels& portable_kernels() {
    static constexpr Kernels kernels = KernelLoops<OneLane>::kernels("portable");
    return kernels;
}

}  // namespace laige::sort
