// Tells the fragment stage where to find a quad's light. `offset` is the corner's pixels from the quad's position.

#ifdef LAIGE_PATCHED
uniform int laige_first_patch;

void describe_surface(vec2 offset, uvec4 art) {
    int entry = laige_first_patch + 2 * (gl_InstanceID * LAIGE_PAGE_SIZE + quad - int(laige_page.x));
    mat2 to_patch = mat2(floats_at(laige_patches, entry));
    uvec4 rest = laige_bits_at(laige_patches, entry + 1);
    vec2 last = vec2(ivec2(rest.w << 16, rest.w) >> 16);
    bool is_of_texels = last.y < 0.0;
    vec2 at = (is_of_texels ? vec2(0.0) : to_patch * offset) + uintBitsToFloat(rest.xy);
    last.y = is_of_texels ? -1.0 - last.y : last.y;
#ifdef LAIGE_HEIGHT_MAPS
    laige_samples_per_texel = is_of_texels ? to_patch[0].x : 0.0;
#endif
    bool has_boxes = last.x < 0.0;
    laige_patch_at = has_boxes ? at : laige_sample_at(rest.z, at);
    laige_surface = has_boxes ? vec4(rest.z, scale.x, last.x, scale.y) : vec4(laige_sample_at(rest.z, vec2(0.0)), laige_sample_at(rest.z, last));
}
#else
// The height of a building's roof, as `roof_of` in casters.cpp has it.
float find_roof() {
    vec3 box = floats_at(laige_frames, frame + LAIGE_FOOTPRINT_TEXEL).xyz;
    if (shape != LAIGE_SHAPE_BUILDING || box.z < LAIGE_NO_ROOF) return UNBOUNDED;
    float top = (start.y - corner.y) * abs(scale.y);
    float depth = box.x * abs(GROUND[0].y) + box.y * abs(GROUND[1].y);
    return position.z + max(max(top - depth * abs(scale.x) / 2.0, top / 3.0), 0.0) / STEP;
}

void describe_surface(vec2 offset, uvec4 art) {
    vec2 facing = sign(TO_GROUND * vec2(0.0, 1.0));

    laige_surface = vec4(-rise, 1.0, LAIGE_PLANE);
    if (shape == LAIGE_SHAPE_LEFT_WALL) laige_surface.xyz = vec3(0.0, facing.y, 0.0);
    if (shape > LAIGE_SHAPE_LEFT_WALL) laige_surface.xyz = vec3(facing.x, 0.0, 0.0);
    if (shape == LAIGE_SHAPE_CARD) laige_surface = vec4(position, (art.x & LAIGE_IS_FLOOR) == 0u ? LAIGE_CARD : LAIGE_FLOOR);
    if (shape == LAIGE_SHAPE_BUILDING) laige_surface = vec4(find_roof(), scale, LAIGE_BOX);
    if (shape == LAIGE_SHAPE_BLOCK) laige_surface = vec4(UNBOUNDED, scale, LAIGE_BOX);
    // At an even turn, the wall along y is on the right.
    int walls = shape == LAIGE_SHAPE_BLOCK ? int(rotation) & 3 : 3;
    laige_walls = facing.x * facing.y >= 0.0 ? walls >> 1 | (walls & 1) << 1 : walls;
    if (shape == LAIGE_SHAPE_DECAL && (art.x & LAIGE_IS_BACKDROP) != 0u) laige_surface.w = LAIGE_SKY;
#ifdef LAIGE_HEIGHT_MAPS
    vec2 to_steps = map_head.y * map_head.w * abs(scale.y) / scale;
    if (laige_to_level.x != 0) laige_surface = vec4(to_steps, (art.x & LAIGE_IS_FACETED) != 0u, LAIGE_MAPPED);
#endif
}
#endif

void prepare_light(vec2 offset) {
    int place = frame / LAIGE_FRAME_TEXELS * LAIGE_ART_TEXELS;
    uvec4 art = laige_bits_at(laige_art, place);
    describe_surface(offset, art);
    laige_unlit = float((art.x & LAIGE_IS_UNLIT) != 0u || blend() != LAIGE_BLEND_ALPHA);
#ifdef LAIGE_MASKS
    laige_mask_start = int(start.x) | int(start.y) << 16;
    laige_mask_place = place;
#endif
}
