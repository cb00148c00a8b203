// What light adds to varyings.glsl. Its variants are
//   LAIGE_PATCHED  light is read from the quads' patches
//   LAIGE_BOXES    of which some are those of boxes
//   LAIGE_MASKS    a part of some art is unlit

// With patches, it is the first sample of the quad's and the last; or for boxes, their first texel, the scale along
// x, minus their number, and the scale along y.
// Without, its last number is the kind of surface, and the rest are, for
//   LAIGE_PLANE    its normal
//   LAIGE_CARD, LAIGE_FLOOR  its pivot
//   LAIGE_MAPPED   what turns its height map's gradients to steps a pixel, and whether it is faceted
//   LAIGE_BOX      the height of a roof that its depth lacks, and its scale
//   LAIGE_SKY      nothing
flat LAIGE_VARYING vec4 laige_surface;
flat LAIGE_VARYING float laige_unlit;

#ifdef LAIGE_PATCHED
// The pixel's place among the samples. For boxes, it is where its ray is at the quad's height, from the quad's position.
LAIGE_VARYING vec2 laige_patch_at;
#ifdef LAIGE_HEIGHT_MAPS
// For a patch of texels, the samples that each texel adds to that place.
flat LAIGE_VARYING float laige_samples_per_texel;
#endif

// The texture's coordinates of a sample that is `offset` from a patch's first.
vec2 laige_sample_at(uint start, vec2 offset) {
    return (vec2(ivec2(start & 65535u, start >> 16)) + offset + 0.5) * LAIGE_TO_SAMPLES;
}
#else
// A bit for a box's right wall, and one for its left: whether that shows, and is not just art that hangs over its edge.
flat LAIGE_VARYING int laige_walls;
#endif

#ifdef LAIGE_MASKS
// Where in its frame the quad's rectangle starts, in 16 bits each, and where in `laige_art` the frame is.
flat LAIGE_VARYING int laige_mask_start;
flat LAIGE_VARYING int laige_mask_place;
#endif
