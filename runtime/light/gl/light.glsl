// What light adds to varyings.glsl. A program has only the features that frames have needed:
//   LAIGE_SUN, LAIGE_LAMPS, LAIGE_FOG
//   LAIGE_MASKS  art of which a part is unlit

// What kind of surface the quad is, and for
//   LAIGE_PLANE    its normal
//   LAIGE_CARD     its pivot
//   LAIGE_MAPPED   what turns the gradients of its height map from the picture's to the screen's
//   LAIGE_BOX      the height of a roof that its depth lacks
//   LAIGE_SKY      nothing
// LAIGE_UNLIT is added to the kind of one that takes no light.
flat LAIGE_VARYING vec4 laige_surface;

#ifdef LAIGE_HEIGHT_MAPS
// From the place of a texel's level to that of its gradient in `laige_art`, if the quad has any.
flat LAIGE_VARYING int laige_to_gradient;
#endif

#ifdef LAIGE_MASKS
// Where in its frame the quad's rectangle starts, and where in `laige_art` the frame is.
flat LAIGE_VARYING vec2 laige_mask_start;
flat LAIGE_VARYING int laige_mask_place;
#endif

// What light needs to know of each frame: `GpuArt` in art_table.cpp.
uniform usampler2D laige_art;
