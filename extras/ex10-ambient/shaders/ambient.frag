#version 330 core

uniform float ambient;       // the light's strength
uniform vec3 ambientColor;
uniform vec3 materialColor;  // set for each object

out vec4 fragColor;

void main() {
    // TODO: the share of the ambient light that this object reflects.
    vec3 color = vec3(0.6);
    fragColor = vec4(color, 1.0);
}
