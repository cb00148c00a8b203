// What the vertex stage hands to the fragment stage. That reads no uniform, and does only what its variant needs:
//   LAIGE_OPAQUE    tops and walls that fill every pixel
//   LAIGE_SMOOTH    bilinear samples, from mipmaps where the art is shrunk
//   LAIGE_SHARP     tiles that must meet their neighbours exactly, at a zoom that is not whole
//   LAIGE_FOLDED    heights that are not those of one plane
//   LAIGE_HEIGHT_MAPS  and those of pictures that have a height for each texel
//   LAIGE_FADED     only quads whose tint is not opaque, as if it were
//   LAIGE_BEHIND_VEIL  only pixels that are below the height in the second depth buffer; with LAIGE_ORDER, the others
//   LAIGE_SILHOUETTE  only cards that have one, in its colour
//   LAIGE_ORDER     the place in the drawing order for depth; alone, only quads that have no silhouette
//   LAIGE_CUTOFF    the least alpha that writes height
//   LAIGE_MARGIN    a material, and the texels round the art on which it may draw
//   LAIGE_BACKING   white in place of the colour; blending.hpp says why
//   LAIGE_MULTIPLY  the share of light that the colour takes away
//   LAIGE_LIT       light and fog, by the shaders in runtime/light/gl, which follow these
// Global names have a prefix, since a material's own are in the same shader.

#if defined(LAIGE_SMOOTH) || defined(LAIGE_SHARP) || defined(LAIGE_MARGIN) || defined(LAIGE_HEIGHT_MAPS) || defined(LAIGE_LIT_BY_TEXELS)
#define LAIGE_IN_TEXELS
#endif

// A sharp outline is that of the unshrunk picture. Only a pass that draws colour needs its mipmaps as well.
#if defined(LAIGE_SMOOTH) && defined(LAIGE_SHARP) && !defined(LAIGE_CUTOFF)
#define LAIGE_SHARP_COLOUR
#endif

// The pixel's place, and how many times a wall's texture has repeated down to it.
LAIGE_VARYING vec3 laige_place;
flat LAIGE_VARYING float laige_repeat_height;
#ifdef LAIGE_IN_TEXELS
// Places count texels from the top-left of the frame's rectangle. These are the centre of its last texel, and how far
// beyond the centres the quad draws.
flat LAIGE_VARYING vec3 laige_window;
// Scales and moves a place to the texture's coordinates.
flat LAIGE_VARYING vec4 laige_to_atlas;
#else
// Places are the texture's coordinates. The quad draws between these two.
flat LAIGE_VARYING vec4 laige_window;
#endif
flat LAIGE_VARYING float laige_layer;
flat LAIGE_VARYING vec4 laige_tint;

#ifdef LAIGE_SMOOTH
flat LAIGE_VARYING vec4 laige_second_to_atlas;
// The second sample's layer and weight, and within how many pixels of a face's edge a sample is of a single texel.
flat LAIGE_VARYING vec3 laige_second;
#endif

#ifdef LAIGE_SHARP
// With these, the place is the screen's pixel. They give its point of the lattice, and then the texel.
flat LAIGE_VARYING vec3 laige_to_lattice;
// Its third number is -1 for a mirrored picture.
flat LAIGE_VARYING vec3 laige_lattice_origin;
#endif

#ifdef LAIGE_SHARP_COLOUR
// The pixels below the upper edges of a block's right wall and its left.
LAIGE_VARYING vec2 laige_below_edges;
// The distance between the faces' mipmaps, for each sample; and how near an edge a pixel's face is in doubt, which is
// negative unless the outline is sharp.
flat LAIGE_VARYING vec3 laige_face_strides;
#endif

#if defined(LAIGE_SHARP_COLOUR) || (defined(LAIGE_SMOOTH) && defined(LAIGE_HEIGHT_MAPS))
// The frame's corner and page.
flat LAIGE_VARYING vec3 laige_unshrunk;
#endif

#ifdef LAIGE_FOLDED
// Each of the first two planes holds up to a fold, and from there the other does, brought nearer by one of the last two
// of `laige_depths`. Depth is the nearer of those sides, but no nearer than the second of `laige_depths` and no farther
// than the third plane. The first of `laige_depths` is added.
LAIGE_VARYING vec3 laige_planes;
flat LAIGE_VARYING vec4 laige_depths;
#endif

#ifdef LAIGE_HEIGHT_MAPS
// The place in the table of frames of a texel's level, as a product with (x, y, 1).
flat LAIGE_VARYING ivec3 laige_to_level;
// The depth of one level; the levels in a unit of gradient, or 0 if the texels are the projection's pixels; and the
// clearance that a texel needs to be filtered.
flat LAIGE_VARYING vec3 laige_levels;
// Scales and moves a place to the projection's pixels.
flat LAIGE_VARYING vec4 laige_to_pixels;
#endif

#ifdef LAIGE_MARGIN
// The rectangle's corner from the pivot, and 0 if the blend is additive.
flat LAIGE_VARYING vec3 laige_corner_cover;
#endif
