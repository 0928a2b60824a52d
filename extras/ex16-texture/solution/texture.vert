#version 330 core

uniform mat4 projectionMatrix;
uniform mat4 modelViewMatrix;
uniform mat3 normalMatrix;

in vec3 VertexPosition;  // object space
in vec3 VertexNormal;    // object space, unit
in vec2 VertexTexcoords;

out vec3 N;   // eye space
out vec3 ec;  // eye space
out vec2 uv;

void main() {
    vec4 eyePosition = modelViewMatrix * vec4(VertexPosition, 1.0);
    ec = eyePosition.xyz;
    N = normalize(normalMatrix * VertexNormal);  //= the vertex's unit normal in eye space
    // BEGIN SOLUTION
    //> // TODO: hand on this vertex's place in the picture.
    //> uv = vec2(0.0);
    uv = VertexTexcoords;
    // END SOLUTION
    gl_Position = projectionMatrix * eyePosition;
}
