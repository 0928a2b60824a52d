#version 330 core

struct PointLight {
    vec3 position;  // eye space
    vec3 color;
};
uniform PointLight Lights[8];
uniform int lightCount;

uniform float ambient;
uniform vec3 ambientColor;
uniform float attenuation;
uniform float shininess;
uniform bool halfway;
uniform vec3 materialColor;

in vec3 N;   // eye space; interpolated, so no longer unit
in vec3 ec;  // eye space

out vec4 fragColor;

// TODO: a function for what one light adds may help.

void main() {
    // TODO: add up the ambient light and the first lightCount lights.
    vec3 color = materialColor;
    fragColor = vec4(color, 1.0);
}
