// For cards that are neither scaled nor rotated, at a whole zoom under the nearest filter. Each quad is put on the very
// pixels that quad.frag would choose, so that plain interpolation gives the same picture for much less work.

layout(location = 0) in vec4 position_rotation;
layout(location = 1) in vec2 scale;
layout(location = 2) in vec4 tint;
layout(location = 3) in uint look;

uniform samplerBuffer laige_frames;
uniform vec4 laige_texture;

out vec3 laige_uv;
flat out vec4 laige_tint;

void main() {
    int frame = 3 * int(look & 0xFFFFFFu);
    vec4 rect = texelFetch(laige_frames, frame);
    vec3 corner_page = texelFetch(laige_frames, frame + 1).xyz;
    vec2 unit = vec2(gl_VertexID & 1, gl_VertexID >> 1);

    vec2 origin = laige_snap(laige_ground * position_rotation.xy - vec2(0.0, laige_step * position_rotation.z));
    vec2 edge = origin + scale * (corner_page.xy + unit * rect.zw) - 1.0 / 512.0;
    vec2 screen = ceil((edge - laige_snap(laige_view.xy)) * round(1.0 / laige_view.z) - 0.5);
    gl_Position = vec4(screen / laige_viewport.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);

    laige_uv = vec3((rect.xy + unit * rect.zw) * laige_texture.xy, corner_page.z);
    laige_tint = vec4(tint.rgb * tint.a, (look >> 28u & 1u) == 0u ? tint.a : 0.0);
}
