#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <vector>

#include "laige/colour.hpp"

// Values as packed little-endian bytes, whatever the processor's own layout.
namespace laige::wire {

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
using Bits = std::tuple_element_t<std::bit_width(sizeof(T)) - 1,
                                  std::tuple<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>>;

/// Calls `visit` on each number inside `value`, in file order.
template <class T>
void for_each_scalar(T& value, const auto& visit) {
    using Plain = std::remove_const_t<T>;
    const auto each = [&](auto&... parts) { (for_each_scalar(parts, visit), ...); };
    if constexpr (Scalar<Plain>) {
        visit(value);
    } else if constexpr (std::is_same_v<Plain, Colour>) {
        each(value.r, value.g, value.b, value.a);
    } else if constexpr (requires { Plain::length(); }) {
        for (int i = 0; i < Plain::length(); ++i) visit(value[i]);
    } else if constexpr (requires { value.begin(); }) {
        for (auto& element : value) for_each_scalar(element, visit);
    } else {
        std::apply(each, Plain::fields(value));
    }
}

template <class T>
std::size_t size_of() {
    std::size_t size = 0;
    const T value{};
    for_each_scalar(value, [&](auto scalar) { size += sizeof scalar; });
    return size;
}

/// Advances `at`, which must have `size_of<T>()` bytes after it.
template <class T>
void store(std::byte*& at, const T& value) {
    for_each_scalar(value, [&]<class S>(const S& scalar) {
        const auto bits = std::bit_cast<Bits<S>>(scalar);
        for (std::size_t i = 0; i < sizeof bits; ++i) *at++ = static_cast<std::byte>(bits >> (8 * i));
    });
}

template <class T>
void append(std::vector<std::byte>& bytes, const T& value) {
    bytes.resize(bytes.size() + size_of<T>());
    std::byte* at = bytes.data() + bytes.size() - size_of<T>();
    store(at, value);
}

/// Advances `at`, which must have `size_of<T>()` bytes after it.
template <class T>
void load(const std::byte*& at, T& value) {
    for_each_scalar(value, [&]<class S>(S& scalar) {
        std::array<std::byte, sizeof scalar> bytes{};
        std::memcpy(bytes.data(), at, sizeof bytes);
        at += sizeof bytes;
        if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
        if constexpr (std::is_same_v<S, bool>) {
            scalar = bytes[0] != std::byte{0};
        } else {
            scalar = std::bit_cast<S>(bytes);
        }
    });
}

}  // namespace laige::wire
