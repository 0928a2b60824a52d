#version 330 core

uniform mat4 projectionMatrix;
uniform mat4 modelViewMatrix;
uniform vec3 lightDirection;  // object space, towards the light, unit

in vec3 VertexPosition;  // object space
in vec3 VertexNormal;    // object space, unit

out float intensity;

void main() {
    // BEGIN SOLUTION
    //> // TODO: how far this vertex faces the light.
    //> intensity = 0.6;
    intensity = dot(lightDirection, VertexNormal);  //= the intensity at the vertex
    // END SOLUTION
    gl_Position = projectionMatrix * modelViewMatrix * vec4(VertexPosition, 1.0);
}
