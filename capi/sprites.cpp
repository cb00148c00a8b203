// Arrays of sprites. `Frame::add` leaves out the stores that the compiler can see are needless, and here it can see
// none, so the fields go into the frame's queue four sprites at a time.
#include <bit>

#include "frame/transpose.hpp"
#include "held.hpp"

namespace laige::capi {
namespace {

constexpr std::size_t lanes = 4;

template <class T>
using Field = SpriteQueue::Field<T>;

// The runs of four words that are transposed together.
constexpr std::size_t run = 4 * sizeof(std::uint32_t);
static_assert(offsetof(laige_sprite, sprite) == 0 && offsetof(laige_sprite, at) == 4);
static_assert(offsetof(laige_sprite, motion) == run && offsetof(laige_sprite, clip) == run + 12);
static_assert(offsetof(laige_sprite, direction) == 2 * run && offsetof(laige_sprite, scale) == 2 * run + 8);
static_assert(offsetof(laige_sprite, rotation) == 3 * run && offsetof(laige_sprite, layer) == 3 * run + 4 &&
              offsetof(laige_sprite, frame) == 3 * run + 8 && offsetof(laige_sprite, tint) == 3 * run + 12);
static_assert(offsetof(laige_sprite, material) == 4 * run && offsetof(laige_sprite, key) == 4 * run + 4);

/// The two words after those hold the fields of one byte.
constexpr std::size_t first_byte = 4 * run + 8;
static_assert(std::endian::native == std::endian::little);

/// Some sprites' fields of one byte.
struct Bytes {
    /// It is left where it is in its word.
    template <std::size_t Offset>
    std::uint32_t masked(std::size_t sprite) const {
        return words[(Offset - first_byte) / 4][sprite] & 0xFFU << Offset % 4 * 8;
    }

    template <std::size_t Offset>
    std::uint32_t value(std::size_t sprite) const {
        return masked<Offset>(sprite) >> Offset % 4 * 8;
    }

    /// `flag` if the field is not 0.
    template <std::size_t Offset>
    std::uint32_t flag_if(std::size_t sprite, std::uint32_t flag) const {
        return masked<Offset>(sprite) != 0 ? flag : 0;
    }

    std::array<Field<std::uint32_t>, 2> words;
};

/// A large array has left the nearer caches by the time that its game has written all of it.
LAIGE_ALWAYS_INLINE inline void prefetch_lanes(const laige_sprite* sprites) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t offset = 0; offset < lanes * sizeof(laige_sprite); offset += cache_line)
        LAIGE_PREFETCH(reinterpret_cast<const std::byte*>(sprites) + offset);
}

/// Fills the queue's next `count` places, a multiple of `lanes`. Gives whether every enum value is known.
bool fill(SpriteQueue& queue, std::span<const laige_sprite> sprites, std::size_t count) {
    const std::size_t first = queue.size;
    Bytes bytes;
    for (std::size_t done = 0; done < count; done += lanes) {
        const laige_sprite* from = &sprites[done];
        if (done + SpriteQueue::capacity + lanes <= sprites.size()) prefetch_lanes(from + SpriteQueue::capacity);
        const std::size_t to = first + done;
        const auto rows = [from](std::size_t offset) {
            const auto row = [&](int lane) { return reinterpret_cast<const std::byte*>(from + lane) + offset; };
            return std::array<const void*, lanes>{row(0), row(1), row(2), row(3)};
        };
        transpose(rows(0), {&queue.sprite[to], &queue.x[to], &queue.y[to], &queue.z[to]});
        transpose(rows(run), {&queue.motion_x[to], &queue.motion_y[to], &queue.motion_z[to], &queue.clip[to]});
        transpose(rows(2 * run),
                  {&queue.direction_x[to], &queue.direction_y[to], &queue.scale_x[to], &queue.scale_y[to]});
        transpose(rows(3 * run), {&queue.rotation[to], &queue.layer[to], &queue.frame[to], &queue.tint[to]});
        transpose(rows(4 * run), {&queue.material[to], &queue.key[to], &bytes.words[0][done], &bytes.words[1][done]});
    }

    std::uint32_t unknown = 0;
    std::uint32_t all_flags = 0;
    LAIGE_INDEPENDENT
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t to = first + index;
        queue.started[to] = sprites[index].started;
        queue.id[to] = sprites[index].id;
        --queue.sprite[to];
        --queue.clip[to];
        --queue.material[to];
        const std::uint32_t blend = bytes.value<offsetof(laige_sprite, blend)>(index);
        const std::uint32_t facing = bytes.value<offsetof(laige_sprite, facing)>(index);
        static_assert(enumerator_count<Blend> == 4 && enumerator_count<Facing> == 2);
        unknown |= blend / 4 | facing / 2;
        queue.flags[to] = blend << SpriteQueue::blend_shift | facing * SpriteQueue::faces_ground |
                          bytes.flag_if<offsetof(laige_sprite, flip_x)>(index, SpriteQueue::flip_x) |
                          bytes.flag_if<offsetof(laige_sprite, flip_y)>(index, SpriteQueue::flip_y) |
                          bytes.flag_if<offsetof(laige_sprite, has_part)>(index, SpriteQueue::has_part) |
                          bytes.flag_if<offsetof(laige_sprite, has_key)>(index, SpriteQueue::has_key) |
                          (bytes.flag_if<offsetof(laige_sprite, pickable)>(index, SpriteQueue::unpickable) ^
                           SpriteQueue::unpickable) |
                          (sprites[index].silhouette.a != 0 ? SpriteQueue::has_silhouette : 0);
        all_flags |= queue.flags[to];
    }
    // What few sprites have is copied only if one has it.
    for (std::size_t index = 0; (all_flags & SpriteQueue::has_part) != 0 && index < count; ++index)
        queue.part[first + index] = to_cpp(sprites[index].part);
    for (std::size_t index = 0; (all_flags & SpriteQueue::has_silhouette) != 0 && index < count; ++index)
        queue.silhouette[first + index] = to_cpp(sprites[index].silhouette);
    return unknown == 0;
}

}  // namespace

/// A friend of `Frame`.
struct SpriteArrays {
    static Result<> add(Frame& frame, std::span<const laige_sprite> sprites) {
        SpriteQueue& queue = frame.queue_;
        for (std::size_t done = 0; done < sprites.size();) {
            const std::size_t count =
                std::min(sprites.size() - done, SpriteQueue::capacity - queue.size) / lanes * lanes;
            if (count > 0 && fill(queue, sprites.subspan(done), count)) {
                queue.size += count;
                done += count;
                if (queue.is_full()) frame.flush();
            } else {
                const auto add_one = [&](const Sprite& sprite) { frame.add(sprite); };
                if (auto added = use_item("sprites", sprites.data(), done++, add_one); !added) return added;
            }
        }
        return {};
    }
};

}  // namespace laige::capi

using namespace laige;
using namespace laige::capi;

laige_sprite laige_sprite_default() {
    return default_of<laige_sprite>();
}

laige_status laige_frame_add_sprites(laige_world* world, const laige_sprite* sprites, size_t count) {
    return LAIGE_CHECK(world, array(sprites, count)).then([&] {
        return held(world).frame_to_change().and_then(
            [&](Frame* frame) { return SpriteArrays::add(*frame, {sprites, count}); });
    });
}
