// A tapered capsule of light between two points, laid out in pixels so that it always faces the eye.

// Thinner than this and it would flicker, so it is drawn this wide and dimmer.
const LEAST_RADIUS_PX = 1.5;
const NEAR = 1.0;

struct Fragment {
    @builtin(position) clip: vec4f,
    // Pixels along the axis from the first end, and across it.
    @location(0) at: vec2f,
    // The radius in pixels at each end, then the strength at each end.
    @location(1) @interpolate(flat, either) ends: vec4f,
    // The colour, and the whiteness of the core.
    @location(2) @interpolate(flat, either) colour: vec4f,
    // The length in pixels, and whether it is hollow.
    @location(3) @interpolate(flat, either) form: vec2f,
}

// Slides an end that is behind the eye along to the near plane.
fn before_eye(point: vec4f, other: vec4f) -> vec4f {
    return select(point, mix(point, other, (NEAR - point.w) / (other.w - point.w)), point.w < NEAR);
}

@vertex
fn vertex(
    @location(0) corner: vec2f,
    @location(1) first: vec4f,
    @location(2) first_strength: f32,
    @location(3) second: vec4f,
    @location(4) second_strength: f32,
    @location(5) colour: vec4f,
    @location(6) capped_and_hollow: vec2f,
) -> Fragment {
    let clip_first = frame.clip_from_world * vec4f(first.xyz, 1.0);
    let clip_second = frame.clip_from_world * vec4f(second.xyz, 1.0);
    if max(clip_first.w, clip_second.w) <= NEAR {
        return Fragment();
    }
    let a = before_eye(clip_first, clip_second);
    let b = before_eye(clip_second, clip_first);
    let distances = vec2f(a.w, b.w);
    let metres = vec2f(first.w, second.w);
    let true_radii = metres * frame.focal_px / distances;
    let radii = max(true_radii, vec2f(LEAST_RADIUS_PX));
    // What is about to engulf the eye fades away instead.
    let clear = saturate(distances / metres - 0.6);
    let strengths = vec2f(first_strength, second_strength) * sqrt(true_radii / radii) * clear;

    let start = a.xy / a.w * frame.half_size_px;
    let span = b.xy / b.w * frame.half_size_px - start + vec2f(1e-3, 0.0);
    let length_px = length(span);
    let axis = span / length_px;
    let far_end = corner.x > 0.0;
    let widest = max(radii.x, radii.y);
    // Seen end-on, the wider end's cap reaches past the narrower end.
    let cap = max(select(radii.x, radii.y, far_end), widest - length_px) * capped_and_hollow.x;
    let at = vec2f(select(-cap, length_px + cap, far_end), corner.y * widest);
    let pixel = start + axis * at.x + vec2f(-axis.y, axis.x) * at.y;
    // Brought forward by part of its radius, so that what it sits on doesn't slice it.
    let depths = NEAR / max(distances - metres * 0.6, vec2f(NEAR));
    let clip = vec4f(pixel / frame.half_size_px, select(depths.x, depths.y, far_end), 1.0);
    return Fragment(clip, at, vec4f(radii, strengths), colour, vec2f(length_px, capped_and_hollow.y));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let along = saturate(in.at.x / in.form.x);
    let end = mix(in.ends.xz, in.ends.yw, along);
    let out = min(length(in.at - vec2f(along * in.form.x, 0.0)) / end.x, 1.0);
    let inside = 1.0 - out;
    let soft = inside * inside;
    let o4 = out * out * out * out;
    let ring = o4 * o4 * min(inside * 24.0, 1.0);
    let core = soft * soft * in.colour.a * 1.6;
    return vec4f(saturate((in.colour.rgb * mix(soft * 1.5, ring, in.form.y) + core) * end.y), 0.0);
}
