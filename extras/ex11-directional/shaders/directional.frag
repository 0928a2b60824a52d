#version 330 core

uniform float ambient;
uniform vec3 ambientColor;
uniform float lightIntensity;
uniform vec3 lightColor;
uniform vec3 lightDirection;  // eye space, towards the light, not unit
uniform vec3 materialColor;

in vec3 N;  // eye space; interpolated, so no longer unit

out vec4 fragColor;

void main() {
    // TODO: add the ambient and the directional light, clamp the sum, and colour it.
    vec3 color = materialColor;
    fragColor = vec4(color, 1.0);
}
