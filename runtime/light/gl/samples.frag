// Works out the light at each sample of the frame's patches. sample_sheet.hpp says where they are.

uniform int laige_first_patch;  // The texel of the first strip.

out vec4 laige_colour;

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
    laige_colour = laige_light_here(kind == LAIGE_STRIP_OF_SKY);
}
