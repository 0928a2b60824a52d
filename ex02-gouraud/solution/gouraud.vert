#version 330 core

uniform mat4 projectionMatrix;
uniform mat4 modelViewMatrix;
uniform mat3 normalMatrix;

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

in vec3 VertexPosition;  // object space
in vec3 VertexNormal;    // object space, unit

out vec3 colorOut;

// BEGIN SOLUTION
//> // TODO: write the Phong model as a function. You will use it again in later exercises.
vec3 ambient() {
    return Light.La * Material.Ka;  //= the ambient term
}

vec3 diffuse(float nDotL) {
    return nDotL * Light.Ld * Material.Kd;  //= the diffuse term
}

vec3 specular(vec3 n, vec3 l, vec3 v) {
    // reflect() takes the direction in which the light travels.
    vec3 r = reflect(-l, n);  //= the mirror direction r
    // pow() of a negative number is undefined.
    float rDotV = max(dot(r, v), 0.0);  //= the cosine r·v, never below 0
    return pow(rDotV, Material.alpha) * Light.Ls * Material.Ks;  //= the specular term
}

vec3 direct(vec3 n, vec3 l, vec3 v) {
    float nDotL = dot(n, l);  //= the cosine n·l
    // A light behind the surface gives neither term.
    if (nDotL <= 0.0) return vec3(0.0);
    return diffuse(nDotL) + specular(n, l, v);
}

vec3 phong(vec3 n, vec3 l, vec3 v) {
    return ambient() + direct(n, l, v);  //= the sum of the ambient and the direct light
}
// END SOLUTION

void main() {
    vec4 eyePosition = modelViewMatrix * vec4(VertexPosition, 1.0);
    vec3 ec = eyePosition.xyz;  //= the position in eye space
    vec3 n = normalize(normalMatrix * VertexNormal);  //= the unit normal n
    // BEGIN SOLUTION
    //> // TODO: find l and v, and light the vertex.
    //> colorOut = vec3(0.6);
    vec3 l = normalize(Light.Position - ec);  //= the unit vector l from the surface to the light
    vec3 v = normalize(-ec);  //= the unit vector v from the surface to the eye
    colorOut = phong(n, l, v);
    // END SOLUTION
    gl_Position = projectionMatrix * eyePosition;
}
