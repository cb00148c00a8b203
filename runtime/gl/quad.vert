// Places one corner of a quad, and works out all that is the same for each of its pixels. frame/geometry.cpp and
// frame/heights.cpp say the same for the processor. "Pixels" are the projection's, at zoom 1 and from the anchor.

layout(location = 0) in uvec2 laige_page;  // its first quad, and how many it has
layout(location = 1) in float laige_bias;
layout(location = 2) in vec4 laige_slice_tint;

uniform usampler2D laige_frames;
uniform usampler2D laige_quads;
uniform usampler2D laige_parts;

// `Uniforms` in quad_program.cpp.
uniform vec4 laige_uniforms[10];
#define GROUND mat2(laige_uniforms[0])
#define DROP_PER_PIXEL mat2(laige_uniforms[1])
#define DROP_PER_TILE laige_uniforms[2].xy
#define DROP_OF_UNSEEN laige_uniforms[2].zw
#define FOLD_PER_PIXEL laige_uniforms[3].xy
#define INSET_SHARE laige_uniforms[3].z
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
#define RETURN_PER_TILE laige_uniforms[7].zw
#define TO_GROUND mat2(laige_uniforms[8])
#define SHADE_PER_RISE laige_uniforms[9].xy
#define HALF_TILE laige_uniforms[9].zw

const float UNBOUNDED = 1e9;

vec4 floats_at(usampler2D table, int index) {
    return uintBitsToFloat(laige_bits_at(table, index));
}

// The quad.
int quad;
bool is_drawn;
vec4 tint;
vec3 position;
float rotation;
vec2 scale;
uint bits;
int shape;
bool is_face;

// The `Tilt` of a face, or the `Stance` of a picture.
vec2 rise;
int without;
bool from_picture;
float top_share;
float top_sink;
vec2 stops;
bool is_draped;
vec2 draped_cell;
vec4 silhouette;

// Its frame: where that is in the table, and the rectangle of it that the quad shows.
int frame;
vec2 frame_position;
vec2 start;
vec2 size;
vec2 corner;
float page;
int first_mipmap;
bool is_whole;
float coarsest_mipmap = 0.0;
vec4 map_head;  // Of its height map.

bool has(uint flag) {
    return (bits & flag) != 0u;
}

int blend() {
    return int(bits >> LAIGE_BLEND_SHIFT & LAIGE_BLEND_MASK);
}

vec2 project(vec3 point) {
    return GROUND * point.xy - vec2(0.0, STEP * point.z);
}

vec4 bytes_of(uint word) {
    return vec4(ivec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u));
}

void read_quad() {
    quad = int(laige_page.x + min(uint(gl_VertexID >> 2), laige_page.y - 1u));
    vec4 first = floats_at(laige_quads, 2 * quad);
    uvec4 second = laige_bits_at(laige_quads, 2 * quad + 1);
    bits = second.w;
    shape = int(bits >> LAIGE_SHAPE_SHIFT & LAIGE_SHAPE_MASK);
#ifdef LAIGE_OPAQUE
    is_face = true;
#else
    is_face = shape >= LAIGE_SHAPE_TOP;
#endif
    position = first.xyz - vec3(has(LAIGE_ABSOLUTE) ? ANCHOR : vec2(0.0), 0.0);
    rotation = first.w;
    scale = uintBitsToFloat(second.xy);
    // Rounded as the product of two colours is on the processor.
    tint = floor(bytes_of(second.z) * laige_slice_tint + 0.5);
}

void read_tilt() {
    ivec4 fields = ivec4(int(rotation)) >> ivec4(0, 5, 10, 13);
    rise = vec2((fields.xy + 16 & 31) - 16);
    without = (fields.z & 7) - 1;
    from_picture = (fields.w & 1) != 0;
    top_share = INSET_SHARE * ((fields.w & 2) != 0 ? LAIGE_RAGGED_SHARE : 1.0);
    top_sink = float(fields.w << 22 >> 24);
}

void read_stance(uvec3 words) {
    silhouette = bytes_of(words.x);
    stops = bytes_of(words.y).xy;
    ivec4 signed_bytes = ivec4(words.yyzz << uvec4(8u, 0u, 24u, 16u)) >> 24;
    rise = vec2(signed_bytes.xy);
    draped_cell = vec2(signed_bytes.zw);
    is_draped = words.z >> 24 != 0u;
    without = is_draped ? int(words.z << 8) >> 24 : -1;
    from_picture = false;
    top_share = top_sink = 0.0;
}

void choose_tint() {
    // The spare quads of a page get no area.
    is_drawn = uint(gl_VertexID >> 2) < laige_page.y;
#ifndef LAIGE_MARGIN
    is_drawn = is_drawn && tint.a > 0.0;
#endif
#ifdef LAIGE_FADED
    is_drawn = is_drawn && tint.a < LAIGE_OPAQUE_ALPHA;
    tint.a = 255.0;
#endif
#ifdef LAIGE_SILHOUETTE
    is_drawn = is_drawn && silhouette.a > 0.0;
    tint = silhouette * vec4(1.0, 1.0, 1.0, tint.a / 255.0);
#elif defined(LAIGE_ORDER)
    is_drawn = is_drawn && silhouette.a == 0.0;
#endif
    float shade = shape == LAIGE_SHAPE_TOP ? clamp(1.0 + dot(rise, SHADE_PER_RISE), 0.45, 1.4) : 1.0;
    vec4 share = tint / 255.0;
    laige_tint = vec4(share.rgb * (share.a * shade), share.a);
#ifdef LAIGE_CUTOFF
    if (blend() != LAIGE_BLEND_ALPHA) laige_tint.a = 0.0;
#elif !defined(LAIGE_MARGIN) && !defined(LAIGE_SILHOUETTE)
    if (blend() == LAIGE_BLEND_ADDITIVE) laige_tint.a = 0.0;
#endif
}

void read_frame() {
    int index = has(LAIGE_UNTEXTURED) ? WHITE_FRAME : int(bits & LAIGE_FRAME_MASK);
    bool is_part = index >= BAKED_FRAMES && !has(LAIGE_UNTEXTURED);
    int part = is_part ? 2 * (index - BAKED_FRAMES) : 0;
    vec4 window = floats_at(laige_parts, part);
    uvec4 rest = laige_bits_at(laige_parts, part + 1);
    read_stance(is_part && !is_face ? rest.yzw : uvec3(0u));
    if (is_face) read_tilt();

    frame = LAIGE_FRAME_TEXELS * (is_part ? int(rest.x) : index);
    vec4 rect = floats_at(laige_frames, frame);
    uvec4 more = laige_bits_at(laige_frames, frame + 1);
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
    if (shape == LAIGE_SHAPE_TOP) return mat2x3(scale.x, 0.0, rise.x, 0.0, scale.y, rise.y);
    vec2 across = shape == LAIGE_SHAPE_LEFT_WALL ? vec2(rightward(GROUND[0]), 0.0) : vec2(0.0, rightward(GROUND[1]));
    return mat2x3(across * scale.x, 0.0, 0.0, 0.0, -1.0);
}

// The same two in its frame's texels.
mat2 texels_of_face() {
#ifndef LAIGE_OPAQUE
    if (from_picture) return (shape == LAIGE_SHAPE_TOP ? GROUND : mat2(HALF_TILE.x, 0.0, 0.0, HALF_TILE.y)) * top_share;
#endif
    return mat2(size.x, 0.0, 0.0, size.y);
}

mat2 texels_to_pixels_of_picture() {
    // Drivers' sin and cos need not be exact at 0, and an unrotated picture must be.
    vec2 turn = rotation == 0.0 || shape == LAIGE_SHAPE_BLOCK ? vec2(1.0, 0.0) : vec2(cos(rotation), sin(rotation));
    mat2 upright = mat2(turn * scale.x, vec2(-turn.y, turn.x) * scale.y);
    mat2 slope = GROUND - mat2(0.0, rise.x * STEP, 0.0, rise.y * STEP);
    return shape == LAIGE_SHAPE_FLAT ? slope * upright * TILES_PER_FLAT_TEXEL : upright;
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
#if defined(LAIGE_SHARP) && !defined(LAIGE_SHARP_COLOUR)
    crisp = crisp || has(LAIGE_SHARP_OUTLINE);
    if (crisp) widest = 1.0;
#endif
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
    coarsest_mipmap = weight > 0.0 ? levels.y : levels.x;

#if defined(LAIGE_SHARP_COLOUR) || defined(LAIGE_HEIGHT_MAPS)
    laige_unshrunk = vec3(frame_position + start, page);
#endif
#ifdef LAIGE_SHARP_COLOUR
    float stride = has(LAIGE_SHARP_OUTLINE) ? floats_at(laige_frames, frame + LAIGE_BLOCK_TEXEL).z * TO_TEXTURE.y : 0.0;
    laige_face_strides = vec3(min(levels, 1.0) * stride, stride > 0.0 ? LAIGE_FACE_EDGE_DOUBT + 0.5 : has(LAIGE_SHARP_OUTLINE) ? 0.0 : -1.0);
    // The picture itself has all of a block's faces side by side.
    if (stride > 0.0 && levels.x == 0.0) laige_second.z = LAIGE_FACE_EDGE_DOUBT + 2.0;
#endif
#ifdef LAIGE_SHARP
    if (has(LAIGE_SHARP_OUTLINE)) return 0.0;
#endif
    return (1.5 + shift.x + shift.y) * exp2(coarsest_mipmap) - 1.0;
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
// `offset` is the corner's pixels from the position's, `origin`, and `drop` the steps by which a planar quad's corner is
// below that.
void fold(vec2 origin, vec2 offset, float drop) {
    // All in steps below the position.
    vec3 planes = vec3(drop);
    vec4 depths = vec4(-position.z - laige_bias, -UNBOUNDED, 0.0, 0.0);
    bool is_solid = shape == LAIGE_SHAPE_BLOCK || shape == LAIGE_SHAPE_BUILDING;
    vec3 box = vec3(1.0);
    if (shape == LAIGE_SHAPE_BUILDING) {
        box = floats_at(laige_frames, frame + LAIGE_FOOTPRINT_TEXEL).xyz * abs(scale.xxy);
        if (scale.x < 0.0 && GROUND[0].y != 0.0) box.xy = box.yx;
    }
    if (shape == LAIGE_SHAPE_CARD) {
        vec2 rise_per_pixel = rise * TO_GROUND;
        planes = vec3((offset.y - FOLD_PER_PIXEL * offset.x) / STEP, -dot(rise_per_pixel, offset) / (1.0 - rise_per_pixel.y * STEP));
        depths.zw = mix((stops - 1.0) * RETURN_PER_TILE / LAIGE_STOPS_PER_TILE, vec2(UNBOUNDED), equal(stops, vec2(0.0)));
    } else if (is_solid) {
        planes = vec3(DROP_PER_PIXEL * offset + DROP_PER_TILE * box.xy + DROP_OF_UNSEEN, shape == LAIGE_SHAPE_BLOCK ? UNBOUNDED : 0.0);
        depths.y = shape == LAIGE_SHAPE_BLOCK ? 0.0 : -box.z;
    }
#ifdef LAIGE_HEIGHT_MAPS
    int map = is_solid ? int(laige_bits_at(laige_frames, frame + LAIGE_BLOCK_TEXEL).w) : 0;
    // height_map_table.hpp says what these are.
    map_head = map == 0 ? vec4(0.0) : floats_at(laige_frames, map);
    int width = int(map_head.z);
    laige_to_level = map == 0 ? ivec3(0) : ivec3(1, width, 4 * (map + 1) + int(start.y) * width + int(start.x));
    laige_to_pixels = vec4(scale, fract(origin + scale * corner));
    // Where even tiles are between pixels, the baker has made them overlap instead.
    bool is_between = laige_to_pixels.zw != vec2(0.0) && fract(laige_uniforms[0]) == vec4(0.0);
    bool is_off_pixels = shape == LAIGE_SHAPE_BUILDING && rotation == 0.0 && (is_between || abs(scale) != vec2(1.0));
    float clearance = map == 0 ? 0.0 : min(coarsest_mipmap + 1.0, float(LAIGE_FULL_CLEARANCE));
    laige_levels = vec3(-map_head.y * abs(scale.y) / LAIGE_DEPTH_RANGE, is_off_pixels ? map_head.w : 0.0, clearance);
    depths.x -= map_head.x * abs(scale.y);
    if (map != 0) planes = vec3(0.0);
#endif
    laige_planes = planes / LAIGE_DEPTH_RANGE;
    laige_depths = vec4(0.5, 0.0, 0.0, 0.0) + depths / LAIGE_DEPTH_RANGE;
}
#endif

#ifdef LAIGE_LIT
void prepare_light(vec2 offset);
#endif

void main() {
    read_quad();
    read_frame();
    choose_tint();
    vec2 unit = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    // The corner that a triangle lacks goes to its neighbour.
    if ((gl_VertexID & 3) == without) unit.x = 1.0 - unit.x;
    bool is_wall = shape > LAIGE_SHAPE_TOP;

    mat2x3 edges = edges_of_face();
    mat2 face_texels = texels_of_face();
    mat2 to_pixels = is_face ? mat2(project(edges[0]), project(edges[1])) * inverse(face_texels) : texels_to_pixels_of_picture();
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
    float drop = 0.0;
    if (is_face) {
        // Corners are exact before projection, so neighbouring faces share them bit for bit and never crack.
        sunk = is_wall ? unit.y * scale.y - unit.x * (unit.y == 0.0 ? rise.x : rise.y) : 0.0;
        vec2 along = vec2(unit.x, is_wall ? sunk : unit.y);
        texel = from_picture ? face_texels * (along - 0.5) + vec2(0.0, top_sink) - corner : along * size;
        pixel = project(position + edges * along);
        drop = -(edges * along).z;
    } else if (is_draped) {
        vec2 point = floor(position.xy) + draped_cell + unit;
        drop = -dot(rise, point - position.xy);
        pixel = project(vec3(point, position.z - drop));
        texel = to_texels * (pixel - origin) * ZOOM - corner;
    } else if (shape == LAIGE_SHAPE_BLOCK && rotation >= 4.0 && tint.a == 255.0 && blend() == LAIGE_BLEND_ALPHA) {
        // `BlockCover::top_alone`. The blocks in front hide the rest, unless its tilemap is seen through.
        int diamond = int(rotation) >> 2;
        float height = float(diamond % LAIGE_COVER_RANGE);
        float lowest = float(diamond / LAIGE_COVER_RANGE - LAIGE_COVER_RANGE / 2);
        vec2 offset = 0.5 * height * vec2((unit.x - unit.y) * HALF_TILE.x / HALF_TILE.y, unit.x + unit.y - 2.0);
        pixel = origin + offset + vec2(0.0, lowest);
        texel = to_texels * (pixel - origin) * ZOOM - corner;
    } else {
        // The quad is a little too large, and the fragment stage finds the picture's edge exactly.
        texel = corner_of_picture(unit, spread, max(width.x, width.y) / 32.0 + 1.0 / LAIGE_LATTICE_POINTS);
        pixel = origin + to_pixels * (corner + texel);
    }
    vec2 screen = pixel * ZOOM - VIEW_CORNER;
    laige_place = vec3(texel, sunk);
    laige_repeat_height = face_texels[1].y;
#ifndef LAIGE_SMOOTH
    vec4 to_atlas = vec4(1.0, 1.0, frame_position + start) * TO_TEXTURE.xyxy;
#ifdef LAIGE_IN_TEXELS
    laige_to_atlas = to_atlas;
#endif
#endif
#ifdef LAIGE_IN_TEXELS
    laige_window = vec3(size - 0.5, is_face && !from_picture ? UNBOUNDED : 0.5);
#else
    laige_place.xy = texel * to_atlas.xy + to_atlas.zw;
    laige_repeat_height *= to_atlas.y;
    laige_window = is_face && !from_picture ? vec4(-1.0, -1.0, 1.0, 1.0) * UNBOUNDED : to_atlas.zwzw + vec4(0.0, 0.0, size * to_atlas.xy);
#endif

#ifdef LAIGE_SHARP
    // Other quads have no neighbours to meet, and take their own texels for the screen's pixels.
    bool sharp = has(LAIGE_SHARP_OUTLINE) && !is_face;
    laige_place.xy = sharp ? screen : texel * LAIGE_LATTICE_POINTS;
    laige_to_lattice = sharp ? vec3(VIEW_CORNER + 0.5, 1.0) * (LAIGE_LATTICE_POINTS / ZOOM) : vec3(0.0, 0.0, 1.0);
    vec2 sense = vec2(sharp ? sign(scale.x) : 1.0, 1.0);
    laige_lattice_origin = vec3(sense * (0.5 / LAIGE_LATTICE_POINTS) - (sharp ? sense * origin + corner : vec2(0.0)), sense.x);
#ifdef LAIGE_SHARP_COLOUR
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
    fold(origin, pixel - origin, drop);
#endif
#ifdef LAIGE_ORDER
    float depth = max(1.0 - float(quad + 1) * exp2(-22.0), -1.0);
#elif defined(LAIGE_FOLDED)
    float depth = 0.0;
#else
    float depth = clamp((drop - position.z - laige_bias) * (2.0 / LAIGE_DEPTH_RANGE), -1.0, 1.0);
#endif
#ifdef LAIGE_LIT
    prepare_light(pixel - (is_face ? project(position) : origin));
#endif
    gl_Position = vec4(is_drawn ? screen * TO_CLIP + vec2(-1.0, 1.0) : vec2(0.0), depth, 1.0);
}
