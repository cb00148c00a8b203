#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <span>
#include <vector>

#include <glm/ext/vector_int2_sized.hpp>
#include <glm/ext/vector_uint2_sized.hpp>

#include "laige/camera.hpp"
#include "laige/colour.hpp"
#include "laige/pack.hpp"

namespace laige {

/// How a frame is laid on the screen, and what height its pixels have. docs/architecture.md gives the geometry.
enum class Shape : std::uint8_t {
    card,        ///< A picture that faces the camera and stands on its pivot.
    flat,        ///< A picture laid on the ground.
    decal,       ///< A pre-drawn tile that lies wholly at its height.
    block,       ///< A pre-drawn ground tile, which falls away below its cell's front edges.
    building,    ///< A solid picture, with its frame's footprint or height map.
    top,         ///< A texture on the ground from the position, as many tiles long as the scale says.
    left_wall,   ///< A texture over `scale_x` tiles along x from the position, repeated down `scale_y` steps.
    right_wall,  ///< The same along y. At an odd turn, each of the two is on the other's side.
};

/// How a top or a wall leaves the level.
struct Tilt {
    /// Of a top, the steps that it rises along x and along y. Of a wall, those of its upper and its lower edge.
    glm::ivec2 rise{};
    int without = -1;           ///< The corner that half a top lacks: its x, plus twice its y.
    bool from_picture = false;  ///< Its frame is a pre-drawn tile, of which it shows the top.
    int sink = 0;               ///< The pixels by which that top is below the pivot, from -128 to 127.
    bool ragged = false;        ///< That top does not fill its diamond, so only its middle is used.

    /// A whole number, which is 0 for a default one.
    float packed() const {
        return static_cast<float>((rise.x & 31) | (rise.y & 31) << 5 | (without + 1) << 10 |
                                  (from_picture ? 1 << 13 : 0) | (ragged ? 1 << 14 : 0) | (sink & 255) << 15);
    }
    static Tilt unpacked(float number) {
        const auto bits = static_cast<int>(number);
        return {{((bits + 16) & 31) - 16, (((bits >> 5) + 16) & 31) - 16},
                (bits >> 10 & 7) - 1,
                (bits >> 13 & 1) != 0,
                static_cast<std::int8_t>(bits >> 15),
                (bits >> 14 & 1) != 0};
    }
};

/// One quad, as the GPU reads it.
struct Instance {
    static constexpr std::uint32_t frame_mask = 0xFFFFFF;
    static constexpr int shape_shift = 24;
    static constexpr std::uint32_t shape_mask = 7;
    static constexpr int blend_shift = 27;
    static constexpr std::uint32_t blend_mask = 3;
    /// Shrunk, its colour is averaged and its alpha is not, so that it still meets its neighbours.
    static constexpr std::uint32_t sharp_outline = 1U << 29;
    /// It stands for many distant cells, and is filled with its tint alone.
    static constexpr std::uint32_t untextured = 1U << 30;
    /// Its x and y count from the world's origin. Without this they count from the list's anchor.
    static constexpr std::uint32_t absolute = 1U << 31;

    float x = 0;
    float y = 0;
    float z = 0;
    /// A top or a wall has its `tilt` here. A block has a whole number, with a bit for each wall that shows, and above
    /// those a hint at which part of it need be drawn.
    float rotation = 0;
    float scale_x = 1;  ///< Negative to flip.
    float scale_y = 1;
    Colour tint;
    std::uint32_t bits = 0;  ///< The frame, the shape, the blend and the flags above.

    static constexpr std::uint32_t bits_of(std::uint32_t frame, Shape shape, Blend blend = Blend::alpha) {
        return frame | static_cast<std::uint32_t>(shape) << shape_shift | (index_of(blend) & blend_mask) << blend_shift;
    }
    /// Such a picture lies flat on the screen, and its x and y are pixels from the viewport's top-left corner.
    static constexpr std::uint32_t screen_bits_of(std::uint32_t frame, Blend blend) {
        return bits_of(frame, Shape::flat, blend) | absolute;
    }
    bool is_on_screen() const { return shape() == Shape::flat && has(absolute); }
    /// One of the pack's frames, or counting on from those, one of the list's `parts`.
    std::uint32_t frame() const { return bits & frame_mask; }
    Shape shape() const { return static_cast<Shape>(bits >> shape_shift & shape_mask); }
    Blend blend() const { return static_cast<Blend>(bits >> blend_shift & blend_mask); }
    Tilt tilt() const { return shape() >= Shape::top ? Tilt::unpacked(rotation) : Tilt(); }
    bool has(std::uint32_t flag) const { return (bits & flag) != 0; }
};
static_assert(sizeof(Instance) == 32);

/// How a card stands among solid things, or a flat picture lies on a slope.
struct Stance {
    static constexpr int stops_per_tile = 32;
    static constexpr float longest_run = 254.0F / stops_per_tile;
    static std::uint8_t stop_after(double tiles) { return static_cast<std::uint8_t>(tiles * stops_per_tile + 1); }

    /// For a card's left side and its right: 0 if it meets nothing, or else `stop_after` the tiles that it runs first.
    glm::u8vec2 stops{};
    glm::i8vec2 gradient{};  ///< Of the ground beneath, in steps a tile.
    /// A `draped` picture shows only over this cell, counted from that of its position, or over the half `without` a
    /// corner.
    glm::i8vec2 cell{};
    std::int8_t without = 0;
    bool draped = false;

    friend bool operator==(const Stance&, const Stance&) = default;
};

/// A rectangle of one of the pack's frames, with what an `Instance` has no room for. It is what an animated tile shows
/// now, the stretch of a repeating image that is in view, or the picture of one sprite.
struct alignas(32) FramePart {
    glm::vec2 start{};
    glm::vec2 size{};
    std::uint32_t frame = 0;
    Colour silhouette = transparent;
    Stance stance{};
};
static_assert(sizeof(FramePart) == 32);

/// A rectangle of texels as a renderer needs it. On a texture that one image fills, it may run on into repeats.
struct FrameView {
    glm::vec2 position{};
    glm::vec2 size{};
    glm::vec2 corner{};  ///< The rectangle's top-left, from the pivot.
    glm::vec3 footprint{};
    std::uint16_t texture = 0;
    std::uint16_t page = 0;
    Stance stance{};

    static FrameView of(const FrameRecord& frame);
    static FrameView of(const PackTables& tables, const FramePart& part);
};

enum class Pass : std::uint8_t {
    colour,         ///< Draws with no depth buffer.
    solid,          ///< Writes both the colour and the height of what is not below the written height.
    height,         ///< Writes the height of opaque pixels, and no colour.
    card_height,    ///< The same for pixels that are at least half opaque, before water.
    tested_colour,  ///< Blends what is not below the written height.
    veil,           ///< Writes the height of faded solids, or before `order` of all, to a second depth buffer.
    faded_height,   ///< The same to the first.
    silhouette,     ///< Blends the silhouettes of cards where those are below the written height.
    order,          ///< Writes the place in the drawing order of opaque pixels, of quads that have no silhouette.
    covered,        ///< Blends silhouettes where a later place is written. If `folded`, both skip hidden pixels.
};

/// Instances that lie one after another.
struct Slice {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float bias = 0;  ///< Steps added to their heights in the depth buffer, so that the later of two surfaces shows.
    Colour tint{};   ///< Multiplies theirs.
    /// Resident instances that start at the same place and have the same version are the same.
    std::uint64_t version = 0;
};

/// A run of the drawing order that shares all GPU state: one instanced draw.
struct Batch {
    Range slices{};
    std::uint32_t count = 0;  ///< Of its instances.
    MaterialId material = none<MaterialId>;
    std::uint16_t texture = 0;
    Pass pass = Pass::colour;
    Blend blend = Blend::alpha;  ///< `alpha` also for additive quads, which share its state.
    bool resident = false;       ///< Whether its slices are of the list's `resident` instances.
    bool opaque = false;         ///< Whether all are tops and walls that need no blending.
    bool folded = false;         ///< Whether it goes by heights, and some are not those of one plane.
    bool sharp = false;          ///< Whether any may have a sharp outline.
    bool clears_height = false;  ///< Whether it starts with an empty depth buffer.
    bool on_screen = false;      ///< Whether its quads are screen sprites and glyphs.
    bool height_maps = false;    ///< Whether it goes by heights, and any may have a height map.
    bool behind_veil = false;    ///< Whether it draws only what is below the second depth buffer's height.
};

/// The meshes of a world's chunks, which last from frame to frame, for a renderer to keep on the GPU.
struct ResidentInstances {
    /// A slice of them starts at a multiple of this.
    static constexpr std::uint32_t page_size = 32;

    std::span<const Instance> instances;  ///< Only those in the batches' slices may be read.
    std::weak_ptr<const void> world;      ///< Tells worlds apart, and expires with its own.
};

struct FrameStats {
    std::size_t dropped_sprites = 0;  ///< The oldest declarations past the budget.
    std::size_t invalid_sprites =
        0;  ///< With a sprite, font or material that the pack lacks, or another's clip or frame.
    std::size_t key_overrides = 0;
    std::size_t decoded_chunks = 0;
    std::size_t built_meshes = 0;
    std::size_t dropped_screen_sprites = 0;
    std::size_t lamps = 0;          ///< Those that light the view.
    std::size_t dropped_lamps = 0;  ///< The least important of those that would, past the budget.
};

/// One corner of an instance's quad.
struct QuadCorner {
    glm::vec2 screen{};  ///< Pixels from the viewport's top-left.
    glm::vec2 texel{};   ///< From the top-left of the frame's rectangle. Past its size, the rectangle repeats.
};

/// The instances of some slices in order and with the slices' tints, for a range-based `for`.
class SlicedInstances {
public:
    SlicedInstances(std::span<const Instance> instances, std::span<const Slice> slices)
        : instances_(instances), slices_(slices) {}

    SlicedInstances begin() const { return *this; }
    static std::default_sentinel_t end() { return {}; }
    bool operator==(std::default_sentinel_t /*end*/) const { return slices_.empty(); }
    Instance operator*() const {
        Instance instance = instances_[slices_.front().first + next_];
        instance.tint = instance.tint * slices_.front().tint;
        return instance;
    }
    SlicedInstances& operator++() {
        if (++next_ == slices_.front().count) *this = {instances_, slices_.subspan(1)};
        return *this;
    }

private:
    std::span<const Instance> instances_;
    std::span<const Slice> slices_;
    std::uint32_t next_ = 0;
};

struct LightList;

/// Everything needed to draw one frame, in order. The spans last until the world's next `begin_frame`.
struct DrawList {
    const PackTables* tables = nullptr;
    Projection projection;  ///< At the camera's turn.
    Camera camera;
    glm::ivec2 anchor{};  ///< A cell near the camera, from which floats are exact enough.
    Colour background;
    std::span<const Batch> batches;
    std::span<const Slice> slices;
    std::span<const Instance> instances;  ///< Those that are streamed: made for this frame alone, in drawing order.
    ResidentInstances resident;
    std::span<const FramePart> parts;
    std::span<const glm::vec4> parameters;  ///< The current value of each of the pack's material parameters.
    double seconds = 0;                     ///< Of simulation time.
    FrameStats stats;
    float relief = 0;  ///< How strongly slopes are shaded.
    PixelBox veil{};   ///< Round all that `Pass::veil` draws, in pixels from the viewport's top-left corner.
    const LightList* light = nullptr;  ///< For laige's own renderer. Null if nothing darkens the frame.
    bool lacks_light = false;          ///< Whether the scene has light that the world was not set up for.

    /// The viewport's top-left corner, in the projection's pixels from the anchor.
    glm::dvec2 view_origin() const;

    /// The same list, with the projection and the camera by which its screen batches are drawn.
    DrawList on_screen() const;

    std::span<const Slice> slices_of(const Batch& batch) const {
        return slices.subspan(batch.slices.first, batch.slices.count);
    }
    SlicedInstances instances_of(const Batch& batch) const {
        return {batch.resident ? resident.instances : instances, slices_of(batch)};
    }

    FrameView frame_of(const Instance& instance) const;

    /// In the world.
    glm::dvec3 position_of(const Instance& instance) const;

    /// A solid picture's footprint or boxes, from its position and along the world's axes. It allocates.
    std::vector<SolidBox> boxes_of(const Instance& instance) const;

    /// For a renderer that wants finished quads: the picture's top-left, top-right, bottom-left and bottom-right.
    std::array<QuadCorner, 4> corners_of(const Instance& instance) const;
};

}  // namespace laige
