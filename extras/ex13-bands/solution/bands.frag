#version 330 core

in float intensity;

out vec4 fragColor;

vec3 band(float i) {
    // BEGIN SOLUTION
    //> // TODO: one of five flat colours.
    //> return vec3(i);
    if (i > 0.95) return vec3(1.0, 1.0, 1.0);
    if (i > 0.75) return vec3(1.0, 0.0, 0.0);
    if (i > 0.5) return vec3(0.0, 1.0, 0.0);
    if (i > 0.25) return vec3(0.0, 0.0, 1.0);
    return vec3(1.0, 1.0, 0.0);
    // END SOLUTION
}

void main() {
    fragColor = vec4(band(intensity), 1.0);
}
