#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "laige/compiler.hpp"
#include "laige/sprite.hpp"

namespace laige {

/// Sprites on their way into a frame, field by field, so that the library can work on several at once. A game has no
/// need to name it. `push` compiles into the game's loop, and only copies.
struct SpriteQueue {
    static constexpr std::size_t capacity = 64;

    static constexpr std::uint32_t flip_x = 1;
    static constexpr std::uint32_t flip_y = 2;
    static constexpr std::uint32_t unpickable = 4;
    static constexpr std::uint32_t faces_ground = 8;
    static constexpr std::uint32_t has_part = 16;
    static constexpr std::uint32_t has_key = 32;
    static constexpr std::uint32_t has_silhouette = 64;
    static constexpr std::uint32_t hidden_in_fog = 128;
    /// The blend's two bits are where an `Instance` has them.
    static constexpr int blend_shift = 27;
    static constexpr std::uint32_t blend_bits = 3U << blend_shift;

    template <class T>
    using Field = std::array<T, capacity>;

    bool is_full() const { return size == capacity; }

    SpriteQueue() { clear(); }

    /// Also gives the fields their defaults again.
    void clear();

    /// It must not be full.
    LAIGE_ALWAYS_INLINE void push(const Sprite& from) {
        const std::size_t next = size;
        sprite[next] = index_of(from.sprite);
        x[next] = from.at.x;
        y[next] = from.at.y;
        z[next] = from.at.z;
        set(motion_x[next], from.motion.x, 0.0F);
        set(motion_y[next], from.motion.y, 0.0F);
        set(motion_z[next], from.motion.z, 0.0F);
        set(layer[next], from.layer, 0);
        set(frame[next], from.frame, no_index);
        set(clip[next], index_of(from.clip), no_index);
        started[next] = from.started;
        direction_x[next] = from.direction.x;
        direction_y[next] = from.direction.y;
        set(scale_x[next], from.scale.x, 1.0F);
        set(scale_y[next], from.scale.y, 1.0F);
        set(rotation[next], from.rotation, 0.0F);
        set(tint[next], std::bit_cast<std::uint32_t>(Colour{from.tint.r, from.tint.g, from.tint.b, from.tint.a}), ~0U);
        set(material[next], index_of(from.material), no_index);
        set(id[next], from.id, std::uint64_t{0});
        flags[next] = (from.flip_x ? flip_x : 0) | (from.flip_y ? flip_y : 0) | index_of(from.blend) << blend_shift |
                      (from.facing == Facing::ground ? faces_ground : 0) | (from.part ? has_part : 0) |
                      (from.key ? has_key : 0) | (from.pickable ? 0 : unpickable) |
                      (from.silhouette.a != 0 ? has_silhouette : 0) | (from.hidden_in_fog ? hidden_in_fog : 0);
        if (from.part) part[next] = {from.part->x, from.part->y, from.part->width, from.part->height};
        if (from.key) key[next] = *from.key;
        if (from.silhouette.a != 0)
            silhouette[next] = {from.silhouette.r, from.silhouette.g, from.silhouette.b, from.silhouette.a};
        size = next + 1;
    }

    alignas(64) Field<float> x{}, y{}, z{}, motion_x{}, motion_y{}, motion_z{};
    Field<float> direction_x{}, direction_y{}, scale_x{}, scale_y{}, rotation{};
    Field<std::uint32_t> sprite{}, frame{}, clip{}, material{}, tint{}, flags{}, key{};
    Field<std::int32_t> layer{};
    Field<std::int64_t> started{};
    Field<std::uint64_t> id{};
    Field<PixelRect> part{};
    Field<Colour> silhouette{};
    std::size_t size = 0;

private:
    /// What the compiler can see is left at its default costs no store.
    template <class T>
    LAIGE_ALWAYS_INLINE static void set(T& field, T value, T cleared) {
        if (!(LAIGE_IS_CONSTANT(value) && value == cleared)) field = value;
    }
};

}  // namespace laige
