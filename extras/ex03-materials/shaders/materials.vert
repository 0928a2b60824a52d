#version 330 core

uniform mat4 projectionMatrix;
uniform mat4 modelViewMatrix;
uniform mat3 normalMatrix;
uniform int part;

in vec3 VertexPosition;  // object space
in vec3 VertexNormal;    // object space, unit

out vec3 colorOut;

// TODO: write the three materials, and bring your own phong function from ex02-gouraud.

void main() {
    vec4 eyePosition = modelViewMatrix * vec4(VertexPosition, 1.0);
    vec3 ec = eyePosition.xyz;
    vec3 n = normalize(normalMatrix * VertexNormal);
    // TODO: choose this part's material, and light the vertex from the eye.
    colorOut = vec3(0.6);
    gl_Position = projectionMatrix * eyePosition;
}
