// A corner that is already on the screen.

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) shape: vec4f,
    @location(1) colour: vec4f,
}

@vertex
fn vertex(@location(0) shape: vec4f, @location(1) colour: vec4f, @location(2) place: vec3f) -> Fragment {
    return Fragment(vec4f(place, 1.0), shape, colour);
}

