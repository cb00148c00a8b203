uvec4 laige_bits_at(usampler2D table, int index) {
    return texelFetch(table, ivec2(index & (1 << LAIGE_WIDTH_SHIFT) - 1, index >> LAIGE_WIDTH_SHIFT), 0);
}

int laige_word_at(usampler2D table, int index) {
    uvec4 four = laige_bits_at(table, index >> 2);
    uvec2 two = (index & 2) == 0 ? four.xy : four.zw;
    return int((index & 1) == 0 ? two.x : two.y);
}

// Of a texel of a height map. height_map_table.hpp says how it is packed.
vec2 laige_gradient_in(int word) {
    return vec2(ivec2(word << 8, word) >> 24);
}
