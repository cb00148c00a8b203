// Arrays of sprites. `Frame::add` leaves out the stores that the compiler can see are needless, and here it can see
// none, so the fields go into the frame's queue eight sprites at a time.
#include <bit>

#include "frame/transpose.hpp"
#include "held.hpp"

namespace laige::capi {
namespace {

constexpr std::size_t lanes = 8;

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

using Columns = std::array<void*, 4>;

/// Copies the run at `offset` of each of `lanes` sprites to four columns.
struct NarrowTransposer {
    LAIGE_ALWAYS_INLINE static void copy(const laige_sprite* from, std::size_t offset, const Columns& columns) {
        for (std::size_t half = 0; half < 2; ++half) {
            const auto row = [&](int lane) {
                return reinterpret_cast<const std::byte*>(from + 4 * half + lane) + offset;
            };
            const auto column = [&](int word) { return static_cast<std::byte*>(columns[word]) + half * run; };
            transpose({row(0), row(1), row(2), row(3)}, {column(0), column(1), column(2), column(3)});
        }
    }
};

/// A large array has left the nearer caches by the time that its game has written all of it.
LAIGE_ALWAYS_INLINE inline void prefetch_lanes(const laige_sprite* sprites) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t offset = 0; offset < lanes * sizeof(laige_sprite); offset += cache_line)
        LAIGE_PREFETCH(reinterpret_cast<const std::byte*>(sprites) + offset);
}

/// Fills the queue's next `count` places, a multiple of `lanes`. Gives whether every enum value is known.
template <class Transposer>
LAIGE_ALWAYS_INLINE inline bool fill_places(SpriteQueue& queue, std::span<const laige_sprite> sprites,
                                            std::size_t count) {
    const std::size_t first = queue.size;
    Bytes bytes;
    unsigned any_silhouette = 0;
    for (std::size_t done = 0; done < count; done += lanes) {
        const laige_sprite* from = &sprites[done];
        if (done + SpriteQueue::capacity + lanes <= sprites.size()) prefetch_lanes(from + SpriteQueue::capacity);
        const std::size_t to = first + done;
        Transposer::copy(from, 0, {&queue.sprite[to], &queue.x[to], &queue.y[to], &queue.z[to]});
        Transposer::copy(from, run, {&queue.motion_x[to], &queue.motion_y[to], &queue.motion_z[to], &queue.clip[to]});
        Transposer::copy(from, 2 * run,
                         {&queue.direction_x[to], &queue.direction_y[to], &queue.scale_x[to], &queue.scale_y[to]});
        Transposer::copy(from, 3 * run, {&queue.rotation[to], &queue.layer[to], &queue.frame[to], &queue.tint[to]});
        Transposer::copy(from, 4 * run,
                         {&queue.material[to], &queue.key[to], &bytes.words[0][done], &bytes.words[1][done]});
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            queue.started[to + lane] = from[lane].started;
            queue.id[to + lane] = from[lane].id;
            any_silhouette |= from[lane].silhouette.a;
        }
    }

    std::uint32_t unknown = 0;
    std::uint32_t all_flags = 0;
    LAIGE_INDEPENDENT
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t to = first + index;
        --queue.sprite[to];
        --queue.clip[to];
        --queue.material[to];
        const std::uint32_t blend = bytes.value<offsetof(laige_sprite, blend)>(index);
        const std::uint32_t facing = bytes.value<offsetof(laige_sprite, facing)>(index);
        static_assert(enumerator_count<Blend> == 4 && enumerator_count<Facing> == 2);
        unknown |= blend / 4 | facing / 2;
        queue.flags[to] =
            blend << SpriteQueue::blend_shift | facing * SpriteQueue::faces_ground |
            bytes.flag_if<offsetof(laige_sprite, flip_x)>(index, SpriteQueue::flip_x) |
            bytes.flag_if<offsetof(laige_sprite, flip_y)>(index, SpriteQueue::flip_y) |
            bytes.flag_if<offsetof(laige_sprite, has_part)>(index, SpriteQueue::has_part) |
            bytes.flag_if<offsetof(laige_sprite, has_key)>(index, SpriteQueue::has_key) |
            bytes.flag_if<offsetof(laige_sprite, hidden_in_fog)>(index, SpriteQueue::hidden_in_fog) |
            (bytes.flag_if<offsetof(laige_sprite, pickable)>(index, SpriteQueue::unpickable) ^ SpriteQueue::unpickable);
        all_flags |= queue.flags[to];
    }
    // What few sprites have is copied only if one has it.
    for (std::size_t index = 0; (all_flags & SpriteQueue::has_part) != 0 && index < count; ++index)
        queue.part[first + index] = to_cpp(sprites[index].part);
    for (std::size_t index = 0; any_silhouette != 0 && index < count; ++index) {
        queue.silhouette[first + index] = to_cpp(sprites[index].silhouette);
        if (sprites[index].silhouette.a != 0) queue.flags[first + index] |= SpriteQueue::has_silhouette;
    }
    return unknown == 0;
}

#if defined(__x86_64__) && defined(__GNUC__)
#define LAIGE_MAY_HAVE_AVX2

/// The same with both halves at once.
struct WideTransposer {
    using Half [[gnu::vector_size(16)]] = std::uint32_t;
    using Words [[gnu::vector_size(32)]] = std::uint32_t;

    LAIGE_ALWAYS_INLINE static void copy(const laige_sprite* from, std::size_t offset, const Columns& columns) {
        Words rows[4];  // NOLINT(modernize-avoid-c-arrays): a template would drop the attribute
        for (std::size_t lane = 0; lane < 4; ++lane) {
            Half low;
            Half high;
            std::memcpy(&low, reinterpret_cast<const std::byte*>(from + lane) + offset, run);
            std::memcpy(&high, reinterpret_cast<const std::byte*>(from + lane + 4) + offset, run);
            rows[lane] = __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7);
        }
        const Words first_low = __builtin_shufflevector(rows[0], rows[1], 0, 8, 1, 9, 4, 12, 5, 13);
        const Words first_high = __builtin_shufflevector(rows[0], rows[1], 2, 10, 3, 11, 6, 14, 7, 15);
        const Words last_low = __builtin_shufflevector(rows[2], rows[3], 0, 8, 1, 9, 4, 12, 5, 13);
        const Words last_high = __builtin_shufflevector(rows[2], rows[3], 2, 10, 3, 11, 6, 14, 7, 15);
        const auto store = [&](int word, const Words& words) { std::memcpy(columns[word], &words, sizeof words); };
        store(0, __builtin_shufflevector(first_low, last_low, 0, 1, 8, 9, 4, 5, 12, 13));
        store(1, __builtin_shufflevector(first_low, last_low, 2, 3, 10, 11, 6, 7, 14, 15));
        store(2, __builtin_shufflevector(first_high, last_high, 0, 1, 8, 9, 4, 5, 12, 13));
        store(3, __builtin_shufflevector(first_high, last_high, 2, 3, 10, 11, 6, 7, 14, 15));
    }
};

[[gnu::target("avx2")]] bool fill_with_avx2(SpriteQueue& queue, std::span<const laige_sprite> sprites,
                                            std::size_t count) {
    return fill_places<WideTransposer>(queue, sprites, count);
}
#endif

bool fill(SpriteQueue& queue, std::span<const laige_sprite> sprites, std::size_t count) {
#ifdef LAIGE_MAY_HAVE_AVX2
    if (__builtin_cpu_supports("avx2")) return fill_with_avx2(queue, sprites, count);
#endif
    return fill_places<NarrowTransposer>(queue, sprites, count);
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
