#pragma once

#include "gl/gl_api.hpp"
#include "laige/draw_list.hpp"

// The fixed-function state of a frame. docs/rendering.md lists what it leaves changed.
namespace laige {

/// Of the framebuffer that is bound for drawing.
GLint depth_bits(const GlApi& gl);

/// Sets all that a game may have left otherwise. `origin` is the viewport's bottom-left corner.
void begin_drawing(const GlApi& gl, glm::ivec2 origin, glm::ivec2 size);

/// The same for uploads.
void reset_unpacking(const GlApi& gl);

void clear_colour(const GlApi& gl, Colour colour);
void clear_height(const GlApi& gl);
void enter_pass(const GlApi& gl, const Batch& batch);

/// Leaves OpenGL's defaults where a game's next draw or clear would otherwise go wrong.
void end_drawing(const GlApi& gl);

}  // namespace laige
