#version 330 core

struct MaterialData {
    vec3 Kd;
};
uniform MaterialData Material;
uniform float contrast;

in vec3 N;  // eye space; interpolated, so no longer unit

out vec4 fragColor;

void main() {
    // TODO: the brighter, the more the surface faces up.
    vec3 color = Material.Kd;
    fragColor = vec4(color, 1.0);
}
