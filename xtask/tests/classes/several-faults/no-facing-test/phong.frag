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
    vec3 norm = normalize(N);
    vec3 lightDir = normalize(Light.Position - ec);
    vec3 viewDir = normalize(-ec);
    vec3 amb = Light.La * Material.Ka;
    float lambert = dot(norm, lightDir);
    vec3 diff = vec3(0.0);
    vec3 spec = vec3(0.0);
    vec3 refl = reflect(-lightDir, norm);
    diff = lambert * Light.Ld * Material.Kd;
    spec = pow(max(dot(refl, viewDir), 0.0), Material.alpha) * Light.Ls * Material.Ks;
    vec3 result = amb + diff + spec;
    fragColor = vec4(result, 1.0);
}
