// Places one corner of a quad, and works out all that is the same for each of its pixels. frame/geometry.cpp and
// frame/heights.cpp say the same for the processor. "Pixels" are the projection's, at zoom 1 and from the anchor.

layout(location = 0) in uvec2 laige_page;  // its first quad, and how many it has
layout(location = 1) in float laige_bias;
layout(location = 2) in vec4 laige_slice_tint;

uniform usampler2D laige_frames;
uniform usampler2D laige_quads;
uniform usampler2D laige_parts;

// `Uniforms` in quad_program.cpp.
uniform vec4 laige_uniforms[8];
#define GROUND mat2(laige_uniforms[0])
#define DROP_PER_PIXEL mat2(laige_uniforms[1])
#define DROP_PER_TILE laige_uniforms[2].xy
#define DROP_OF_UNSEEN laige_uniforms[2].zw
#define FOLD_PER_PIXEL laige_uniforms[3].xy
#define DEEPEST_FOLD laige_uniforms[3].z
#define STEP laige_uniforms[3].w
#define VIEW_CORNER laige_uniforms[4].xy
#define TO_CLIP laige_uniforms[4].zw
#define ANCHOR laige_uniforms[5].xy
#define ZOOM laige_uniforms[5].z
#define TILES_PER_FLAT_TEXEL laige_uniforms[5].w
#define TO_TEXTURE laige_uniforms[6].xy
#define BAKED_FRAMES int(laige_uniforms[6].z)
#define WHITE_FRAME int(laige_uniforms[6].w)
#define IS_NEAREST (laige_uniforms[7].x > 0.0)
#define PICTURE_LATTICE laige_uniforms[7].y

const float UNBOUNDED = 1e9;

uvec4 bits_at(usampler2D table, int index) {
    return texelFetch(table, ivec2(index & (1 << LAIGE_WIDTH_SHIFT) - 1, index >> LAIGE_WIDTH_SHIFT), 0);
}

vec4 floats_at(usampler2D table, int index) {
    return uintBitsToFloat(bits_at(table, index));
}

// The quad.
vec3 position;
float rotation;
vec2 scale;
uint bits;
int shape;

// Its frame: where that is in the table, and the rectangle of it that the quad shows.
int frame;
vec2 frame_position;
vec2 start;
vec2 size;
vec2 corner;
float page;
int first_mipmap;
bool is_whole;

bool has(uint flag) {
    return (bits & flag) != 0u;
}

int blend() {
    return int(bits >> LAIGE_BLEND_SHIFT & LAIGE_BLEND_MASK);
}

vec2 project(vec3 point) {
    return GROUND * point.xy - vec2(0.0, STEP * point.z);
}

void read_quad() {
    int quad = 2 * int(laige_page.x + min(uint(gl_VertexID >> 2), laige_page.y - 1u));
    vec4 first = floats_at(laige_quads, quad);
    uvec4 second = bits_at(laige_quads, quad + 1);
    bits = second.w;
    shape = int(bits >> LAIGE_SHAPE_SHIFT & LAIGE_SHAPE_MASK);
    position = first.xyz - vec3(has(LAIGE_ABSOLUTE) ? ANCHOR : vec2(0.0), 0.0);
    rotation = first.w;
    scale = uintBitsToFloat(second.xy);

    // Rounded as the product of two colours is on the processor.
    vec4 tint = floor(vec4(ivec4(uvec4(second.z) >> uvec4(0u, 8u, 16u, 24u) & 255u)) * laige_slice_tint + 0.5) / 255.0;
    laige_tint = vec4(tint.rgb * tint.a, tint.a);
#ifdef LAIGE_CUTOFF
    if (blend() != LAIGE_BLEND_ALPHA) laige_tint.a = 0.0;
#elif !defined(LAIGE_MARGIN)
    if (blend() == LAIGE_BLEND_ADDITIVE) laige_tint.a = 0.0;
#endif
}

void read_frame() {
    int index = has(LAIGE_UNTEXTURED) ? WHITE_FRAME : int(bits & LAIGE_FRAME_MASK);
    bool is_part = index >= BAKED_FRAMES && !has(LAIGE_UNTEXTURED);
    int part = is_part ? 2 * (index - BAKED_FRAMES) : 0;
    vec4 window = floats_at(laige_parts, part);
    int part_of = int(bits_at(laige_parts, part + 1).x);

    frame = LAIGE_FRAME_TEXELS * (is_part ? part_of : index);
    vec4 rect = floats_at(laige_frames, frame);
    uvec4 more = bits_at(laige_frames, frame + 1);
    frame_position = rect.xy;
    start = is_part ? window.xy : vec2(0.0);
    size = is_part ? window.zw : rect.zw;
    corner = uintBitsToFloat(more.xy) + start;
    page = uintBitsToFloat(more.z);
    first_mipmap = int(more.w);
    is_whole = start == vec2(0.0) && size == rect.zw;
}

float rightward(vec2 axis) {
    return axis.x < 0.0 ? -1.0 : 1.0;
}

// A face's two edges from its position: across its texture, and down one repeat of it.
mat2x3 edges_of_face() {
    if (shape == LAIGE_SHAPE_TOP) return mat2x3(scale.x, 0.0, 0.0, 0.0, scale.y, 0.0);
    vec2 across = shape == LAIGE_SHAPE_LEFT_WALL ? vec2(rightward(GROUND[0]), 0.0) : vec2(0.0, rightward(GROUND[1]));
    return mat2x3(across * scale.x, 0.0, 0.0, 0.0, -1.0);
}

mat2 texels_to_pixels_of_picture() {
    // Drivers' sin and cos need not be exact at 0, and an unrotated picture must be.
    vec2 turn = rotation == 0.0 ? vec2(1.0, 0.0) : vec2(cos(rotation), sin(rotation));
    mat2 upright = mat2(turn * scale.x, vec2(-turn.y, turn.x) * scale.y);
    return shape == LAIGE_SHAPE_FLAT ? GROUND * upright * TILES_PER_FLAT_TEXEL : upright;
}

#ifdef LAIGE_SMOOTH
// For a sample of one level, moved by `shift` of its texels: the mapping to the atlas, and the layer.
vec4 to_atlas_at(float level, vec2 shift, out float layer) {
    vec4 mipmap = floats_at(laige_frames, first_mipmap + max(int(level) - 1, 0));
    if (level == 0.0) mipmap = vec4(frame_position, 1.0, page);
    layer = mipmap.w;
    // The mipmaps of an image that repeats are the texture's own, and keep its coordinates.
    return vec4(vec2(mipmap.z), mipmap.xy + start * mipmap.z + shift * mipmap.z * exp2(level)) * TO_TEXTURE.xyxy;
}

// Chooses the samples for a screen pixel that is `width` texels wide. Gives how many texels they spread the picture by.
float choose_samples(vec2 width) {
    float widest = max(width.x, width.y);
    float narrowest = max(min(width.x, width.y), 1.0);
    // Pixel art stays crisp until the camera zooms out.
    bool crisp = IS_NEAREST && widest <= 1.001;
    float last = floats_at(laige_frames, frame + LAIGE_FOOTPRINT_TEXEL).w;

    // Near a whole level, that one serves alone. Between two, both are blended.
    float exact = clamp(log2(widest), 0.0, last);
    vec2 levels = floor(exact + 0.15) + vec2(0.0, 1.0);
    float weight = clamp((exact - levels.x - 0.2) / 0.65, 0.0, 1.0);
    vec2 shift = vec2(0.0);
    if (widest > 1.75 * narrowest && levels.x > 0.0 && exact < last) {
        // Shrunk far more one way than the other, it takes two samples side by side from a finer level.
        levels = vec2(floor(exact - 0.5));
        weight = 0.5;
        shift = (width.x > width.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * min(widest * exp2(-levels.x) / 4.0, 0.49);
    }
    levels = min(levels, last);
    laige_to_atlas = to_atlas_at(levels.x, -shift, laige_layer);
    laige_second_to_atlas = to_atlas_at(levels.y, shift, laige_second.x);
    laige_second.yz = vec2(weight, crisp ? UNBOUNDED : -UNBOUNDED);

#ifdef LAIGE_SHARP
    float stride = has(LAIGE_SHARP_OUTLINE) ? floats_at(laige_frames, frame + LAIGE_BLOCK_TEXEL).z * TO_TEXTURE.y : 0.0;
    laige_face_strides = vec3(min(levels, 1.0) * stride, stride > 0.0 ? LAIGE_FACE_EDGE_DOUBT + 0.5 : has(LAIGE_SHARP_OUTLINE) ? 0.0 : -1.0);
    laige_unshrunk = vec3(frame_position + start, page);
    // The picture itself has all of a block's faces side by side.
    if (stride > 0.0 && levels.x == 0.0) laige_second.z = LAIGE_FACE_EDGE_DOUBT + 2.0;
    if (has(LAIGE_SHARP_OUTLINE)) return 0.0;
#endif
    float coarsest = weight > 0.0 ? levels.y : levels.x;
    return (1.5 + shift.x + shift.y) * exp2(coarsest) - 1.0;
}
#endif

// The texel at this corner of a picture: of its outline, or of its rectangle.
vec2 corner_of_picture(vec2 unit, float spread, float spare) {
#ifdef LAIGE_MARGIN
    return unit * size + (2.0 * unit - 1.0) * (LAIGE_MARGIN + spare);
#else
    vec4 outline = floats_at(laige_frames, frame + LAIGE_OUTLINE_TEXEL + (gl_VertexID & 3));
    bool outlined = outline.zw != vec2(0.0) && is_whole && 16.0 * spread < min(size.x, size.y);
    return outlined ? outline.xy + outline.zw * (spread + spare) : unit * size + (2.0 * unit - 1.0) * spare;
#endif
}

#ifdef LAIGE_FOLDED
// `offset` is the corner's pixels from the position, and `sunk` the steps by which a face's corner is below that.
void fold(vec2 offset, float sunk) {
    // All in steps below the position.
    vec3 planes = vec3(sunk);
    vec2 limits = vec2(-UNBOUNDED, UNBOUNDED);
    vec3 box = vec3(1.0);
    if (shape == LAIGE_SHAPE_BUILDING) {
        box = floats_at(laige_frames, frame + LAIGE_FOOTPRINT_TEXEL).xyz * abs(scale.xxy);
        if (scale.x < 0.0 && GROUND[0].y != 0.0) box.xy = box.yx;
    }
    if (shape == LAIGE_SHAPE_CARD) {
        planes = (offset.y - vec3(FOLD_PER_PIXEL * offset.x, DEEPEST_FOLD)) / STEP;
        limits.y = 0.0;
    } else if (shape == LAIGE_SHAPE_BLOCK || shape == LAIGE_SHAPE_BUILDING) {
        planes = (DROP_PER_PIXEL * offset + DROP_PER_TILE * box.xy + DROP_OF_UNSEEN).xxy;
        limits = shape == LAIGE_SHAPE_BLOCK ? vec2(0.0, UNBOUNDED) : vec2(-box.z, 0.0);
    }
    laige_planes = planes / LAIGE_DEPTH_RANGE;
    laige_depths = vec3(0.5, 0.0, 0.0) + vec3(-position.z - laige_bias, limits) / LAIGE_DEPTH_RANGE;
}
#endif

void main() {
    read_quad();
    read_frame();
    vec2 unit = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
#ifdef LAIGE_OPAQUE
    const bool is_face = true;
#else
    bool is_face = shape >= LAIGE_SHAPE_TOP;
#endif
    bool is_wall = shape > LAIGE_SHAPE_TOP;

    mat2x3 edges = edges_of_face();
    mat2 to_pixels = is_face ? mat2(project(edges[0]) / size.x, project(edges[1]) / size.y) : texels_to_pixels_of_picture();
    mat2 to_texels = inverse(to_pixels) / ZOOM;
    vec2 width = vec2(length(vec2(to_texels[0].x, to_texels[1].x)), length(vec2(to_texels[0].y, to_texels[1].y)));
#ifdef LAIGE_SMOOTH
    float spread = choose_samples(width);
#else
    float spread = 0.0;
    laige_layer = page;
#endif

    vec2 origin = floor(project(position) * PICTURE_LATTICE + 0.5) / PICTURE_LATTICE;
    vec2 texel;
    vec2 pixel;
    float sunk = 0.0;
    if (is_face) {
        // Corners are exact before projection, so neighbouring faces share them bit for bit and never crack.
        vec2 along = unit * vec2(1.0, is_wall ? scale.y : 1.0);
        texel = along * size;
        pixel = project(position + edges * along);
        sunk = is_wall ? along.y : 0.0;
    } else {
        // The quad is a little too large, and the fragment stage finds the picture's edge exactly.
        texel = corner_of_picture(unit, spread, max(width.x, width.y) / 32.0 + 1.0 / LAIGE_LATTICE_POINTS);
        pixel = origin + to_pixels * (corner + texel);
    }
    vec2 screen = pixel * ZOOM - VIEW_CORNER;
    laige_place = vec3(texel, sunk);
    laige_repeat_height = size.y;
#ifndef LAIGE_SMOOTH
    vec4 to_atlas = vec4(1.0, 1.0, frame_position + start) * TO_TEXTURE.xyxy;
#ifdef LAIGE_IN_TEXELS
    laige_to_atlas = to_atlas;
#endif
#endif
#ifdef LAIGE_IN_TEXELS
    laige_window = vec3(size - 0.5, is_face ? UNBOUNDED : 0.5);
#else
    laige_place.xy = texel * to_atlas.xy + to_atlas.zw;
    laige_repeat_height *= to_atlas.y;
    laige_window = is_face ? vec4(-1.0, -1.0, 1.0, 1.0) * UNBOUNDED : to_atlas.zwzw + vec4(0.0, 0.0, size * to_atlas.xy);
#endif

#ifdef LAIGE_SHARP
    // Other quads have no neighbours to meet, and take their own texels for the screen's pixels.
    bool sharp = has(LAIGE_SHARP_OUTLINE);
    laige_place.xy = sharp ? screen : texel * LAIGE_LATTICE_POINTS;
    laige_to_lattice = sharp ? vec3(VIEW_CORNER + 0.5, 1.0) * (LAIGE_LATTICE_POINTS / ZOOM) : vec3(0.0, 0.0, 1.0);
    laige_lattice_origin = 0.5 / LAIGE_LATTICE_POINTS - (sharp ? origin + corner : vec2(0.0));
#ifdef LAIGE_SMOOTH
    vec2 from_top = texel - floats_at(laige_frames, frame + LAIGE_BLOCK_TEXEL).xy;
    laige_below_edges = (DROP_PER_PIXEL * from_top + DROP_PER_TILE + DROP_OF_UNSEEN) * STEP;
#endif
#elif defined(LAIGE_SMOOTH)
    // The view is half a point off the lattice, which would blur art that is on whole pixels.
    laige_place.xy -= to_texels * vec2(0.375 / LAIGE_LATTICE_POINTS);
#endif
#ifdef LAIGE_MARGIN
    laige_corner_cover = vec3(corner, blend() != LAIGE_BLEND_ADDITIVE);
#endif

#ifdef LAIGE_FOLDED
    fold(pixel - origin, sunk);
    float depth = 0.0;
#else
    float depth = clamp((sunk - position.z - laige_bias) * (2.0 / LAIGE_DEPTH_RANGE), -1.0, 1.0);
#endif
    // The spare quads of a page get no area.
    bool is_spare = uint(gl_VertexID >> 2) >= laige_page.y;
    gl_Position = vec4(is_spare ? vec2(0.0) : screen * TO_CLIP + vec2(-1.0, 1.0), depth, 1.0);
}
