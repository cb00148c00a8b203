// Shared by both stages. "Pixels" are the projection's, at zoom 1 and from the draw list's anchor.

const int CARD = 0;
const int FLAT = 1;
const int BLOCK = 3;
const int TOP = 4;
const int LEFT_WALL = 5;

uniform mat2 ground;        // the pixel vectors of the ground axes
uniform float step_pixels;  // one unit of height
uniform float flat_texels;  // in one tile of a picture laid on the ground
uniform vec3 view;          // the viewport's top-left corner, and the pixels in one screen pixel
uniform vec4 viewport;      // in the framebuffer

// On this lattice subtraction is exact, so tiles that meet in the art agree on every pixel between them.
vec2 snap(vec2 pixel) {
    return floor(pixel * 256.0 + 0.5) / 256.0;
}
