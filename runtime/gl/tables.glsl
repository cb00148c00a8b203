uvec4 laige_bits_at(usampler2D table, int index) {
    return texelFetch(table, ivec2(index & (1 << LAIGE_WIDTH_SHIFT) - 1, index >> LAIGE_WIDTH_SHIFT), 0);
}
