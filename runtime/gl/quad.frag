uniform sampler2DArray laige_atlas;

#ifdef LAIGE_HEIGHT_MAPS
uniform usampler2D laige_frames;
#endif
#ifdef LAIGE_BEHIND_VEIL
uniform highp sampler2D laige_veil;
#endif

out vec4 laige_colour;

vec2 laige_texel;
#ifdef LAIGE_HEIGHT_MAPS
float laige_level;
vec2 laige_gradient;
bool laige_is_beside_edge;
#endif

#ifdef LAIGE_SMOOTH
// Blends one or two bilinear samples, which the vertex stage has placed in the frame's mipmaps.
vec4 laige_sample(vec2 texel) {
    float from_edge = 0.0;
    vec2 face_offsets = vec2(0.0);
#ifdef LAIGE_SHARP_COLOUR
    vec4 point = texelFetch(laige_atlas, ivec3(vec3(texel, 0.0) + laige_unshrunk), 0);
    float below = max(laige_below_edges.x, laige_below_edges.y);
    from_edge = below < 0.0 ? -below : min(below, abs(laige_below_edges.x - laige_below_edges.y));
    float face = below < 0.0 ? 0.0 : laige_below_edges.x > laige_below_edges.y ? 1.0 : 2.0;
    face_offsets = face * laige_face_strides.xy;
#endif
    vec2 at = from_edge < laige_second.z ? floor(texel) + 0.5 : texel;
    vec3 place = vec3(at * laige_to_atlas.xy + laige_to_atlas.zw + vec2(0.0, face_offsets.x), laige_layer);
    vec3 next = vec3(at * laige_second_to_atlas.xy + laige_second_to_atlas.zw + vec2(0.0, face_offsets.y), laige_second.x);
    float weight_left = laige_second.y;
#ifdef LAIGE_HEIGHT_MAPS
    // The single texel comes second, so that the first sample need not wait for the height map.
    if (laige_is_beside_edge) {
        next = vec3((floor(texel) + 0.5 + laige_unshrunk.xy) / vec2(textureSize(laige_atlas, 0).xy), laige_unshrunk.z);
        weight_left = 1.0;
    }
#endif
    float weight = 1.0 - weight_left;
    vec4 mean = vec4(0.0);
    for (;;) {
        mean += weight * textureLod(laige_atlas, place, place.z);
        if (weight_left == 0.0) break;
        place = next;
        weight = weight_left;
        weight_left = 0.0;
    }
#ifdef LAIGE_SHARP_COLOUR
    // Art may miss an edge between faces, so beside one only the texel itself knows whose colour it has.
    bool is_sure = mean.a > 0.2 && from_edge >= laige_face_strides.z;
    mean = laige_face_strides.z < 0.0 ? mean : is_sure ? mean * (point.a / mean.a) : point;
#endif
    return mean;
}
#elif defined(LAIGE_IN_TEXELS)
vec4 laige_sample(vec2 texel) {
    return textureLod(laige_atlas, vec3(texel * laige_to_atlas.xy + laige_to_atlas.zw, laige_layer), 0.0);
}
#endif

#ifdef LAIGE_IN_TEXELS
vec2 laige_kept_inside(vec2 texel) {
    return clamp(texel, vec2(0.5), laige_window.xy);
}

bool laige_is_within(vec2 texel, float margin) {
    vec2 beyond = abs(texel - laige_kept_inside(texel));
    return max(beyond.x, beyond.y) < laige_window.z + margin;
}

vec4 laige_unbounded_art_at(vec2 texel) {
    return laige_sample(laige_kept_inside(texel));
}
#else
bool laige_is_within(vec2 place, float margin) {
    return clamp(place, laige_window.xy, laige_window.zw) == place;
}

vec4 laige_unbounded_art_at(vec2 place) {
    return textureLod(laige_atlas, vec3(place, laige_layer), 0.0);
}
#endif

vec4 laige_art_at(vec2 texel) {
    vec4 colour = laige_unbounded_art_at(texel);
    return laige_is_within(texel, 0.0) ? colour : vec4(0.0);
}

#ifdef LAIGE_MARGIN
vec4 material(vec4 colour);

vec4 art(vec2 offset) {
    return laige_art_at(laige_texel + offset);
}

vec2 from_pivot() {
    return laige_texel + laige_corner_cover.xy;
}
#endif

#ifdef LAIGE_LIT
vec3 laige_light_at(float depth);
#endif

#ifdef LAIGE_HEIGHT_MAPS
// All shapes give their height at the middle of the projection's pixel, so that those in one plane tie. For a picture
// whose texels are other than those pixels, the texel's face is followed to there.
void laige_read_level() {
    vec2 texel = floor(laige_kept_inside(laige_texel));
    int word = laige_word_at(laige_frames, int(texel.x) * laige_to_level.x + int(texel.y) * laige_to_level.y + laige_to_level.z);
    laige_gradient = laige_gradient_in(word);
    vec2 middle = (floor(laige_texel * laige_to_pixels.xy + laige_to_pixels.zw) + 0.5 - laige_to_pixels.zw) / laige_to_pixels.xy;
    vec2 known = mix(laige_gradient, vec2(0.0), equal(laige_gradient, vec2(-LAIGE_NO_GRADIENT)));
    laige_level = float(word & 65535) + laige_levels.y * dot(known, middle - texel - 0.5);
    laige_is_beside_edge = float(word & LAIGE_FULL_CLEARANCE) < laige_levels.z;
}
#endif

#ifdef LAIGE_FOLDED
float laige_depth() {
    vec2 sides = max(laige_planes.xy, laige_planes.yx - laige_depths.zw);
    float depth = laige_depths.x + min(max(min(sides.x, sides.y), laige_depths.y), laige_planes.z);
#ifdef LAIGE_HEIGHT_MAPS
    depth += laige_levels.x * laige_level;
#endif
    return depth;
}
#endif

void main() {
    laige_texel = laige_place.xy;
#ifdef LAIGE_SHARP
    // Interpolation rounds differently in each quad. This does not, so tiles that meet in the art meet on screen.
    vec2 point = floor(floor(laige_place.xy) * laige_to_lattice.z + laige_to_lattice.xy);
    laige_texel = point * vec2(laige_lattice_origin.z, 1.0) * (1.0 / LAIGE_LATTICE_POINTS) + laige_lattice_origin.xy;
#endif
    laige_texel.y -= floor(laige_place.z) * laige_repeat_height;
#ifdef LAIGE_HEIGHT_MAPS
    laige_read_level();
#endif

#ifdef LAIGE_OPAQUE
    laige_colour = vec4(laige_unbounded_art_at(laige_texel).rgb * laige_tint.rgb, 1.0);
#elif defined(LAIGE_SILHOUETTE)
    if (laige_art_at(laige_texel).a < 0.5) discard;
    laige_colour = laige_tint;
#else
    laige_colour = laige_art_at(laige_texel) * laige_tint;
#endif
#ifdef LAIGE_MARGIN
    laige_colour = laige_is_within(laige_texel, LAIGE_MARGIN) ? material(laige_colour) : vec4(0.0);
    laige_colour.a *= laige_corner_cover.z;
#endif
#ifdef LAIGE_BACKING
    laige_colour = laige_colour.aaaa;
#endif
#ifdef LAIGE_MULTIPLY
    laige_colour = clamp(laige_colour, 0.0, 1.0);
    laige_colour = laige_colour.a - laige_colour;
#endif
#ifdef LAIGE_CUTOFF
    if (laige_colour.a < LAIGE_CUTOFF) discard;
#endif
#ifdef LAIGE_FOLDED
    float depth = laige_depth();
#ifndef LAIGE_ORDER
    gl_FragDepth = depth;
#endif
#else
    float depth = gl_FragCoord.z;
#endif
#ifdef LAIGE_BEHIND_VEIL
    bool is_behind = depth > texelFetch(laige_veil, ivec2(gl_FragCoord.xy), 0).r;
#ifdef LAIGE_ORDER
    if (is_behind) discard;
#else
    if (!is_behind) discard;
#endif
#endif
#ifdef LAIGE_LIT
    laige_colour.rgb *= laige_light_at(depth);
#endif
}
