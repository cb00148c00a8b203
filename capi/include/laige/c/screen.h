// Sprites and text over the world. Lengths are framebuffer pixels, whatever the camera's zoom.
#ifndef LAIGE_C_SCREEN_H
#define LAIGE_C_SCREEN_H

#include "base.h"
#include "frame.h"

/// Its other fields, and their defaults, are those of a `laige_sprite`.
typedef struct laige_screen_sprite {
    laige_sprite_id sprite;
    laige_vec2 at;      ///< Of its pivot, from the viewport's top-left corner or from its pin.
    laige_vec3 pin;     ///< With `has_pin`, a point of the world that it stays with.
    laige_vec3 motion;  ///< How far that point came in the last tick.
    laige_clip_id clip;
    int64_t started;
    laige_vec2 direction;
    laige_vec2 scale;
    float rotation;
    int32_t frame;
    laige_colour tint;
    laige_material_id material;
    laige_pixel_rect part;
    laige_blend blend;
    laige_bool flip_x;
    laige_bool flip_y;
    laige_bool has_pin;
    laige_bool has_part;
} laige_screen_sprite;

LAIGE_API laige_screen_sprite laige_screen_sprite_default(void);

/// Which point of each line is at a text's position.
typedef uint8_t laige_align;
enum { LAIGE_ALIGN_LEFT = 0, LAIGE_ALIGN_CENTER = 1, LAIGE_ALIGN_RIGHT = 2 };

/// Which height of the whole text is at its position. The baseline is the first line's.
typedef uint8_t laige_vertical_align;
enum {
    LAIGE_VERTICAL_ALIGN_TOP = 0,
    LAIGE_VERTICAL_ALIGN_MIDDLE = 1,
    LAIGE_VERTICAL_ALIGN_BASELINE = 2,
    LAIGE_VERTICAL_ALIGN_BOTTOM = 3
};

typedef struct laige_text {
    const char* text;  ///< A character that the font lacks, and one that is not valid, is a box. Default: "".
    int32_t size;      ///< In bytes, or if negative, up to a NUL. Default: -1.
    laige_font_id font;
    laige_vec2 at;  ///< These three are as for a screen sprite.
    laige_vec3 pin;
    laige_vec3 motion;
    float scale;        ///< Default: 1.
    laige_colour tint;  ///< Default: opaque white.
    laige_material_id material;
    laige_blend blend;
    laige_align align;
    laige_vertical_align vertical_align;
    laige_bool has_pin;
} laige_text;

LAIGE_API laige_text laige_text_default(void);

/// These draw after the world, in the order of the calls, and are never picked. Bad values and ids are treated as by
/// `laige_frame_add_sprites`.
LAIGE_API laige_status laige_frame_add_screen_sprites(laige_world* world, const laige_screen_sprite* sprites,
                                                      size_t count);
LAIGE_API laige_status laige_frame_add_texts(laige_world* world, const laige_text* texts, size_t count);

/// The width of its longest line, and the height of all its lines.
LAIGE_API laige_status laige_pack_measure_text(laige_pack* pack, const laige_text* text, laige_vec2* size);

#endif
