// The light at a point of a surface. Points are in tiles and steps from the anchor. A normal's product with a direction
// in those units is positive on the open side. A program has only the features that frames have needed: LAIGE_SUN,
// LAIGE_LAMPS and LAIGE_FOG.

uniform highp sampler2DShadow laige_sun_map;
uniform highp sampler2DShadow laige_lamp_maps;
uniform usampler2D laige_lamp_lists;
uniform highp sampler2D laige_fog;

vec3 laige_point;
vec3 laige_normal;  // Zero for a surface that faces every way.
// The way out of the surface along each axis: -1, 0 or 1. A shadow map is read a texel that way, so that no surface
// shades itself, however the light grazes it.
vec3 laige_lift;

// Sets those three for a texel of a height map, whose ray is over `ground` at height 0. `form` turns its gradient to steps
// a pixel, and then says whether the map is of plane faces.
void laige_stand_on_map(vec2 ground, float height, vec2 gradient, vec3 form) {
    bool is_plane = form.z != 0.0 && min(gradient.x, gradient.y) != -LAIGE_NO_GRADIENT;
    vec2 rise = gradient * form.xy;
    mat2 to_ground = LAIGE_PIXEL_TO_GROUND * LAIGE_ZOOM;
    vec3 ray = vec3(LAIGE_RAY, 1.0);
    vec3 normal = cross(vec3(to_ground[0], 0.0) + ray * rise.x, vec3(-to_ground[1], 0.0) + ray * rise.y);
    laige_normal = is_plane ? normalize(normal / dot(normal, ray)) : vec3(0.0);
    laige_lift = is_plane ? sign(laige_normal) * step(0.04, abs(laige_normal)) : sign(ray);
    // All of a texel has the height of its middle, which puts a part of it inside a wall.
    laige_point = vec3(ground, 0.0) + ray * (height + LAIGE_STEPS_PER_TEXEL * (laige_normal.z > 0.999 ? 0.0 : 0.8));
}

bool laige_faces(vec3 towards) {
    return dot(laige_normal, towards) > -0.02;
}

#ifdef LAIGE_SUN
// The map is of the ground at one level, and holds the highest solid on the way from there to the sun.
float laige_seen_from_sun(vec3 point) {
    // A slope ends at a whole step, and beyond that its plane is under the ground.
    point.z = max(point.z, floor(laige_point.z + 0.01));
    vec2 below = point.xy + laige_lift.xy * LAIGE_SUN_LIFT - LAIGE_TOWARDS_SUN * point.z;
    float depth = 0.5 - (point.z + LAIGE_SUN_BIAS) * (1.0 / LAIGE_DEPTH_RANGE);
    return textureLod(laige_sun_map, vec3(below * LAIGE_TO_SUN_MAP.xy + LAIGE_TO_SUN_MAP.zw, depth), 0.0);
}

// The mean of a small square of the surface, which smooths the map's texels away.
float laige_sunlight() {
    bool is_upright = laige_lift.z == 0.0 || laige_normal.z == 0.0;
    vec2 rise = is_upright ? vec2(0.0) : -laige_normal.xy / laige_normal.z;
    vec3 across = is_upright ? vec3(-laige_normal.y, laige_normal.x, 0.0) : vec3(1.0, 0.0, rise.x);
    vec3 along = is_upright ? vec3(0.0, 0.0, 1.0 / LAIGE_TILES_PER_STEP) : vec3(0.0, 1.0, rise.y);
    vec3 first = 0.05 * across + 0.02 * along;
    vec3 second = 0.05 * along - 0.02 * across;
    // The foot of a wall must not look from below the floor.
    vec3 middle = laige_point + (is_upright ? 0.05 * along : vec3(0.0));
    float seen = laige_seen_from_sun(middle + first) + laige_seen_from_sun(middle - first) +
                 laige_seen_from_sun(middle + second) + laige_seen_from_sun(middle - second);
    return 1.0 - LAIGE_SHADOW_STRENGTH * (laige_faces(vec3(LAIGE_TOWARDS_SUN, 1.0)) ? 1.0 - 0.25 * seen : 1.0);
}
#endif

#ifdef LAIGE_LAMPS
// `away` is in tiles from the lamp. lamp_shadows.cpp lays out the six faces of its cube, and packs their place.
float laige_seen_from_lamp(vec3 away, uint place) {
    float side = float(1 << int(place & 15u));
    float per_slope = 0.5 * side - LAIGE_CUBE_MARGIN;
    vec3 size = abs(away);
    // Along the surface it moves a little towards the lamp, and so out of any corner that it is in.
    vec3 way = 1.1 * laige_lift - 0.7 * sign(away) * (1.0 - abs(laige_lift));
    away += way * (max(max(size.x, size.y), size.z) / per_slope + 1.0 / 256.0);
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

// The light, and then the fog's level. The sky is beyond all shadows, lamps and fog.
vec4 laige_light_here(bool is_sky) {
    vec4 light = vec4(LAIGE_AMBIENT, 1.0);
#ifdef LAIGE_SUN
    light.rgb += LAIGE_SUN_COLOUR * laige_sunlight();
#endif
#ifdef LAIGE_LAMPS
    light.rgb += laige_lamplight();
#endif
#ifdef LAIGE_FOG
    light.a = laige_fog_level();
#endif
    return min(is_sky ? vec4(LAIGE_AMBIENT + LAIGE_SUN_COLOUR, 1.0) : light, 1.0);
}
