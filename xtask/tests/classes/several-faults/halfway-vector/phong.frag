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

vec3 lit(vec3 normal, vec3 toLight, vec3 toEye) {
    float lambert = dot(normal, toLight);
    if (lambert <= 0.0) return vec3(0.0);
    vec3 mirror = 2.0 * dot(normal, toLight) * normal - toLight;
    float shine = pow(max(0.0, dot(normal, normalize(toEye + toLight))), Material.alpha);
    return Material.Kd * Light.Ld * lambert + Material.Ks * Light.Ls * shine;
}

void main() {
    vec3 toLight = normalize(Light.Position - ec);
    vec3 d1 = lit(normalize(N), toLight, -normalize(ec));
    vec3 color = Material.Ka * Light.La + d1;
    fragColor = vec4(color, 1.0);
}
