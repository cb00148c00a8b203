#pragma once

#include <algorithm>
#include <cstdint>

#include "laige/kinds.hpp"

namespace laige {

/// That of a quad's batch. Premultiplied colour lets `additive` share the state of `alpha`.
constexpr Blend batch_blend(Blend blend) {
    return blend == Blend::additive ? Blend::alpha : blend;
}

/// What some quad of a group has. Later steps skip their work for what none has.
struct Traits {
    /// It is not a top or a wall whose every pixel is opaque.
    static constexpr std::uint16_t blends = 1;
    static constexpr std::uint16_t sharp = 2;
    /// It is a tile that may overlap one of another chunk which has a later key and is drawn first.
    static constexpr std::uint16_t overhangs = 4;
    static constexpr std::uint16_t material = 8;
    static constexpr std::uint16_t sunk = 16;  ///< Below height 0.
    /// Its blend needs a batch of its own.
    static constexpr std::uint16_t own_blend = 32;
    /// Its tint is not opaque. That only matters if it is solid.
    static constexpr std::uint16_t faded = 64;
    static constexpr std::uint16_t height_map = 128;
    static constexpr std::uint16_t silhouette = 256;

    std::uint16_t flags = 0;
    std::uint16_t first_texture = UINT16_MAX;
    std::uint16_t last_texture = 0;

    bool has(std::uint16_t any) const { return (flags & any) != 0; }
    bool has_one_texture() const { return first_texture >= last_texture; }

    void include(Traits other) {
        flags |= other.flags;
        first_texture = std::min(first_texture, other.first_texture);
        last_texture = std::max(last_texture, other.last_texture);
    }
    void include_blend(Blend blend) {
        if (batch_blend(blend) != Blend::alpha) flags |= own_blend;
    }
    void include_texture(std::uint16_t texture) { include({0, texture, texture}); }
};

}  // namespace laige
