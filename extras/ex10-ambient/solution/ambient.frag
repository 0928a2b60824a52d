#version 330 core

uniform float ambient;       // the light's strength
uniform vec3 ambientColor;
uniform vec3 materialColor;  // set for each object

out vec4 fragColor;

void main() {
    // BEGIN SOLUTION
    //> // TODO: the share of the ambient light that this object reflects.
    //> vec3 color = vec3(0.6);
    vec3 color = ambient * ambientColor * materialColor;  //= the reflected ambient light
    // END SOLUTION
    fragColor = vec4(color, 1.0);
}
