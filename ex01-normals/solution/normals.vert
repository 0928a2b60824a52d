#version 330 core

uniform mat4 projectionMatrix;
uniform mat4 modelViewMatrix;
uniform mat3 normalMatrix;

in vec3 VertexPosition;  // object space
in vec3 VertexNormal;    // object space, unit

out vec3 colorOut;

void main() {
    // BEGIN SOLUTION
    //> // TODO: compute the colour from VertexNormal.
    //> colorOut = vec3(0.6);
    vec3 mapped = (VertexNormal + 1.0) / 2.0;  //= the normal m, mapped to 0..1
    colorOut = normalize(normalMatrix * mapped);  //= `normalMatrix * mapped` the transformed vector t //= the unit vector that is the colour
    // END SOLUTION
    gl_Position = projectionMatrix * modelViewMatrix * vec4(VertexPosition, 1.0);
}
