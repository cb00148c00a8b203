#include "frame/sprite_kernel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <utility>

#include <glm/common.hpp>

#include "frame/transpose.hpp"
#include "internal/turns.hpp"
#include "laige/compiler.hpp"
#include "world/branchless.hpp"

#ifdef __clang__
// Sanitizers keep loops from being vectorised, which is no fault.
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

namespace laige {
namespace {

template <class T>
using Field = SpriteQueue::Field<T>;
using Cel = SpriteArt::Cel;

/// The loops run over a multiple of this many sprites, so that they need no tails.
constexpr std::size_t lanes = 8;

/// A box's edges are stored from 0 to twice this, with the viewport's corner in the middle.
constexpr float box_middle = 16383;
/// Pixels of room for rounding.
constexpr float box_spare = 2;

/// An invalid sprite, or a place after the last, gets a radius that is NaN, which is never in view.
constexpr auto invalid_extra = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::quiet_NaN());

LAIGE_ALWAYS_INLINE inline float nearest_whole(float value) {
    constexpr float without_fraction = 3 << 22;
    return (value + without_fraction) - without_fraction;
}

LAIGE_ALWAYS_INLINE inline std::uint32_t packed_edges(float first, float second, float reach) {
    const auto edge = [reach](float at) { return static_cast<std::int32_t>(clamped(at, -reach, reach) + reach); };
    return static_cast<std::uint32_t>(edge(first) | edge(second) << 16);
}

/// Fills four words at an offset in each of four instances, from four values of each field.
LAIGE_ALWAYS_INLINE inline void write_halves(Instance* instances, std::size_t offset,
                                             const std::array<const void*, 4>& fields) {
    const auto half = [&](int index) { return reinterpret_cast<std::byte*>(instances + index) + offset; };
    transpose(fields, {half(0), half(1), half(2), half(3)});
}

/// The stages that turn one queue into quads, and what they pass to each other.
struct Work {
    const SpriteQueue& in;
    const SpriteView view;
    SpriteOutcome& outcome;
    const std::size_t padded = (in.size + lanes - 1) / lanes * lanes;

    // Each stage writes these before the next reads them.
    struct Scratch {
        alignas(64) Field<std::uint32_t> bearings;
        Field<std::uint32_t> cel_bits, cel_extras;
        Field<float> margins, x, y, z;
        Field<std::uint32_t> bits, scale_x, scale_y, low_edges, high_edges;
        Field<std::int32_t> rows, surfaces;
    };
    Scratch& scratch;

    LAIGE_ALWAYS_INLINE void find_cels(const SceneState& world) {
        std::uint32_t materials = no_index;
        LAIGE_INDEPENDENT
        for (std::size_t i = 0; i < padded; ++i) {
            // A picture on the ground turns with the world already.
            const bool flat = (in.flags[i] & SpriteQueue::faces_ground) != 0;
            const float cosine = flat ? 1 : view.turned_x.x;
            const float sine = flat ? 0 : view.turned_x.y;
            scratch.bearings[i] = bearing_of(in.direction_x[i] * cosine - in.direction_y[i] * sine,
                                             in.direction_x[i] * sine + in.direction_y[i] * cosine);
            materials &= in.material[i];
            scratch.cel_bits[i] = 0;
            scratch.cel_extras[i] = invalid_extra;
            scratch.margins[i] = 0;
            scratch.surfaces[i] = 0;
        }
        const SpriteArt& art = world.art;
        const std::size_t size = in.size;
        // In one loop, each sprite would be a chain of look-ups too long to overlap the next.
        Field<const SpriteArt::Track*> tracks;
        for (std::size_t i = 0; i < size; ++i)
            tracks[i] = art.track_of(in.sprite[i], in.clip[i], in.frame[i], scratch.bearings[i]);
        std::uint32_t refused = 0;
        for (std::size_t i = 0; i < size; ++i) {
            if (tracks[i]) [[likely]] {
                const Cel cel = art.cel_at(*tracks[i], in.started[i], view.tick);
                scratch.cel_bits[i] = cel.bits;
                scratch.cel_extras[i] = cel.radius_and_texture;
            } else {
                ++refused;
            }
        }
        for (std::size_t i = 0; materials != no_index && i < in.size; ++i) {
            if (in.material[i] + 1 <= world.tables.materials.size()) {
                scratch.margins[i] = art.margin_of(in.material[i]);
            } else {
                refused += std::exchange(scratch.cel_extras[i], invalid_extra) != invalid_extra ? 1 : 0;
            }
        }
        outcome.invalid = refused;
    }

    LAIGE_ALWAYS_INLINE void turn_cels(const SpriteArt& art) {
        for (std::size_t i = 0; i < in.size; ++i) {
            if (scratch.cel_extras[i] == invalid_extra || (in.flags[i] & SpriteQueue::faces_ground) != 0) continue;
            const bool flipped = ((in.flags[i] & SpriteQueue::flip_x) != 0) != (in.scale_x[i] < 0);
            const Cel cel = art.at_turn({scratch.cel_bits[i]}, view.turn, flipped);
            scratch.cel_bits[i] = cel.bits;
            scratch.cel_extras[i] = cel.radius_and_texture;
        }
    }

    LAIGE_ALWAYS_INLINE void place() {
        LAIGE_INDEPENDENT
        for (std::size_t i = 0; i < padded; ++i) {
            const float back_x = in.motion_x[i] * view.rewind;
            const float back_y = in.motion_y[i] * view.rewind;
            const float x = scratch.x[i] = in.x[i] - view.anchor.x - view.anchor_rest.x - back_x;
            const float y = scratch.y[i] = in.y[i] - view.anchor.y - view.anchor_rest.y - back_y;
            const float z = scratch.z[i] = in.z[i] - in.motion_z[i] * view.rewind;
            const float right = x * view.axis_x.x + y * view.axis_y.x - view.corner.x;
            const float down = x * view.axis_x.y + y * view.axis_y.y - z * view.step - view.corner.y;

            const float scale_x = std::abs(in.scale_x[i]);
            const float scale_y = std::abs(in.scale_y[i]);
            const float stretch = (in.flags[i] & SpriteQueue::faces_ground) != 0 ? view.ground_stretch : view.zoom;
            const float radius = std::bit_cast<float>(scratch.cel_extras[i]) + scratch.margins[i];
            // The last term is NaN unless the transform is finite, and then nothing is drawn.
            const float reach = radius * stretch * (scale_x > scale_y ? scale_x : scale_y) + box_spare +
                                (scale_x + scale_y + in.rotation[i]) * 0;
            const auto holds = [](bool test) { return static_cast<std::uint32_t>(test); };
            outcome.in_view[i] = holds(right - reach < view.size.x) & holds(down - reach < view.size.y) &
                                 holds(-right - reach < 0) & holds(-down - reach < 0) & holds(scale_x * scale_y != 0);
            scratch.low_edges[i] = packed_edges(right - reach, down - reach, view.box_reach);
            scratch.high_edges[i] = packed_edges(-right - reach, -down - reach, view.box_reach);

            // The key is of the world's position, which no camera has rounded.
            const double world_x = clamped(in.x[i] - back_x + view.shift.x, -view.domain, view.domain);
            const double world_y = clamped(in.y[i] - back_y + view.shift.y, -view.domain, view.domain);
            scratch.rows[i] =
                round_halves(static_cast<std::int32_t>(world_x * view.row_halves.x + world_y * view.row_halves.y));
        }
    }

    /// Under `screen_row`, a key takes the height of the surface that the sprite stands on.
    LAIGE_ALWAYS_INLINE void find_surfaces(Terrain& terrain) {
        static_assert(SpriteQueue::capacity <= Terrain::most_surfaces);
        Field<glm::ivec2> cells;
        const auto cell = [domain = view.domain](float at) { return floor_of(clamped(at, -domain, domain)); };
        LAIGE_INDEPENDENT
        for (std::size_t i = 0; i < padded; ++i) {
            // A sprite out of view looks up a cell outside the world, so that no chunk is decoded for it.
            const auto hidden = static_cast<std::int32_t>(outcome.in_view[i] ^ 1) << 17;
            cells[i].x = cell(in.x[i] - in.motion_x[i] * view.rewind + view.shift.x) + hidden;
            cells[i].y = cell(in.y[i] - in.motion_y[i] * view.rewind + view.shift.y);
            // Something placed on a surface by arithmetic may sit a rounding error below it.
            scratch.surfaces[i] = cell(scratch.z[i] + 1.0F / 256);
        }
        terrain.lower_to_surfaces(std::span(cells).first(in.size), std::span(scratch.surfaces).first(in.size));
    }

    LAIGE_ALWAYS_INLINE void round_onto_pixels() {
        const glm::vec2 middle = view.corner + view.size / 2.0F;
        LAIGE_INDEPENDENT
        for (std::size_t i = 0; i < padded; ++i) {
            const float x = scratch.x[i];
            const float y = scratch.y[i];
            const float right = x * view.axis_x.x + y * view.axis_y.x - middle.x;
            const float down = x * view.axis_x.y + y * view.axis_y.y - scratch.z[i] * view.step - middle.y;
            const float to_right = nearest_whole(right - view.lag.x - rounding_bias) - right;
            const float to_down = nearest_whole(down - view.lag.y - rounding_bias) - down;
            const bool moves = std::abs(in.motion_x[i]) + std::abs(in.motion_y[i]) + std::abs(in.motion_z[i]) != 0;
            const float share = moves ? 1 : 0;
            scratch.x[i] = x + share * (view.right.x * to_right + view.down.x * to_down);
            scratch.y[i] = y + share * (view.right.y * to_right + view.down.y * to_down);
        }
    }

    LAIGE_ALWAYS_INLINE void write_keys(DepthKey* keys) const {
        LAIGE_INDEPENDENT
        for (std::size_t i = 0; i < padded; ++i) {
            const DepthKey usual = key_of_row(scratch.rows[i], scratch.surfaces[i], in.layer[i]);
            keys[i] = choose(mask_of((in.flags[i] & SpriteQueue::has_key) != 0), in.key[i], usual);
        }
    }

    LAIGE_ALWAYS_INLINE void write_states(SpriteState* states) {
        const DepthRule rule = view.by_rows ? DepthRule::screen_row : DepthRule::solid;
        const std::uint32_t of_flat = index_of(section_of(Shape::flat, rule));
        const std::uint32_t of_building = index_of(section_of(Shape::building, rule));
        const std::uint32_t of_card = index_of(section_of(Shape::card, rule));
        std::uint32_t count = 0;
        std::uint32_t overrides = 0;
        std::uint32_t flags = 0;
        std::uint32_t sections = 0;
        std::uint32_t traits = 0;
        std::int32_t first_texture = Cel::texture_mask;
        std::int32_t last_texture = 0;
        LAIGE_INDEPENDENT
        for (std::size_t i = 0; i < padded; ++i) {
            const std::uint32_t own = in.flags[i];
            const std::uint32_t cel = scratch.cel_bits[i];
            const std::uint32_t flat = mask_of((own & SpriteQueue::faces_ground) != 0);
            const std::uint32_t building =
                mask_of((cel >> Instance::shape_shift & Instance::shape_mask) == index_of(Shape::building));
            const std::uint32_t slot = in.material[i] + 1;
            states[i].bits = (slot & UINT16_MAX) | choose(flat, of_flat, choose(building, of_building, of_card))
                                                       << SpriteState::section_shift;

            const std::uint32_t seen = 0 - outcome.in_view[i];
            const std::uint32_t texture = scratch.cel_extras[i] & Cel::texture_mask;
            count -= seen;
            overrides -= mask_of((own & SpriteQueue::has_key) != 0) & mask_of(scratch.cel_extras[i] != invalid_extra);
            flags |= own & seen;
            sections |= choose(flat, 1U << of_flat, choose(building, 1U << of_building, 1U << of_card)) & seen;
            traits |= ((mask_of(slot != 0) & Traits::material) | (mask_of(scratch.z[i] < 0) & Traits::sunk) |
                       (building & mask_of(in.tint[i] >> 24 < opaque_alpha) & Traits::faded)) &
                      seen;
            first_texture = std::min(first_texture, static_cast<std::int32_t>((texture | ~seen) & Cel::texture_mask));
            last_texture = std::max(last_texture, static_cast<std::int32_t>(texture & seen));
        }
        outcome.in_view_count = count;
        outcome.key_overrides = overrides;
        outcome.flags = flags;
        outcome.sections = sections;
        outcome.traits = {static_cast<std::uint16_t>(traits), static_cast<std::uint16_t>(first_texture),
                          static_cast<std::uint16_t>(last_texture)};
    }

    LAIGE_ALWAYS_INLINE void write_for_picking(PackedBox* boxes, std::uint64_t* ids, std::uint32_t* ordinals,
                                               std::uint32_t ordinal) const {
        LAIGE_INDEPENDENT
        for (std::size_t i = 0; i < padded; ++i) {
            boxes[i] = scratch.low_edges[i] | PackedBox{scratch.high_edges[i]} << 32;
            ids[i] = in.id[i];
            ordinals[i] = ordinal++;
        }
    }

    LAIGE_ALWAYS_INLINE void write_instances(Instance* instances) const {
        static_assert(SpriteQueue::blend_bits == Instance::blend_mask << Instance::blend_shift);
        LAIGE_INDEPENDENT
        for (std::size_t i = 0; i < padded; ++i) {
            const std::uint32_t own = in.flags[i];
            const std::uint32_t cel = scratch.cel_bits[i];
            const std::uint32_t flat = mask_of((own & SpriteQueue::faces_ground) != 0);
            scratch.bits[i] =
                choose(flat, Instance::bits_of(cel & Instance::frame_mask, Shape::flat), cel & ~Cel::mirrored) |
                (own & SpriteQueue::blend_bits);
            scratch.scale_x[i] =
                std::bit_cast<std::uint32_t>(in.scale_x[i]) ^ (own & SpriteQueue::flip_x) << 31 ^ (cel & Cel::mirrored);
            scratch.scale_y[i] = std::bit_cast<std::uint32_t>(in.scale_y[i]) ^ (own & SpriteQueue::flip_y) << 30;
        }
        for (std::size_t i = 0; i < padded; i += 4) {
            write_halves(&instances[i], 0, {&scratch.x[i], &scratch.y[i], &scratch.z[i], &in.rotation[i]});
            write_halves(&instances[i], offsetof(Instance, scale_x),
                         {&scratch.scale_x[i], &scratch.scale_y[i], &in.tint[i], &scratch.bits[i]});
        }
    }
};

LAIGE_ALWAYS_INLINE inline void clear_queue(SpriteQueue& queue, std::size_t count) {
    LAIGE_INDEPENDENT
    for (std::size_t i = 0; i < count; ++i) {
        queue.motion_x[i] = queue.motion_y[i] = queue.motion_z[i] = queue.rotation[i] = 0;
        queue.scale_x[i] = queue.scale_y[i] = 1;
        queue.frame[i] = queue.clip[i] = queue.material[i] = queue.tint[i] = no_index;
        queue.layer[i] = 0;
    }
    // Beside 64-bit stores, Clang would half fill the vectors of the others.
    for (std::size_t i = 0; i < count; ++i) queue.id[i] = 0;
    queue.size = 0;
}

LAIGE_ALWAYS_INLINE inline void run_stages(SpriteQueue& queue, const SpriteView& view, SceneState& world,
                                           const SpriteColumns& columns, SpriteOutcome& outcome) {
    Work::Scratch scratch;
    Work work{.in = queue, .view = view, .outcome = outcome, .scratch = scratch};
    // The instances' memory is cold, so it is fetched while the earlier stages run.
    for (std::size_t i = 0; i < queue.size; i += 2) LAIGE_PREFETCH_TO_WRITE(columns.instances + i);
    work.find_cels(world);
    if (view.turn != 0 && world.art.has_turns()) work.turn_cels(world.art);
    work.place();
    if (view.by_rows) work.find_surfaces(world.terrain);
    if (view.rounds) work.round_onto_pixels();
    work.write_keys(columns.keys);
    work.write_states(columns.states);
    work.write_for_picking(columns.boxes, columns.ids, columns.ordinals, columns.first_ordinal);
    work.write_instances(columns.instances);
    clear_queue(queue, work.padded);
}

#if defined(__x86_64__) && defined(__GNUC__)
#define LAIGE_MAY_HAVE_AVX2
[[gnu::target("avx2,bmi2")]] void run_with_avx2(SpriteQueue& queue, const SpriteView& view, SceneState& world,
                                                const SpriteColumns& columns, SpriteOutcome& outcome) {
    run_stages(queue, view, world, columns, outcome);
}
#endif

}  // namespace

SpriteView::SpriteView(const SceneState& world, const Viewpoint& view, glm::dvec2 offset)
    : tick(view.tick),
      rewind(view.rewind()),
      shift(offset),
      anchor(glm::floor(glm::dvec2(view.anchor) - offset)),
      anchor_rest(glm::dvec2(view.anchor) - offset - glm::dvec2(anchor)),
      axis_x(view.projection.axis_x() * view.zoom()),
      axis_y(view.projection.axis_y() * view.zoom()),
      step(static_cast<float>(view.projection.step() * view.zoom())),
      zoom(static_cast<float>(view.zoom())),
      corner(view.box.min * view.zoom()),
      size((view.box.max - view.box.min) * view.zoom()),
      ground_stretch(world.art.ground_stretch() * zoom),
      row_halves(view.projection.nearer() * 32),
      turn(view.projection.turn()),
      turned_x(turned(glm::vec2(1, 0), turn)),
      domain(max_coordinate),
      box_reach(box_middle),
      by_rows(world.scene.depth == DepthRule::screen_row) {
    if (!view.camera || !view.camera->unrounded_center) return;
    rounds = true;
    lag = view.projection.to_pixels({*view.camera->unrounded_center - view.camera->center, 0}) * view.zoom();
    right = view.projection.to_ground({1 / view.zoom(), 0});
    down = view.projection.to_ground({0, 1 / view.zoom()});
}

void SpriteQueue::clear() {
    clear_queue(*this, capacity);
}

PackedBox box_touching(const PixelBox& area) {
    const glm::vec2 low = area.min;
    const glm::vec2 high = area.max;
    return packed_edges(high.x, high.y, box_middle) | PackedBox{packed_edges(-low.x, -low.y, box_middle)} << 32;
}

PackedBox box_within(const PixelBox& area) {
    // Edges are rounded down, and those that reach the end of their range may lie beyond it.
    return box_touching({glm::min(area.max, double{box_middle}) - 1.0, area.min + 1.0});
}

void make_sprite_quads(SpriteQueue& queue, const SpriteView& view, SceneState& world, const SpriteColumns& columns,
                       SpriteOutcome& outcome) {
#ifdef LAIGE_MAY_HAVE_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        run_with_avx2(queue, view, world, columns, outcome);
        return;
    }
#endif
    run_stages(queue, view, world, columns, outcome);
}

}  // namespace laige
