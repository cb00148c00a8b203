// `Uniforms` in light_shaders.hpp.
uniform vec4 laige_light[13];
#define LAIGE_PIXEL_TO_GROUND mat2(laige_light[0])
#define LAIGE_FIRST_GROUND laige_light[1].xy
#define LAIGE_RAY laige_light[1].zw
#define LAIGE_RIGHT_NORMAL laige_light[2].xy
#define LAIGE_LEFT_NORMAL laige_light[2].zw
#define LAIGE_STEPS_NEARER laige_light[3].xy
#define LAIGE_ZOOM laige_light[3].z
#define LAIGE_STEPS_PER_TEXEL laige_light[3].w
#define LAIGE_AMBIENT laige_light[4].rgb
#define LAIGE_SHADOW_STRENGTH laige_light[4].a
#define LAIGE_SUN_COLOUR laige_light[5].rgb
#define LAIGE_TILES_PER_STEP laige_light[5].a
#define LAIGE_TOWARDS_SUN laige_light[6].xy
#define LAIGE_SUN_LIFT laige_light[6].zw
#define LAIGE_TO_SUN_MAP laige_light[7]
#define LAIGE_LISTS_CORNER laige_light[8].xy
#define LAIGE_LISTS_SIZE laige_light[8].zw
#define LAIGE_LISTS_PER_TILE laige_light[9].x
#define LAIGE_FOG_ELSEWHERE laige_light[9].y
#define LAIGE_TO_LAMP_MAPS laige_light[9].zw
#define LAIGE_FOG_MIDDLE laige_light[10].xy
#define LAIGE_FOG_REACH laige_light[10].zw
#define LAIGE_TO_FOG laige_light[11].xy
#define LAIGE_TO_SAMPLES laige_light[11].zw
#define LAIGE_SUN_BIAS laige_light[12].x

// What light needs to know of each frame: `GpuArt` in art_table.cpp.
uniform usampler2D laige_art;
// This frame's patches, as patches.hpp lays them out.
uniform usampler2D laige_patches;
