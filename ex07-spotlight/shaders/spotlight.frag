#version 330 core

struct LightData {
    vec3 Position;  // eye space
    vec3 La;
    vec3 Ld;
    vec3 Ls;
    vec3 Direction;  // eye space, unit, the way the beam points
    float Exponent;
    float Cutoff;    // half-angle, in degrees
};
uniform LightData Light;

struct MaterialData {
    vec3 Ka;
    vec3 Kd;
    vec3 Ks;
    float alpha;  // shininess
};
uniform MaterialData Material;

in vec3 N;   // eye space; interpolated, so no longer unit
in vec3 ec;  // eye space

out vec4 fragColor;

// TODO: bring your own phong function from ex04-phong, and split off its direct part.

void main() {
    // TODO: scale the direct light by the spot factor.
    vec3 color = vec3(0.6);
    fragColor = vec4(color, 1.0);
}
