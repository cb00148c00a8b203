// Finds a pixel's texel and height from its place on the screen, not by interpolation, whose rounding differs from
// one quad to the next. WRITES_HEIGHT or TESTS_HEIGHT chooses the pass.

flat in vec4 v_rect;
flat in vec4 v_to_texels;
flat in vec4 v_origin_corner;
flat in vec4 v_tint;
flat in vec4 v_page_z_repeats_cover;
flat in int v_shape;

uniform sampler2DArray atlas;
uniform vec3 atlas_info;  // one over the page's size, and 1 under the nearest filter
uniform vec4 block_drop;  // by pixel offset: how far down the ray the right wall is, then the left
uniform vec2 block_edge;  // the same at the cell's centre
uniform vec4 card_fold;   // for each ground axis: tiles in a pixel sideways, and its slope
uniform float height_bias;

out vec4 colour;

float height_at(vec2 offset, float row) {
    float z = v_page_z_repeats_cover.y;
    if (v_shape == CARD) {
        vec2 fold = clamp(offset.x * card_fold.xz, 0.0, 1.0) * card_fold.yw;
        return z + max(0.0, max(fold.x, fold.y) - offset.y) / step_pixels;
    }
    if (v_shape == BLOCK) {
        vec2 drop = vec2(dot(block_drop.xy, offset), dot(block_drop.zw, offset)) + block_edge;
        return z - max(0.0, max(drop.x, drop.y));
    }
    return v_shape > TOP ? z - row / v_rect.w : z;
}

// Higher is nearer. The range is twice the domain's, for what stands on the highest ground.
float depth_of(float height) {
    return clamp(0.5 - height / 8192.0, 0.0, 1.0);
}

void main() {
    vec2 screen = vec2(gl_FragCoord.x - viewport.x, viewport.y + viewport.w - gl_FragCoord.y);
    // Half a lattice step keeps samples off the boundaries between texels.
    vec2 offset = snap(view.xy + screen * view.z) - v_origin_corner.xy + 1.0 / 512.0;
    vec2 texel = mat2(v_to_texels) * offset - v_origin_corner.zw;
    vec2 size = v_rect.zw;
    bool inside = v_shape >= TOP || (all(greaterThanEqual(texel, vec2(0.0))) && all(lessThan(texel, size)));

    float repeats = v_page_z_repeats_cover.z;
    float row = clamp(texel.y, 0.0, size.y * repeats);
    texel.y = row - min(floor(row / size.y), repeats - 1.0) * size.y;
    if (atlas_info.z > 0.0) texel = floor(texel) + 0.5;
    vec2 uv = (v_rect.xy + clamp(texel, vec2(0.5), size - 0.5)) * atlas_info.xy;
    colour = inside ? textureLod(atlas, vec3(uv, v_page_z_repeats_cover.x), 0.0) * v_tint : vec4(0.0);

#if defined(WRITES_HEIGHT)
    if (colour.a < 0.99) discard;
    gl_FragDepth = depth_of(height_at(offset, row));
#elif defined(TESTS_HEIGHT)
    gl_FragDepth = depth_of(height_at(offset, row) + height_bias);
#endif
    colour.a *= v_page_z_repeats_cover.w;
}
