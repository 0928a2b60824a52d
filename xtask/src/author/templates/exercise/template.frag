#version 330 core

struct MaterialData {
    vec3 Kd;
};
uniform MaterialData Material;
uniform float contrast;

in vec3 N;  // eye space; interpolated, so no longer unit

out vec4 fragColor;

void main() {
    // BEGIN SOLUTION
    //> // TODO: the brighter, the more the surface faces up.
    //> vec3 color = Material.Kd;
    vec3 n = normalize(N);  //= the unit normal n
    float skyShare = (1.0 + contrast * n.y) / 2.0;  //= the sky's share
    vec3 color = skyShare * Material.Kd;  //= the colour
    // END SOLUTION
    fragColor = vec4(color, 1.0);
}
