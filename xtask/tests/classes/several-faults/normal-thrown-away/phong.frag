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

vec3 getAmbient() { return Material.Ka * Light.La; }
float sat(float x) { return x < 0.0 ? 0.0 : x; }

void main() {
    vec3 norm = N;
    normalize(norm);
    vec3 s = Light.Position;
    s -= ec;
    s = normalize(s);
    vec3 view = normalize(vec3(0.0) - ec);
    float sDotN = sat(dot(s, norm));
    vec3 sum = Light.Ld * Material.Kd * sDotN;
    if (sDotN > 0.0) {
        vec3 refl = reflect(s, norm);
        sum += Light.Ls * Material.Ks * pow(sat(dot(norm, normalize(view + s))), Material.alpha);
    }
    vec3 color = getAmbient() + sum;
    fragColor = vec4(color, 1.0);
}
