// Parallax layers.
#ifndef LAIGE_C_PARALLAX_H
#define LAIGE_C_PARALLAX_H

#include "base.h"

/// At camera position p, the layer is moved by `factor * (p - center) + offset`. Its source is an image or a tilemap;
/// with neither, it only carries objects.
typedef struct laige_parallax {
    laige_dvec2 factor;  ///< Along the screen's x and y: 0 is fixed in the world, and 1 on screen.
    laige_dvec2 center;
    laige_dvec2 offset;
    laige_dvec2 size;      ///< Tiles that the image covers as it lies on the ground; zero for it to face the screen.
    laige_dvec2 uv;        ///< The point of the image, in shares of its size, that shows at its top-left corner.
    laige_dvec2 scroll;    ///< Added to `uv` each tick.
    double scale;          ///< Of an image that faces the screen. Default: 1.
    laige_image_id image;  ///< That of any parallax layer in the pack.
    laige_tilemap_id tilemap;
    int32_t layer;
    laige_colour tint;  ///< Default: opaque white.
    laige_blend blend;
    laige_bool repeat_x;
    laige_bool repeat_y;
    laige_bool visible;  ///< Default: 1.
} laige_parallax;

LAIGE_API laige_parallax laige_parallax_default(void);

/// The layer as it is now, with `uv` scrolled and wrapped.
LAIGE_API laige_status laige_parallax_get(laige_world* world, laige_parallax_id layer, laige_parallax* definition);

/// An invalid definition is refused by its field's name, and changes nothing.
LAIGE_API laige_status laige_parallax_replace(laige_world* world, laige_parallax_id layer,
                                              const laige_parallax* definition);

#endif
