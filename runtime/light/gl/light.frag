// Lights a quad's pixel: from its patch, or else at the pixel's own point.

// The screen's pixels from this one to the middle of its texel, of a picture of that scale. Art changes from one face to
// the next between texels, and so must its light.
vec2 laige_to_texels_middle(vec2 scale) {
    return (0.5 - fract(laige_texel)) * scale * vec2(LAIGE_ZOOM, -LAIGE_ZOOM);
}

#ifdef LAIGE_PATCHED
uniform highp sampler2D laige_samples;

#ifdef LAIGE_BOXES
// Finds the box that the pixel's ray meets first, or else misses least, and then the place on that box's patches.
vec2 laige_place_on_boxes(vec2 at) {
    vec2 ray = abs(LAIGE_RAY);
    vec2 facing = mix(vec2(1.0), vec2(-1.0), lessThan(LAIGE_RAY, vec2(0.0)));
    vec2 steps_per_tile = mix(1.0 / ray, vec2(0.0), equal(ray, vec2(0.0)));
    float best = -1e30;
    vec4 found = vec4(0.0);  // Its shares of the box along x and y and down, and its wall.
    uvec2 patches = uvec2(0u);
    for (int next = int(laige_surface.x), end = next - 2 * int(laige_surface.z); next < end; next += 2) {
        vec4 top = uintBitsToFloat(laige_bits_at(laige_patches, next));
        uvec4 rest = laige_bits_at(laige_patches, next + 1);
        vec2 heights = uintBitsToFloat(rest.xy);
        vec2 over = (at + LAIGE_RAY * heights.x - top.xy) * facing;
        vec2 drops = (over - top.zw) * steps_per_tile;
        float drop = max(max(drops.x, drops.y), 0.0);
        over -= ray * drop;
        vec2 beside = max(-over, over - top.zw - 1e-4);
        float miss = max(max(beside.x, beside.y), max((drop - heights.y) * LAIGE_TILES_PER_STEP, 0.0));
        float score = heights.x - drop - 1000.0 * miss;
        if (score > best) {
            best = score;
            found = vec4(over / top.zw, drop / heights.y, drop <= 0.0 ? 0.0 : drops.y > drops.x ? 1.0 : 2.0);
            patches = rest.zw;
        }
    }
    vec3 last = vec3(ivec3(uvec3(patches.y) >> uvec3(0u, 8u, 20u) & uvec3(255u, 4095u, 4095u)));
    vec2 shares = clamp(vec2(found.w == 2.0 ? found.y : found.x, found.w == 0.0 ? found.y : found.z), 0.0, 1.0);
    float row = found.w == 0.0 ? shares.y * last.y : last.y + found.w + (found.w - 1.0 + shares.y) * last.z;
    return laige_sample_at(patches.x, vec2(shares.x * ((last.x + 1.0) * float(LAIGE_STRIP_SAMPLES) - 1.0), row));
}
#endif

vec4 laige_light_of_pixel(float depth) {
    vec2 at = laige_patch_at;
#ifdef LAIGE_HEIGHT_MAPS
    at += floor(laige_texel) * laige_samples_per_texel / vec2(textureSize(laige_samples, 0));
#endif
    at = min(max(at, laige_surface.xy), laige_surface.zw);
#ifdef LAIGE_BOXES
    if (laige_surface.z < 0.0) at = laige_place_on_boxes(laige_patch_at + LAIGE_PIXEL_TO_GROUND * laige_to_texels_middle(laige_surface.yw));
#endif
    return textureLod(laige_samples, at, 0.0);
}
#else
vec4 laige_light_of_pixel(float depth) {
    float kind = laige_surface.w;
    vec2 ground = LAIGE_PIXEL_TO_GROUND * gl_FragCoord.xy + LAIGE_FIRST_GROUND;
    float height = (0.5 - depth) * LAIGE_DEPTH_RANGE;
    laige_normal = laige_surface.xyz;
#ifdef LAIGE_FOLDED
    vec3 planes = laige_planes + mat2x3(dFdx(laige_planes), dFdy(laige_planes)) * laige_to_texels_middle(laige_surface.yz);
    if (kind == LAIGE_BOX) {
        float drop = max(planes.x, planes.y);
        float top = min((0.5 - laige_depths.x - laige_depths.y) * LAIGE_DEPTH_RANGE, laige_surface.x);
        float on_wall = (0.5 - laige_depths.x - drop) * LAIGE_DEPTH_RANGE;
        bool shows = (laige_walls & (planes.x > planes.y ? 1 : 2)) != 0;
        bool is_wall = shows && on_wall < top && drop < planes.z;
        laige_normal = is_wall ? vec3(planes.x > planes.y ? LAIGE_RIGHT_NORMAL : LAIGE_LEFT_NORMAL, 0.0) : vec3(0.0, 0.0, 1.0);
        height = is_wall ? min(height, top) : drop < planes.z ? top : height;
    }
    if (kind == LAIGE_FLOOR) {
        laige_normal = vec3(0.0, 0.0, 1.0);
        height = laige_surface.z;
    }
#endif
    laige_point = vec3(ground + LAIGE_RAY * height, height);
    laige_lift = sign(laige_normal);
#ifdef LAIGE_HEIGHT_MAPS
    if (kind == LAIGE_MAPPED) laige_stand_on_map(ground, height, laige_gradient, laige_surface.xyz);
#endif
#ifdef LAIGE_FOLDED
    if (kind == LAIGE_CARD) {
        // Its foot is lit as the air just above it is, also on a slope.
        float lowest = laige_surface.z + LAIGE_CARD_FOOT / LAIGE_TILES_PER_STEP;
        laige_point = vec3(laige_surface.xy, max(dot(laige_surface.xy - ground, LAIGE_STEPS_NEARER), lowest));
        laige_normal = vec3(0.0);
        laige_lift = vec3(0.0, 0.0, 1.0);
    }
#endif
    return laige_light_here(kind == LAIGE_SKY);
}
#endif

#ifdef LAIGE_MASKS
float laige_unlit_share() {
    vec4 centres = uintBitsToFloat(laige_bits_at(laige_art, laige_mask_place + 1));
    vec3 to_atlas = uintBitsToFloat(laige_bits_at(laige_art, laige_mask_place + 2).xyz);
    vec2 page = vec2(textureSize(laige_atlas, 0).xy);
    // An image that repeats fills its page.
    vec2 texel = mod(laige_texel + vec2(laige_mask_start & 65535, laige_mask_start >> 16), page);
    vec2 kept = clamp(texel, centres.xy, centres.zw);
    vec2 beyond = abs(texel - kept);
    float share = textureLod(laige_atlas, vec3((kept + to_atlas.xy) / page, to_atlas.z), 0.0).g;
    return max(beyond.x, beyond.y) < 0.5 ? share : 0.0;
}
#endif

vec3 laige_light_at(float depth) {
    vec4 light = laige_light_of_pixel(depth);
    float unlit = laige_unlit;
#ifdef LAIGE_MASKS
    unlit = max(unlit, laige_unlit_share());
#endif
    return max(light.rgb, unlit) * light.a;
}
