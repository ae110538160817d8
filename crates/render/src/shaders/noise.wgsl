// The noise that baked textures are made of.

// Turns the lattice between octaves, so that its axes never line up.
const TWIST = mat3x3f(0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64);
const STRIDES = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

fn key_of(cell: vec3f) -> u32 {
    let parts = bitcast<vec3u>(vec3i(cell)) * STRIDES;
    return parts.x + parts.y + parts.z;
}

// Four numbers from 0 to 1.
fn hash(keys: vec4u) -> vec4f {
    var bits = (keys ^ (keys >> vec4u(15u))) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> vec4u(13u))) * 0x297a2d39u;
    return vec4f(vec4i(bits >> vec4u(8u))) / 16777216.0;
}

fn random(cell: vec3f) -> vec4f {
    return hash(key_of(cell) + vec4u(0x1234567u, 0x68e31da4u, 0xb5297a4du, 0x1b56c4e9u));
}

// Value noise from -1 to 1 in `w`, and its gradient in `xyz`.
fn noise(point: vec3f) -> vec4f {
    let f = fract(point);
    let blend = f * f * (3.0 - 2.0 * f);
    let keys = key_of(floor(point)) + vec4u(0u, STRIDES.x, STRIDES.y, STRIDES.x + STRIDES.y);
    let near = hash(keys);
    let along_z = hash(keys + STRIDES.z) - near;
    let square = near + along_z * blend.z;
    let edge = mix(square.xy, square.zw, blend.y);
    let edge_z = mix(along_z.xy, along_z.zw, blend.y);
    let slope = vec3f(
        edge.y - edge.x,
        mix(square.z - square.x, square.w - square.y, blend.x),
        mix(edge_z.x, edge_z.y, blend.x),
    );
    return vec4f(slope * 12.0 * f * (1.0 - f), mix(edge.x, edge.y, blend.x) * 2.0 - 1.0);
}

fn clouds(point: vec3f, octaves: i32) -> f32 {
    var at = point;
    var weight = 0.5;
    var sum = 0.0;
    for (var i = 0; i < octaves; i++) {
        sum += weight * noise(at).w;
        at = TWIST * at * 2.13 + 5.2;
        weight *= 0.56;
    }
    return sum;
}

// Up to half a step of a byte, either way.
fn dither(pixel: vec2f) -> f32 {
    return (random(vec3f(pixel, 0.0)).x - 0.5) / 255.0;
}

