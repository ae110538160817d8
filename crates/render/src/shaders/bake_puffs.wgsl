// Four billows, two by two: their opacity in `r`, how hot each part burns in `g`, and how it is lit in `b`.

@fragment
fn fragment(texel: Texel) -> @location(0) vec4f {
    let at = fract(texel.uv * 2.0) * 2.0 - 1.0;
    var point = vec3f(at * 1.9, dot(floor(texel.uv * 2.0), vec2f(7.0, 19.0)));
    var lumps = vec4f(0.0);
    var weight = 0.55;
    for (var octave = 0; octave < 5; octave++) {
        let bump = noise(point);
        lumps += bump * sign(bump.w) * weight;
        point = point * 2.1 + 3.7;
        weight *= 0.58;
    }
    let inside = saturate(1.0 - length(at));
    let density = smoothstep(0.12, 0.62, inside * (0.55 + 1.7 * lumps.w)) * smoothstep(0.18, 0.3, inside);
    let heat = saturate(inside * 0.45 + lumps.w * 1.05 - 0.04);
    return vec4f(density, heat, saturate(0.25 + 0.55 * lumps.w + 0.3 * at.x - lumps.x * 0.12), 1.0);
}
