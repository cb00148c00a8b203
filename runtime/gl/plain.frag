in vec3 laige_uv;
flat in vec4 laige_tint;

uniform sampler2DArray laige_atlas;

out vec4 laige_colour;

void main() {
    laige_colour = texture(laige_atlas, laige_uv) * laige_tint;
}
