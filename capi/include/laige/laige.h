// laige's C API: all that a game needs, in C99. docs/c-api.md has the rules that every call follows. In short:
//
// - A call that can fail returns a `laige_status`, and `laige_error_message` then says why.
// - Results go to the last arguments. No pointer may be null unless its call says so, or it is an array of length 0.
// - Start each struct from its `_default` function.
// - Text is UTF-8. A `const char*` ends with a NUL, and is not kept after the call.
// - A list is written to the caller's array of `capacity` items, and `count` is how many there are in all. With a
//   capacity of 0, the call only counts. With too few, it fills the array, counts, and is a budget error.
#ifndef LAIGE_H
#define LAIGE_H

#include "c/base.h"
#include "c/camera.h"
#include "c/cells.h"
#include "c/draw_list.h"
#include "c/frame.h"
#include "c/light.h"
#include "c/maths.h"
#include "c/objects.h"
#include "c/pack.h"
#include "c/parallax.h"
#include "c/particles.h"
#include "c/picking.h"
#include "c/properties.h"
#include "c/renderer.h"
#include "c/saves.h"
#include "c/screen.h"
#include "c/snapshot.h"
#include "c/time.h"
#include "c/world.h"

#endif
