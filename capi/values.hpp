#pragma once

#include "mirror.hpp"

// The mirrors that several topics use.
namespace laige::capi {

#define LAIGE_ID(C, Cpp)   \
    LAIGE_MIRROR(C, Cpp) { \
        visit.id(c, cpp);  \
    }

LAIGE_ID(laige_sprite_id, SpriteId)
LAIGE_ID(laige_clip_id, ClipId)
LAIGE_ID(laige_image_id, ImageId)
LAIGE_ID(laige_material_id, MaterialId)
LAIGE_ID(laige_font_id, FontId)
LAIGE_ID(laige_tile_id, TileId)
LAIGE_ID(laige_tilemap_id, TilemapId)
LAIGE_ID(laige_parallax_id, ParallaxId)
LAIGE_ID(laige_prefab_id, PrefabId)
LAIGE_ID(laige_object_id, ObjectId)
LAIGE_ID(laige_emitter_id, EmitterId)

LAIGE_MIRROR(laige_string, std::string_view) {
    visit.text("data", c.data, c.size, cpp);
}

LAIGE_MIRROR(laige_ivec2, glm::ivec2) {
    LAIGE_FIELD(x);
    LAIGE_FIELD(y);
}

LAIGE_MIRROR(laige_vec2, glm::vec2) {
    LAIGE_FIELD(x);
    LAIGE_FIELD(y);
}

LAIGE_MIRROR(laige_vec3, glm::vec3) {
    LAIGE_FIELD(x);
    LAIGE_FIELD(y);
    LAIGE_FIELD(z);
}

LAIGE_MIRROR(laige_vec4, glm::vec4) {
    LAIGE_FIELD(x);
    LAIGE_FIELD(y);
    LAIGE_FIELD(z);
    LAIGE_FIELD(w);
}

LAIGE_MIRROR(laige_dvec2, glm::dvec2) {
    LAIGE_FIELD(x);
    LAIGE_FIELD(y);
}

LAIGE_MIRROR(laige_dvec3, glm::dvec3) {
    LAIGE_FIELD(x);
    LAIGE_FIELD(y);
    LAIGE_FIELD(z);
}

#define LAIGE_RANGE(C, End)         \
    LAIGE_MIRROR(C, Between<End>) { \
        LAIGE_FIELD(low);           \
        LAIGE_FIELD(high);          \
    }

LAIGE_RANGE(laige_int_range, std::int32_t)
LAIGE_RANGE(laige_double_range, double)
LAIGE_RANGE(laige_ivec2_range, glm::ivec2)
LAIGE_RANGE(laige_vec2_range, glm::vec2)
LAIGE_RANGE(laige_dvec2_range, glm::dvec2)
LAIGE_RANGE(laige_dvec3_range, glm::dvec3)

LAIGE_MIRROR(laige_run, Range) {
    LAIGE_FIELD(first);
    LAIGE_FIELD(count);
}

LAIGE_MIRROR(laige_colour, Colour) {
    LAIGE_FIELD(r);
    LAIGE_FIELD(g);
    LAIGE_FIELD(b);
    LAIGE_FIELD(a);
}

LAIGE_MIRROR(laige_slope, Slope) {
    for (std::size_t corner = 0; corner < 4; ++corner) visit("rises", c.rises[corner], cpp.rises[corner]);
}

LAIGE_MIRROR(laige_cell_rect, CellRect) {
    LAIGE_FIELD(corner);
    LAIGE_FIELD(size);
}

LAIGE_MIRROR(laige_pixel_rect, PixelRect) {
    LAIGE_FIELD(x);
    LAIGE_FIELD(y);
    LAIGE_FIELD(width);
    LAIGE_FIELD(height);
}

LAIGE_MIRROR(laige_sprite, Sprite) {
    LAIGE_FIELD(sprite);
    LAIGE_FIELD(at);
    LAIGE_FIELD(motion);
    LAIGE_FIELD(clip);
    LAIGE_FIELD(started);
    LAIGE_FIELD(direction);
    LAIGE_FIELD(id);
    LAIGE_FIELD(scale);
    LAIGE_FIELD(rotation);
    LAIGE_FIELD(layer);
    LAIGE_FIELD(frame);
    LAIGE_FIELD(tint);
    LAIGE_FIELD(silhouette);
    LAIGE_FIELD(material);
    LAIGE_OPTIONAL(key);
    LAIGE_OPTIONAL(part);
    LAIGE_FIELD(blend);
    LAIGE_FIELD(facing);
    LAIGE_FIELD(flip_x);
    LAIGE_FIELD(flip_y);
    LAIGE_FIELD(pickable);
    LAIGE_FIELD(hidden_in_fog);
}

LAIGE_MIRROR(laige_cut, CameraCut) {
    LAIGE_FIELD(height);
    LAIGE_FIELD(opacity);
    LAIGE_OPTIONAL(area);
}

LAIGE_MIRROR(laige_camera, Camera) {
    LAIGE_FIELD(center);
    LAIGE_FIELD(zoom);
    LAIGE_FIELD(viewport);
    LAIGE_OPTIONAL(unrounded_center);
    LAIGE_OPTIONAL(parallax_center);
    LAIGE_FIELD(turn);
    LAIGE_OPTIONAL(cut);
}

/// It is only written. `Projection::create` reads it.
LAIGE_MIRROR(laige_projection, Projection) {
    visit("axis_x", c.axis_x, cpp.axis_x());
    visit("axis_y", c.axis_y, cpp.axis_y());
    visit("step", c.step, cpp.step());
}

}  // namespace laige::capi
