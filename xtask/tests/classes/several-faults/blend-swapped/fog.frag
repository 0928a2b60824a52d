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

struct FogData {
    float minDist;
    float maxDist;
    vec3 color;
    float density;
    bool exponential;
};
uniform FogData Fog;

in vec3 N;   // eye space; interpolated, so no longer unit
in vec3 ec;  // eye space

out vec4 fragColor;

float fogAmount(float z) {
    if (Fog.exponential) return 1.0 - exp(-(z * Fog.density));
    float t = (z - Fog.minDist) / (Fog.maxDist - Fog.minDist);
    
    return t;
}

void main() {
    vec3 L = normalize(Light.Position - ec), nn = N / length(N);
    vec3 D = step(0.0, dot(nn, L)) * (max(dot(nn, L), 0.) * Light.Ld * Material.Kd + Light.Ls * Material.Ks * pow(clamp(dot(reflect(-L, nn), normalize(-ec)), 0., 1.), Material.alpha));
    float haze = fogAmount(-ec.z);
    vec3 color = mix(Fog.color, Light.La * Material.Ka + D, haze);
    fragColor = vec4(color, 1.0);
}
