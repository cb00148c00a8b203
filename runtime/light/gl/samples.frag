// Works out the light at each sample of the frame's patches. sample_sheet.hpp says where they are.

uniform int laige_first_patch;  // The texel of the first strip.

out vec4 laige_colour;

#ifdef LAIGE_TEXEL_PATCHES
uniform usampler2D laige_frames;

// `PatchedMap` in patch_maker.hpp starts at `record`. The sample is at `place` in its strip, whose first ray passes `start`.
void stand_on_texel(int record, vec3 start, int place) {
    vec4 spacing_scale = uintBitsToFloat(laige_bits_at(laige_patches, record));
    ivec4 rest = ivec4(laige_bits_at(laige_patches, record + 1));
    int map = laige_word_at(laige_frames, rest.x);
    vec4 head = uintBitsToFloat(laige_bits_at(laige_frames, map));
    int width = int(head.z);
    ivec2 texel = ivec2(gl_FragCoord.xy) * (rest.y >> 1) + rest.zw;
    int word = laige_word_at(laige_frames, 4 * (map + 1) + texel.y * width + min(texel.x, width - 1));
    vec2 scale = spacing_scale.zw;
    laige_stand_on_map(start.xy + spacing_scale.xy * float(place) - LAIGE_RAY * start.z,
                       start.z + (head.x + head.y * float(word & 65535)) * abs(scale.y), laige_gradient_in(word),
                       vec3(head.y * head.w * abs(scale.y) / scale, rest.y & 1));
}
#endif

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    int column = texel.x / LAIGE_STRIP_SAMPLES;
    uvec4 strip = laige_bits_at(laige_patches, laige_first_patch + column * LAIGE_SHEET_ROWS + texel.y);
    ivec4 fields = ivec4(strip.wwww << uvec4(19u, 14u, 9u, 4u)) >> ivec4(19, 27, 27, 27);
    int kind = int(strip.w >> 29);
    int place = texel.x - column * LAIGE_STRIP_SAMPLES;
    place = (strip.w >> 28 & 1u) == 0u ? min(place, fields.w) : max(place, fields.w);

    vec2 facing = sign(LAIGE_RAY);
    vec3 way = vec3(1.0, 0.0, fields.y);
    laige_normal = vec3(-fields.yz, 1.0);
    if (kind == LAIGE_STRIP_ALONG_X) laige_normal = vec3(0.0, facing.y, 0.0);
    if (kind == LAIGE_STRIP_ALONG_Y) laige_normal = vec3(facing.x, 0.0, 0.0);
    if (kind == LAIGE_STRIP_ALONG_Y || kind == LAIGE_STRIP_OF_TOP_ALONG_Y) way = vec3(0.0, 1.0, 0.0);
    laige_lift = sign(laige_normal);
    if (kind == LAIGE_STRIP_OF_CARD) way = vec3(0.0, 0.0, 1.0 / LAIGE_TILES_PER_STEP);
    if (kind == LAIGE_STRIP_OF_CARD) laige_normal = vec3(0.0);
    laige_point = uintBitsToFloat(strip.xyz) + way * (float(fields.x * place) / LAIGE_SPACING_UNITS);
#ifdef LAIGE_TEXEL_PATCHES
    if (kind == LAIGE_STRIP_OF_TEXELS)
        stand_on_texel(int(strip.w & 0x1FFFFFFFu), uintBitsToFloat(strip.xyz), texel.x - column * LAIGE_STRIP_SAMPLES);
#endif
    laige_colour = laige_light_here(kind == LAIGE_STRIP_OF_SKY);
}
