// The belt's own sky, with its sun and its ringed planet, seen through air and clouds.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) face: u32,
    @location(2) toward: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = corner_of(index);
    let toward = rotate(day.sky_turn, on_cube(index / 6u, uv));
    return Fragment(frame.clip_from_world * vec4f(toward, 0.0), uv, index / 6u, toward);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let direction = normalize(in.toward);
    let texel = textureSampleLevel(sky_faces, smooth_sampler, in.uv, in.face, 0.0);
    let squared = texel * texel;
    let cubed = squared.rgb * squared.rgb * squared.rgb;
    // The second roughly undoes `tone`.
    let space = select(squared.rgb * 1.2 + cubed * cubed * 3.0, squared.rgb * (1.0 + 63.0 * squared.a), IS_FINE);
    let up = saturate(direction.y * 4.0);
    let clear = air(direction);
    // Daylight drowns what is faint.
    let sky = clear + space * up * (0.3 + 0.6 * saturate(space.r * 2.5));

    let uv = direction.xz / (max(direction.y, 0.0) + 0.22) * 0.15 + vec2f(cycle(), 0.55);
    let cloud = textureSampleLevel(clouds, repeating, uv, 0.0);
    let depth = cloud.r - 1.0 + day.overcast - 0.1 * direction.y;
    let cover = saturate(depth * 16.0) * saturate(direction.y * 9.0 - 0.1);
    let lit = saturate(cloud.g * 1.1 - depth * 1.6);
    let vapour = mix(day.skylight * 0.45 + day.horizon * 0.4, day.cloud, lit) + (clear - day.zenith) * 0.25;
    return vec4f(shown(mix(sky, vapour, cover * cover * (3.0 - 2.0 * cover) * (0.55 + 0.4 * up))), 1.0);
}
