// Covers what is used of each band of the sheet, with two triangles. The bands come just before the strips.

uniform int laige_first_patch;

void main() {
    vec4 band = vec4(laige_bits_at(laige_patches, laige_first_patch - 1 - gl_VertexID / 6));
    int index = gl_VertexID % 6;
    int corner = index < 3 ? index : index - 2;
    vec2 place = vec2((band.x + band.y * float(corner & 1)) * float(LAIGE_STRIP_SAMPLES), band.z * float(corner >> 1));
    gl_Position = vec4(2.0 * place * LAIGE_TO_SAMPLES - 1.0, 0.0, 1.0);
}
