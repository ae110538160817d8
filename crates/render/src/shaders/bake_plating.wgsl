// The plating of all hulls: its lightness in `r`, its gloss in `g` and its slope in `ba`.

@fragment
fn fragment(texel: Texel) -> @location(0) vec4f {
    let blur = dpdx(texel.uv.x);
    // Splits the square again and again, across its longer side, down to the panel that this texel is in.
    var low = vec2f(0.0);
    var high = vec2f(1.0);
    var dice = random(vec3f(1.0));
    for (var depth = 0; depth < 6; depth++) {
        let size = high - low;
        let axis = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), size.x * 1.5 > size.y);
        let split = low + size * (0.3 + 0.4 * dice.x);
        let is_beyond = dot(texel.uv - split, axis) > 0.0;
        let moves = axis * f32(depth < 4 || dice.y > 0.3);
        low = mix(low, split, moves * f32(is_beyond));
        high = mix(high, split, moves * f32(!is_beyond));
        dice = random(floor(vec3f(low + high, dice.y) * 512.0));
    }
    let inset = min(texel.uv - low, high - texel.uv);
    let edge = min(inset.x, inset.y);
    let seam = saturate((0.004 - edge) / blur + 0.5) * min(0.007 / blur, 1.0);
    let sharp = saturate(1.5 - blur * 160.0);
    let bevel = sign(texel.uv * 2.0 - low - high) * saturate((0.011 - inset) * 200.0) * sharp;
    let rivet = saturate(1.5 - length(inset - 0.018) * 280.0) * sharp;
    let slats = saturate(sin(texel.uv.y * 260.0) * 2.0 * sharp + 0.5);
    let vent = f32(dice.z > 0.86 && edge > 0.022) * (0.35 + 0.55 * slats);
    let grime = clouds(vec3f(texel.uv * vec2f(22.0, 6.0), 0.5), 4) * sharp;
    let lightness = (0.68 + 0.3 * dice.w + 0.22 * grime) * (1.0 - 0.75 * seam) * (1.0 - vent) * (1.0 - 0.5 * rivet);
    let gloss = (0.45 + 0.5 * dice.x + 0.5 * grime) * (1.0 - seam) * (1.0 - vent);
    return vec4f(lightness, gloss, 0.5 + bevel * 0.22 + (dice.zw - 0.5) * 0.05);
}
