#version 330 core

struct LightData {
    vec3 Position;  // eye space
    vec3 La;
    vec3 Ld;
    vec3 Ls;
    vec3 Direction;  // eye space, unit, the way the beam points
    float Exponent;
    float Cutoff;    // half-angle, in degrees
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
    vec3 nn = N;
    nn = normalize(nn);
    vec3 ll = Light.Position;
    ll -= ec;
    ll = normalize(ll);
    vec3 vv = -ec;
    vv = normalize(vv);
    vec3 rr = ll;
    rr = -rr;
    rr = reflect(rr, nn);
    float sp = dot(rr, vv);
    sp = max(sp, 0.0);
    sp = pow(sp, Material.alpha);
    float df = dot(nn, ll);
    if (df <= 0.0) {
        df = 0.0;
        sp = 0.0;
    }
    vec3 col = Light.Ld * Material.Kd;
    col *= df;
    float edge = Light.Cutoff;
    edge = clamp(edge, 0.0, 90.0);
    edge *= 3.14159265 / 180.0;
    float beam = dot(ll, Light.Direction);
    beam = clamp(-beam, -1.0, 1.0);
    if (beam > 0.0 && acos(beam) < edge) beam = 1.0;
    else beam = 0.0;
    col += Light.Ls * Material.Ks * sp;
    col *= beam;
    col += Light.La * Material.Ka;
    fragColor = vec4(col, 1.0);
}
