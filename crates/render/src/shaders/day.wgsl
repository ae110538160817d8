// What every shader of a planet's surface is given.

struct Day {
    shadow_from_island: mat4x4f,
    // A quaternion.
    sky_turn: vec4f,
    eye: vec3f,
    // The metres at which haze hides half of a thing.
    clearness: f32,
    sun: vec3f,
    // The size of the shadow map's texels in metres, and the distance by which shadows have faded.
    texel: f32,
    zenith: vec3f,
    shadow_reach: f32,
    horizon: vec3f,
    overcast: f32,
    glare: vec3f,
    cover_reach: f32,
    sunlight: vec3f,
    texel_uv: f32,
    skylight: vec3f,
    bounce: vec3f,
    cloud: vec3f,
}

struct Corner {
    @location(0) position: vec3f,
    // With how far it sways.
    @location(1) normal: vec4f,
    // With its glow.
    @location(2) colour: vec4f,
    // Its grain and that one's size, both in 255ths, the lamplight on it, and whether it is ground cover.
    @location(3) traits: vec4f,
}

