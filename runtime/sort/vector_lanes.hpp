#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace laige::sort {

/// The `Lanes` of `KernelLoops` in the vector types of GCC and Clang, which choose the instructions.
template <std::size_t Bytes>
class VectorLanes {
    template <class T>
    struct Of {
        using Type [[gnu::vector_size(Bytes)]] = T;
        using InArray [[gnu::vector_size(Bytes), gnu::aligned(sizeof(T)), gnu::may_alias]] = T;
    };

    template <class V>
    static constexpr std::size_t count = Bytes / sizeof(V{}[0]);

    /// AVX2 moves lanes cheaply only within each half of a vector.
    static constexpr std::size_t block_bytes = 16;
    static_assert(Bytes == block_bytes || Bytes == 2 * block_bytes);

    /// Lane `i` of the result is lane `Source(i)` of `first` followed by `second`.
    template <auto Source, class V, std::size_t... Lane>
    static V shuffle(V first, V second, std::index_sequence<Lane...> /*lanes*/) {
        return __builtin_shufflevector(first, second, Source(Lane)...);
    }

    template <auto Source, class V>
    static V shuffle(V first, V second = V()) {
        return shuffle<Source>(first, second, std::make_index_sequence<count<V>>());
    }

    static constexpr std::size_t even(std::size_t lane) { return 2 * lane; }

    template <std::size_t Distance>
    static constexpr std::size_t opposite(std::size_t lane) {
        return lane ^ Distance;
    }

    template <std::size_t Block>
    static constexpr std::size_t end_of_block(std::size_t lane) {
        return lane | (Block - 1);
    }

    /// Shifts each block up, and fills it from the end of the second vector's.
    template <std::size_t Distance, std::size_t Block, std::size_t Count>
    static constexpr std::size_t earlier(std::size_t lane) {
        return lane % Block >= Distance ? lane - Distance : Count + Block + lane - Distance;
    }

public:
    template <class T>
    using Vector = typename Of<T>::Type;

    template <class T>
    static Vector<T> load(const T* from) {
        return *reinterpret_cast<const typename Of<T>::InArray*>(from);
    }

    template <class T>
    static void store(T* to, Vector<T> lanes) {
        *reinterpret_cast<typename Of<T>::InArray*>(to) = lanes;
    }

    static Vector<std::int32_t> exceeds(Vector<std::int32_t> a, Vector<std::int32_t> b) { return a > b; }

    static void store_narrowed(std::uint16_t* to, Vector<std::uint32_t> low, Vector<std::uint32_t> high) {
        using Halves = Vector<std::uint16_t>;
        store(to, shuffle<even>(Halves(low), Halves(high)));
    }

    template <class V, std::size_t Distance = 1>
    static V running_sums(V lanes) {
        constexpr std::size_t block = block_bytes / sizeof(V{}[0]);
        if constexpr (Distance < block) {
            return running_sums<V, 2 * Distance>(lanes + shuffle<earlier<Distance, block, count<V>>>(lanes));
        } else if constexpr (Bytes > block_bytes) {
            return lanes + shuffle<earlier<block, count<V>, count<V>>>(shuffle<end_of_block<block>>(lanes));
        } else {
            return lanes;
        }
    }

    template <class V>
    static V last(V lanes) {
        return shuffle<end_of_block<count<V>>>(lanes);
    }

    template <auto Combine, class V, std::size_t Distance = count<V> / 2>
    static auto fold(V lanes) {
        if constexpr (Distance == 0) {
            return lanes[0];
        } else {
            return fold<Combine, V, Distance / 2>(Combine(lanes, shuffle<opposite<Distance>>(lanes)));
        }
    }
};

}  // namespace laige::sort
