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

struct FogData {
    float minDist;
    float maxDist;
    vec3 color;
    float density;
    bool exponential;
};
uniform FogData Fog;

in vec3 N;   // eye space; interpolated, so no longer unit
in vec3 ec;  // eye space

out vec4 fragColor;

// TODO: bring your own phong function from ex04-phong.

void main() {
    // TODO: light the fragment, and blend it with the fog's colour.
    vec3 color = vec3(0.6);
    fragColor = vec4(color, 1.0);
}
