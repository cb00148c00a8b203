// Ticks, and the clock that counts them.
#ifndef LAIGE_C_TIME_H
#define LAIGE_C_TIME_H

#include "base.h"

/// Advances animations, paths, scrolling, particles and the rig. Move things after it, and then draw.
LAIGE_API laige_status laige_world_tick(laige_world* world, uint32_t count);
LAIGE_API laige_status laige_world_ticks(laige_world* world, int64_t* ticks);

/// Turns the time between frames into whole ticks, so that a world runs alike at any frame rate. The rate is positive.
LAIGE_API laige_status laige_clock_create(int32_t ticks_per_second, laige_clock** clock);
LAIGE_API laige_status laige_clock_destroy(laige_clock* clock);

/// Gives the ticks now due. A stall counts as a quarter of a second at most.
LAIGE_API laige_status laige_clock_advance(laige_clock* clock, double seconds, uint32_t* due);

/// For `laige_frame_begin`.
LAIGE_API laige_status laige_clock_alpha(laige_clock* clock, double* alpha);

#endif
