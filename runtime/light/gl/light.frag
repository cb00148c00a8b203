// Lights a pixel at its own place in the world. Points are in tiles and steps from the anchor. A normal's product with
// a direction in those units is positive on the open side.

// `Uniforms` in gpu_light.cpp.
uniform vec4 laige_light[12];
#define LAIGE_PIXEL_TO_GROUND mat2(laige_light[0])
#define LAIGE_FIRST_GROUND laige_light[1].xy
#define LAIGE_RAY laige_light[1].zw
#define LAIGE_RIGHT_NORMAL laige_light[2].xy
#define LAIGE_LEFT_NORMAL laige_light[2].zw
#define LAIGE_STEPS_NEARER laige_light[3].xy
#define LAIGE_ZOOM laige_light[3].z
#define LAIGE_STEPS_PER_TEXEL laige_light[3].w
#define LAIGE_AMBIENT laige_light[4].rgb
#define LAIGE_SHADOW_STRENGTH laige_light[4].a
#define LAIGE_SUN_COLOUR laige_light[5].rgb
#define LAIGE_TILES_PER_STEP laige_light[5].a
#define LAIGE_TOWARDS_SUN laige_light[6].xy
#define LAIGE_SUN_LIFT laige_light[6].zw
#define LAIGE_TO_SUN_MAP laige_light[7]
#define LAIGE_LISTS_CORNER laige_light[8].xy
#define LAIGE_LISTS_SIZE laige_light[8].zw
#define LAIGE_LISTS_PER_TILE laige_light[9].x
#define LAIGE_FOG_ELSEWHERE laige_light[9].y
#define LAIGE_TO_LAMP_MAPS laige_light[9].zw
#define LAIGE_FOG_MIDDLE laige_light[10].xy
#define LAIGE_FOG_REACH laige_light[10].zw
#define LAIGE_TO_FOG laige_light[11].xy

uniform highp sampler2DShadow laige_sun_map;
uniform highp sampler2DShadow laige_lamp_maps;
uniform usampler2D laige_lamp_lists;
uniform highp sampler2D laige_fog;

vec3 laige_point;
vec3 laige_normal;  // Zero for a surface that faces every way.
// The way out of the surface along each axis: -1, 0 or 1. A shadow map is read a texel that way, so that no surface
// shades itself, however the light grazes it.
vec3 laige_lift;

#ifdef LAIGE_HEIGHT_MAPS
// Zero where the map is not plane.
vec3 laige_mapped_normal() {
    int place = laige_level_place() + laige_to_gradient;
    uvec4 four = laige_bits_at(laige_art, place >> 2);
    uvec2 two = (place & 2) == 0 ? four.xy : four.zw;
    uint word = (place & 1) == 0 ? two.x : two.y;
    vec2 gradient = vec2(ivec2(word << 16, word) >> 16) * laige_surface.xy * (1.0 / LAIGE_GRADIENT_UNITS);
    mat2 to_ground = LAIGE_PIXEL_TO_GROUND * LAIGE_ZOOM;
    vec3 ray = vec3(LAIGE_RAY, 1.0);
    vec3 normal = cross(vec3(to_ground[0], 0.0) + ray * gradient.x, vec3(-to_ground[1], 0.0) + ray * gradient.y);
    return laige_surface.z == 0.0 || word == LAIGE_NO_GRADIENT ? vec3(0.0) : normalize(normal / dot(normal, ray));
}
#endif

void laige_find_point(float depth, float kind) {
    vec2 ground = LAIGE_PIXEL_TO_GROUND * gl_FragCoord.xy + LAIGE_FIRST_GROUND;
    float height = (0.5 - depth) * LAIGE_DEPTH_RANGE;
    laige_normal = laige_surface.xyz;
#ifdef LAIGE_FOLDED
    float drop = max(laige_planes.x, laige_planes.y);
    vec2 wall = laige_planes.x > laige_planes.y ? LAIGE_RIGHT_NORMAL : LAIGE_LEFT_NORMAL;
    if (kind == LAIGE_BOX) {
        bool is_wall = drop > laige_depths.y && drop < laige_planes.z && height < laige_surface.x;
        laige_normal = is_wall ? vec3(wall, 0.0) : vec3(0.0, 0.0, 1.0);
        height = min(height, laige_surface.x);
    }
#endif
#ifdef LAIGE_HEIGHT_MAPS
    if (kind == LAIGE_MAPPED) {
        laige_normal = laige_mapped_normal();
        // All of a texel has the height of its middle, which puts a part of it inside a wall.
        height += LAIGE_STEPS_PER_TEXEL * (laige_normal.z > 0.999 ? 0.0 : 0.8);
    }
#endif
    laige_point = vec3(ground + LAIGE_RAY * height, height);
    laige_lift = sign(laige_normal) * step(0.04, abs(laige_normal));
#ifdef LAIGE_HEIGHT_MAPS
    if (laige_normal == vec3(0.0)) laige_lift = vec3(sign(LAIGE_RAY), 1.0);
#endif
#ifdef LAIGE_FOLDED
    if (kind == LAIGE_CARD) {
        // Its foot is lit as the air just above it is, also on a slope.
        float lowest = laige_surface.z + 0.125 / LAIGE_TILES_PER_STEP;
        laige_point = vec3(laige_surface.xy, max(dot(laige_surface.xy - ground, LAIGE_STEPS_NEARER), lowest));
        laige_normal = vec3(0.0);
        laige_lift = vec3(0.0, 0.0, 1.0);
    }
#endif
}

bool laige_faces(vec3 towards) {
    return dot(laige_normal, towards) > -0.02;
}

#ifdef LAIGE_SUN
// The map is of the ground at one level, and holds the highest solid on the way from there to the sun.
float laige_sunlight() {
    vec2 below = laige_point.xy + laige_lift.xy * LAIGE_SUN_LIFT - LAIGE_TOWARDS_SUN * laige_point.z;
    float depth = 0.5 - (laige_point.z + 0.02) * (1.0 / LAIGE_DEPTH_RANGE);
    float seen = textureLod(laige_sun_map, vec3(below * LAIGE_TO_SUN_MAP.xy + LAIGE_TO_SUN_MAP.zw, depth), 0.0);
    return 1.0 - LAIGE_SHADOW_STRENGTH * (laige_faces(vec3(LAIGE_TOWARDS_SUN, 1.0)) ? 1.0 - seen : 1.0);
}
#endif

#ifdef LAIGE_LAMPS
// `away` is in tiles from the lamp. lamp_shadows.cpp lays out the six faces of its cube, and packs their place.
float laige_seen_from_lamp(vec3 away, uint place) {
    float side = float(1 << int(place & 15u));
    float per_slope = 0.5 * side - LAIGE_CUBE_MARGIN;
    vec3 size = abs(away);
    away += laige_lift * (max(max(size.x, size.y), size.z) * (1.1 / per_slope) + 1.0 / 256.0);
    size = abs(away);
    vec4 face = size.x >= max(size.y, size.z) ? vec4(away.yzx, 0.5) : size.y >= size.z ? vec4(away.zxy, 1.5) : vec4(away, 2.5);
    float nearness = 1.0 / abs(face.z);
    vec2 corner = vec2(ivec2(place >> 4 & 31u, place >> 9 & 127u)) * (vec2(3.0, 2.0) * LAIGE_LEAST_CUBE_SIDE);
    vec2 texel = corner + vec2(face.w, face.z < 0.0 ? 1.5 : 0.5) * side + face.xy * (nearness * per_slope);
    return textureLod(laige_lamp_maps, vec3(texel * LAIGE_TO_LAMP_MAPS, 1.0 - nearness * (1.005 / LAIGE_NEAREST_PER_TILE)), 0.0);
}

// lamp_lists.cpp says how the lists are packed.
vec3 laige_lamplight() {
    vec2 square = floor((laige_point.xy - LAIGE_LISTS_CORNER) * LAIGE_LISTS_PER_TILE);
    vec2 listed = clamp(square, vec2(0.0), LAIGE_LISTS_SIZE - 1.0);
    ivec2 list = ivec2(laige_bits_at(laige_lamp_lists, int(listed.y * LAIGE_LISTS_SIZE.x + listed.x)).xy);
    vec3 point = vec3(laige_point.xy - LAIGE_LISTS_CORNER - listed / LAIGE_LISTS_PER_TILE, laige_point.z);
    vec3 light = vec3(0.0);
    for (int next = list.x; next < list.y; ++next) {
        uvec4 lamp = laige_bits_at(laige_lamp_lists, next);
        vec3 away = point - vec3(vec2(ivec2(lamp.x << 16, lamp.x) >> 16) * (1.0 / LAIGE_GRAINS_PER_TILE), uintBitsToFloat(lamp.y));
        bool faces = laige_faces(-away);
        away.z *= LAIGE_TILES_PER_STEP;
        float near = max(1.0 - length(away) * LAIGE_RADIUS_UNITS / float(int(lamp.w >> 16)), 0.0);
        float hidden = (lamp.w & 15u) == 0u ? 0.0 : faces ? 1.0 - laige_seen_from_lamp(away, lamp.w) : 1.0;
        light += vec3(ivec3(uvec3(lamp.z) >> uvec3(0u, 10u, 20u) & 1023u)) * (near * near * (1.0 - LAIGE_SHADOW_STRENGTH * hidden));
    }
    return light * (1.0 / 255.0);
}
#endif

#ifdef LAIGE_FOG
float laige_fog_level() {
    vec2 from_middle = laige_point.xy - LAIGE_FOG_MIDDLE;
    vec2 inside = clamp(LAIGE_FOG_REACH - abs(from_middle), 0.0, 1.0);
    return mix(LAIGE_FOG_ELSEWHERE, textureLod(laige_fog, from_middle * LAIGE_TO_FOG + 0.5, 0.0).r, inside.x * inside.y);
}
#endif

#ifdef LAIGE_MASKS
float laige_unlit_share() {
    vec4 centres = uintBitsToFloat(laige_bits_at(laige_art, laige_mask_place + 1));
    vec3 to_atlas = uintBitsToFloat(laige_bits_at(laige_art, laige_mask_place + 2).xyz);
    vec2 texel = laige_texel + laige_mask_start;
    vec2 kept = clamp(texel, centres.xy, centres.zw);
    vec2 beyond = abs(texel - kept);
    float share = textureLod(laige_atlas, vec3((kept + to_atlas.xy) / vec2(textureSize(laige_atlas, 0).xy), to_atlas.z), 0.0).g;
    return max(beyond.x, beyond.y) < 0.5 ? share : 0.0;
}
#endif

vec3 laige_light_at(float depth) {
    float unlit = step(LAIGE_UNLIT, laige_surface.w);
    float kind = laige_surface.w - unlit * LAIGE_UNLIT;
    laige_find_point(depth, kind);
    vec3 light = LAIGE_AMBIENT;
    float fog = 1.0;
#ifdef LAIGE_SUN
    light += LAIGE_SUN_COLOUR * laige_sunlight();
#endif
#ifdef LAIGE_LAMPS
    light += laige_lamplight();
#endif
#ifdef LAIGE_FOG
    fog = laige_fog_level();
#endif
#ifndef LAIGE_OPAQUE
    if (kind == LAIGE_SKY) {
        light = LAIGE_AMBIENT + LAIGE_SUN_COLOUR;
        fog = 1.0;
    }
#endif
#ifdef LAIGE_MASKS
    unlit = max(unlit, laige_unlit_share());
#endif
    return mix(min(light, 1.0), vec3(1.0), unlit) * fog;
}
