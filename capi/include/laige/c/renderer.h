// The renderer, for OpenGL 3.3 core or OpenGL ES 3.0. Its context must be current in every call.
#ifndef LAIGE_C_RENDERER_H
#define LAIGE_C_RENDERER_H

#include "base.h"

/// `glfwGetProcAddress` and `eglGetProcAddress` have this type.
typedef void (*laige_gl_function)(void);
typedef laige_gl_function (*laige_gl_loader)(const char* name);

/// SDL2's `SDL_GL_GetProcAddress` has this one.
typedef void* (*laige_gl_address_loader)(const char* name);

/// Uploads the atlas, for all of the pack's worlds. A material that does not compile is an error with its name and the
/// driver's message.
LAIGE_API laige_status laige_renderer_create(laige_pack* pack, laige_gl_loader loader, laige_renderer** renderer);
LAIGE_API laige_status laige_renderer_create_by_address(laige_pack* pack, laige_gl_address_loader loader,
                                                        laige_renderer** renderer);

/// If its context was lost, call this once a new one is current: it then deletes nothing there.
LAIGE_API laige_status laige_renderer_destroy(laige_renderer* renderer);

/// Changes to another pack, such as a new bake of the same scenes, and uploads only the atlas pages that differ. From
/// then on it draws that pack's worlds alone. After a failure it goes on drawing the old pack's.
LAIGE_API laige_status laige_renderer_reload(laige_renderer* renderer, laige_pack* pack);

typedef struct laige_draw_options {
    laige_ivec2 origin;       ///< The viewport's bottom-left corner in the framebuffer.
    laige_colour background;  ///< With `has_background`, in place of the scene's.
    laige_bool has_background;
    laige_bool clear;  ///< Whether to fill the viewport with the background first. Default: 1.
} laige_draw_options;

LAIGE_API laige_draw_options laige_draw_options_default(void);

typedef struct laige_render_stats {
    uint64_t draw_calls;
    uint64_t instances;  ///< Solid ones count twice where they also write height, and so may multiplied ones.
    uint64_t texture_binds;
    uint64_t state_changes;  ///< Changes of pass, blend or shader.
    uint64_t bytes_uploaded;
} laige_render_stats;

/// Draws the world's built frame, as premultiplied colour, into the bound framebuffer. Raised ground needs 24 depth
/// bits there. `options` and `stats` may be null.
LAIGE_API laige_status laige_renderer_draw(laige_renderer* renderer, laige_world* world,
                                           const laige_draw_options* options, laige_render_stats* stats);

/// The sum over all frames drawn.
LAIGE_API laige_status laige_renderer_totals(laige_renderer* renderer, laige_render_stats* totals);

/// The atlas pages that its creation and every reload have uploaded.
LAIGE_API laige_status laige_renderer_pages_uploaded(laige_renderer* renderer, uint64_t* count);

#endif
