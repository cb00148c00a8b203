// Projections, cameras, conversions between the world and the screen, and the camera rig.
#ifndef LAIGE_C_CAMERA_H
#define LAIGE_C_CAMERA_H

#include "base.h"
#include "pack.h"

/// Maps the world to pixels at zoom 1, with pixel y downwards. Both axes must slope down equally, or be the top-down
/// pair (w, 0) and (0, h).
typedef struct laige_projection {
    laige_dvec2 axis_x;  ///< The pixels of one tile along x. Default: (32, 16).
    laige_dvec2 axis_y;  ///< Default: (-32, 16).
    double step;         ///< The pixels of one unit of height. Default: 16.
} laige_projection;

LAIGE_API laige_projection laige_projection_default(void);
LAIGE_API laige_status laige_projection_diamond(laige_dvec2 tile, double step, laige_projection* projection);
LAIGE_API laige_status laige_projection_top_down(laige_dvec2 tile, double step, laige_projection* projection);
LAIGE_API laige_status laige_world_projection(laige_world* world, laige_projection* projection);

/// The size of the box round one cell's top.
LAIGE_API laige_status laige_projection_tile_size(const laige_projection* projection, laige_dvec2* size);
LAIGE_API laige_status laige_projection_to_pixels(const laige_projection* projection, laige_dvec3 point,
                                                  laige_dvec2* pixel);

/// The point at height `z` that shows at `pixel`.
LAIGE_API laige_status laige_projection_to_ground(const laige_projection* projection, laige_dvec2 pixel, double z,
                                                  laige_dvec2* point);

/// The key of something at a point, which stands on a surface at `height`.
LAIGE_API laige_status laige_projection_depth_key(const laige_projection* projection, laige_depth_rule rule,
                                                  laige_vec2 at, int32_t height, int32_t layer, laige_depth_key* key);

/// Takes away the ground tilemaps whose base is at or above a height, and all else whose foot is.
typedef struct laige_cut {
    float height;
    float opacity;         ///< What is left of those things, from 0 to 1.
    laige_cell_rect area;  ///< Without `has_area`, the cut applies everywhere.
    laige_bool has_area;
} laige_cut;

/// Fields whose default is not given are zero, here and in every struct.
typedef struct laige_camera {
    laige_dvec2 center;    ///< The ground point in the middle of the viewport.
    double zoom;           ///< Screen pixels for each pixel of art. Default: 1.
    laige_ivec2 viewport;  ///< In framebuffer pixels.
    /// Where the centre was before it was put on a whole pixel. The rig sets it, so that what it follows is steady.
    laige_dvec2 unrounded_center;
    laige_dvec2 parallax_center;  ///< The position that parallax goes by, if this view is part of a larger one.
    int32_t turn;                 ///< Quarter turns of the world, clockwise on screen: 0 to 3.
    laige_cut cut;
    laige_bool has_cut;
    laige_bool has_unrounded_center;
    laige_bool has_parallax_center;
} laige_camera;

LAIGE_API laige_camera laige_camera_default(void);

/// The points `origin + t * direction` show at one pixel. `t` is their height, so greater is nearer.
typedef struct laige_ray {
    laige_dvec3 origin, direction;
} laige_ray;

/// These convert as the renderer does. Screen positions are framebuffer pixels from the top-left corner, so the middle
/// of pixel (i, j) is (i + 0.5, j + 0.5).
LAIGE_API laige_status laige_view_world_to_screen(const laige_projection* projection, const laige_camera* camera,
                                                  laige_dvec3 point, laige_dvec2* screen);
LAIGE_API laige_status laige_view_screen_to_world(const laige_projection* projection, const laige_camera* camera,
                                                  laige_dvec2 screen, double height, laige_dvec2* point);
LAIGE_API laige_status laige_view_screen_to_ray(const laige_projection* projection, const laige_camera* camera,
                                                laige_dvec2 screen, laige_ray* ray);

/// The cell of a square grid on the plane z = 0. `laige_frame_pick` gives what the player sees instead.
LAIGE_API laige_status laige_view_grid_pick(const laige_projection* projection, const laige_camera* camera,
                                            laige_dvec2 screen, double cell_size, laige_ivec2* cell);

/// The camera that shows just this rectangle of the view, to draw a large picture in pieces.
LAIGE_API laige_status laige_view_part(const laige_projection* projection, const laige_camera* camera,
                                       laige_ivec2 corner, laige_ivec2 size, laige_camera* part);

typedef struct laige_rig_settings {
    laige_dvec2 center;
    double zoom;                    ///< Default: 1.
    laige_double_range zoom_range;  ///< Default: 1/64 to 64.
    laige_dvec2_range bounds;       ///< Of the centre. Default: -32767 to 32767.
    double smoothing;               ///< The share of the gap to what it follows that is left after a tick.
    double snap;  ///< If not 0, the centre keeps to a grid of this many tiles, and the zoom to powers of two.
    double cut;   ///< The height of a cut that applies everywhere. Default: 1e9, for none.
    int32_t turn;
} laige_rig_settings;

LAIGE_API laige_rig_settings laige_rig_settings_default(void);

/// A camera that moves by ticks. The world's own starts from the scene's `camera`, ticks with the world, and is
/// destroyed with it. Its handle is always the same, and `laige_rig_destroy` leaves it alone.
LAIGE_API laige_status laige_world_rig(laige_world* world, laige_rig** rig);

/// Has the world's rig follow an object from now on, or with a null id stay where it is.
LAIGE_API laige_status laige_world_follow(laige_world* world, laige_object_id object);

/// A further rig, as for a split screen. The game ticks it.
LAIGE_API laige_status laige_rig_create(const laige_projection* projection, laige_rig** rig);
LAIGE_API laige_status laige_rig_destroy(laige_rig* rig);
LAIGE_API laige_status laige_rig_tick(laige_rig* rig);

LAIGE_API laige_status laige_rig_get_settings(laige_rig* rig, laige_rig_settings* settings);

/// Also jumps to the settings' centre. Invalid settings are refused by the field's name, and change nothing.
LAIGE_API laige_status laige_rig_configure(laige_rig* rig, const laige_rig_settings* settings);

/// Where the camera is at the current tick, before snapping and shake.
LAIGE_API laige_status laige_rig_center(laige_rig* rig, laige_dvec2* center);

/// Each stops following. A move is drawn as one over this tick, and a jump is not. Non-finite input is ignored.
LAIGE_API laige_status laige_rig_move_to(laige_rig* rig, laige_dvec2 center);
LAIGE_API laige_status laige_rig_jump_to(laige_rig* rig, laige_dvec2 center);

/// Moves towards showing `target` in the middle. Call it after each tick in which the target moved.
LAIGE_API laige_status laige_rig_follow(laige_rig* rig, laige_vec3 target);

/// Kept within the range, and in snap mode to the nearest power of two there.
LAIGE_API laige_status laige_rig_set_zoom(laige_rig* rig, double zoom);

/// Any number of quarter turns, of which the settings keep the remainder.
LAIGE_API laige_status laige_rig_set_turn(laige_rig* rig, int32_t turn);

/// Fails by name if the scene can only be shown at turn 0.
LAIGE_API laige_status laige_world_supports_turns(laige_world* world);

/// Starts at `pixels` of art, and dies away evenly.
LAIGE_API laige_status laige_rig_shake(laige_rig* rig, double pixels, uint32_t ticks);

/// The camera for `laige_frame_begin`, with the same `alpha`. At whole zooms it is on whole pixels.
LAIGE_API laige_status laige_rig_view(laige_rig* rig, laige_ivec2 viewport, double alpha, laige_camera* camera);

#endif
