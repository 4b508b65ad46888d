vec3 effect(vec2 uv) { return colorAt(1.0 - uv); }
