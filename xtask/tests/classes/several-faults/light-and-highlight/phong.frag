#version 330 core

struct LightData {
    vec3 Position;  // eye space
    vec3 La;
    vec3 Ld;
    vec3 Ls;
};
uniform LightData Light;

struct MaterialData {
    vec3 Ka;
    vec3 Kd;
    vec3 Ks;
    float alpha;  // shininess
};
uniform MaterialData Material;

in vec3 N;   // eye space; interpolated, so no longer unit
in vec3 ec;  // eye space

out vec4 fragColor;


void main() {
    vec3 L = normalize(Light.Position.xyz), nn = N / length(N);
    vec3 D = (max(dot(nn, L), 0.) * Light.Ld * Material.Kd + Light.Ls * Material.Ks * pow(clamp(dot(reflect(-L, nn), normalize(-ec)), 0., 1.), Material.alpha));
    vec3 color = Light.La * Material.Ka + D;
    fragColor = vec4(color, 1.0);
}
