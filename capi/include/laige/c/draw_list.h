// The atlas and a built frame's quads, for a renderer other than laige's. docs/rendering.md explains them.
#ifndef LAIGE_C_DRAW_LIST_H
#define LAIGE_C_DRAW_LIST_H

#include "base.h"
#include "camera.h"
#include "frame.h"

typedef uint8_t laige_filter;
enum { LAIGE_FILTER_NEAREST = 0, LAIGE_FILTER_LINEAR = 1 };

/// An array texture whose layers are atlas pages.
typedef struct laige_texture {
    uint32_t page_count;
    uint16_t width, height;
    laige_filter filter;
    uint8_t padding;  ///< Extruded texels round each frame; 0 if one image fills the texture, which may then repeat.
} laige_texture;

LAIGE_API laige_status laige_pack_list_textures(laige_pack* pack, laige_texture* textures, size_t capacity,
                                                size_t* count);

/// Fills `rgba` with premultiplied texels, top row first. `size` must be 4 bytes for each of the page's.
LAIGE_API laige_status laige_pack_decode_page(laige_pack* pack, uint32_t texture, uint32_t page, uint8_t* rgba,
                                              size_t size);

/// A page as it is stored, for telling cheaply whether a new bake has changed it. It lasts as long as the pack.
LAIGE_API laige_status laige_pack_stored_page(laige_pack* pack, uint32_t texture, uint32_t page, const void** bytes,
                                              size_t* size);

/// A rectangle of texels. On a texture that one image fills, it may run on into repeats.
typedef struct laige_atlas_frame {
    laige_vec2 position;
    laige_vec2 size;
    laige_vec2 corner;  ///< The rectangle's top-left, from the pivot.
    laige_vec3 footprint;
    uint16_t texture, page;
} laige_atlas_frame;

LAIGE_API laige_status laige_pack_list_atlas_frames(laige_pack* pack, laige_atlas_frame* frames, size_t capacity,
                                                    size_t* count);

/// A height for each texel of an atlas frame: `lowest`, and `unit` for each level.
typedef struct laige_height_map {
    const uint16_t* levels;  ///< Row by row. They last as long as the pack.
    size_t level_count;      ///< 0 for a frame that has no height map.
    float lowest, unit;
} laige_height_map;

LAIGE_API laige_status laige_pack_height_map(laige_pack* pack, uint32_t frame, laige_height_map* map);

typedef struct laige_material {
    laige_string name;
    laige_string source;   ///< GLSL.
    laige_run parameters;  ///< Of the pack's parameters, and of a draw list's.
    uint8_t margin;        ///< Pixels round the art on which it may draw.
} laige_material;

typedef struct laige_parameter {
    laige_string name;
    laige_vec4 value;  ///< As the scene gives it.
    uint8_t size;      ///< 1 for a float, up to 4 for a vec4.
} laige_parameter;

/// An id's material is at its `number` less one.
LAIGE_API laige_status laige_pack_list_materials(laige_pack* pack, laige_material* materials, size_t capacity,
                                                 size_t* count);
LAIGE_API laige_status laige_pack_list_parameters(laige_pack* pack, laige_parameter* parameters, size_t capacity,
                                                  size_t* count);

/// How a frame is laid on the screen, and what height its pixels have. docs/architecture.md gives the geometry.
typedef uint8_t laige_shape;
enum {
    LAIGE_SHAPE_CARD = 0,
    LAIGE_SHAPE_FLAT = 1,
    LAIGE_SHAPE_DECAL = 2,
    LAIGE_SHAPE_BLOCK = 3,
    LAIGE_SHAPE_BUILDING = 4,
    LAIGE_SHAPE_TOP = 5,
    LAIGE_SHAPE_LEFT_WALL = 6,
    LAIGE_SHAPE_RIGHT_WALL = 7
};

typedef uint8_t laige_pass;
enum {
    LAIGE_PASS_COLOUR = 0,         ///< Draws with no depth buffer.
    LAIGE_PASS_SOLID = 1,          ///< Writes both the colour and the height of what is not below the written height.
    LAIGE_PASS_HEIGHT = 2,         ///< Writes the height of opaque pixels, and no colour.
    LAIGE_PASS_CARD_HEIGHT = 3,    ///< The same for pixels that are at least half opaque, before water.
    LAIGE_PASS_TESTED_COLOUR = 4,  ///< Blends what is not below the written height.
    LAIGE_PASS_VEIL = 5,           ///< Writes the height of faded solids to a second depth buffer.
    LAIGE_PASS_FADED_HEIGHT = 6,   ///< The same to the first.
    LAIGE_PASS_SILHOUETTE = 7,     ///< Blends the silhouettes of cards where those are below the written height.
    LAIGE_PASS_ORDER = 8,          ///< Writes the place in the drawing order of opaque pixels that have no silhouette.
    LAIGE_PASS_COVERED = 9         ///< Blends silhouettes where a later place is written.
};

/// A run of the drawing order that shares all GPU state: one instanced draw.
typedef struct laige_batch {
    laige_run slices;
    uint32_t count;  ///< Of its instances.
    laige_material_id material;
    uint16_t texture;
    laige_pass pass;
    laige_blend blend;         ///< Alpha also for additive quads, which share its state.
    laige_bool resident;       ///< Whether its slices are of the list's resident instances.
    laige_bool opaque;         ///< Whether all are tops and walls that need no blending.
    laige_bool folded;         ///< Whether it goes by heights, and some are not those of one plane.
    laige_bool sharp;          ///< Whether any may have a sharp outline.
    laige_bool clears_height;  ///< Whether it starts with an empty depth buffer.
    laige_bool on_screen;      ///< Whether its quads are screen sprites and glyphs.
    laige_bool height_maps;    ///< Whether it goes by heights, and any may have a height map.
    laige_bool behind_veil;    ///< Whether it draws only what is below the second depth buffer's height.
} laige_batch;

/// In drawing order.
LAIGE_API laige_status laige_frame_list_batches(laige_world* world, laige_batch* batches, size_t capacity,
                                                size_t* count);

typedef struct laige_quad_corner {
    laige_vec2 screen;  ///< Pixels from the viewport's top-left.
    laige_vec2 texel;   ///< From the top-left of the frame's rectangle. Past its size, the rectangle repeats.
} laige_quad_corner;

/// An instance, ready to draw.
typedef struct laige_quad {
    laige_dvec3 position;          ///< In the world, or in an `on_screen` batch, in pixels.
    laige_quad_corner corners[4];  ///< The picture's top-left, top-right, bottom-left and bottom-right.
    laige_atlas_frame frame;
    laige_colour tint;
    laige_shape shape;
    laige_blend blend;
    laige_bool untextured;  ///< It stands for many distant cells, and is filled with its tint alone.
} laige_quad;

/// Lists the quads of the batch at that place in the frame's list.
LAIGE_API laige_status laige_frame_list_quads(laige_world* world, size_t batch, laige_quad* quads, size_t capacity,
                                              size_t* count);

// The rest is for a renderer that places quads on the GPU, as laige's does.

/// Where an instance's `bits` have each thing, from the lowest bit.
enum {
    /// 24 bits: one of the pack's atlas frames, or counting on from those, one of the list's `parts`.
    LAIGE_INSTANCE_FRAME_SHIFT = 0,
    LAIGE_INSTANCE_SHAPE_SHIFT = 24,  ///< 3 bits.
    LAIGE_INSTANCE_BLEND_SHIFT = 27,  ///< 2 bits.
    /// Shrunk, its colour is averaged and its alpha is not, so that it still meets its neighbours.
    LAIGE_INSTANCE_SHARP_OUTLINE_SHIFT = 29,
    LAIGE_INSTANCE_UNTEXTURED_SHIFT = 30,
    LAIGE_INSTANCE_ABSOLUTE_SHIFT = 31  ///< Its x and y count from the world's origin, and not from the list's anchor.
};

/// One quad, as the GPU reads it.
typedef struct laige_instance {
    float x, y, z;
    /// For a top or a wall, a whole number instead. From its lowest bit: two signed rises of 5 bits, one more than the
    /// corner that it lacks in 3 bits, and whether it is cut from a pre-drawn tile. A block has 1 if its wall along x
    /// shows, plus 2 if that along y does. The higher bits of both are laige's own.
    float rotation;
    float scale_x, scale_y;  ///< Negative to flip.
    laige_colour tint;
    uint32_t bits;
} laige_instance;

/// Instances that lie one after another.
typedef struct laige_slice {
    uint32_t first, count;
    float bias;         ///< Steps added to their heights in the depth buffer, so that the later of two surfaces shows.
    laige_colour tint;  ///< Multiplies theirs.
    /// A world's resident instances that start at the same place and have the same version are the same.
    uint64_t version;
} laige_slice;

/// How a card stands among solid things, or a flat picture lies on a slope.
typedef struct laige_stance {
    /// For a card's left side and its right: 0, or one more than the 32nds of a tile that it runs before it meets one.
    uint8_t stops[2];
    int8_t gradient[2];  ///< Of the ground beneath, in steps a tile.
    int8_t cell[2];      ///< A draped picture shows only over this cell, counted from that of its position.
    int8_t without;      ///< The corner that its half of the cell lacks, or -1.
    laige_bool draped;
} laige_stance;

/// A rectangle of one of the pack's atlas frames, as for an animated tile or a sprite's `part`.
typedef struct laige_frame_part {
    laige_vec2 start, size;
    uint32_t frame;
    laige_colour silhouette;
    laige_stance stance;
} laige_frame_part;

/// Its arrays are the world's own, and last until it next begins, adds to or builds a frame.
typedef struct laige_draw_list {
    laige_projection projection;  ///< At the camera's turn, so an axis may slope up.
    laige_camera camera;
    laige_ivec2 anchor;       ///< A cell near the camera, from which floats are exact enough.
    laige_dvec2 view_origin;  ///< The viewport's top-left corner, in the projection's pixels from the anchor.
    double seconds;           ///< Of simulation time.
    const laige_slice* slices;
    size_t slice_count;
    const laige_instance* instances;  ///< Those made for this frame alone.
    size_t instance_count;
    /// Meshes, which last from frame to frame. Only those in the batches' slices may be read.
    const laige_instance* resident_instances;
    size_t resident_instance_count;
    const laige_frame_part* parts;
    size_t part_count;
    const laige_vec4* parameters;  ///< The current value of each of the pack's.
    size_t parameter_count;
    laige_colour background;
    float relief;            ///< How strongly slopes are shaded.
    laige_dvec2_range veil;  ///< Round all that the veil's passes draw, in pixels of the viewport.
} laige_draw_list;

LAIGE_API laige_status laige_frame_draw_list(laige_world* world, laige_draw_list* list);

/// The same list, with the projection, the camera and the anchor by which its `on_screen` batches are drawn.
LAIGE_API laige_status laige_frame_screen_draw_list(laige_world* world, laige_draw_list* list);

#endif
