#version 330 core

struct LightData {
    vec3 Position;  // eye space
    vec3 La;
    vec3 Ld;
    vec3 Ls;
};
uniform LightData Light;

struct MaterialData {
    vec3 Ka;
    vec3 Kd;
    vec3 Ks;
    float alpha;  // shininess
};
uniform MaterialData Material;

uniform mat4 ringMatrix;  // the outer ring's coordinates to eye space
uniform vec3 ringTop;     // in the outer ring's coordinates

in vec3 N;   // eye space; interpolated, so no longer unit
in vec3 ec;  // eye space

out vec4 fragColor;

// TODO: bring your own phong function from ex04-phong.

void main() {
    // TODO: carry ringTop into eye space, and light the fragment from there.
    vec3 color = vec3(0.6);
    fragColor = vec4(color, 1.0);
}
