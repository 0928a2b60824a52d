#version 330 core

in float intensity;

out vec4 fragColor;

vec3 band(float i) {
    // TODO: one of five flat colours.
    return vec3(i);
}

void main() {
    fragColor = vec4(band(intensity), 1.0);
}
