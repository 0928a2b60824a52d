#version 330 core

struct MaterialData {
    vec3 Kd;
};
uniform MaterialData Material;
uniform float contrast;

in vec3 N;  // eye space; interpolated, so no longer unit

out vec4 fragColor;

void main() {
    vec3 n = normalize(N);
    float skyShare = (1.0 + contrast * n.y) / 1.0;
    vec3 color = skyShare * Material.Kd;
    fragColor = vec4(color, 1.0);
}
