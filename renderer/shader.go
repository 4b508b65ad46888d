package renderer

// Shader is a game's own GLSL, for a [Material] or a full-screen effect. It must be valid
// both as GLSL 3.30 and as GLSL ES 3.00, and has no #version. docs/shaders.md says what it
// can read and write.
//
//	stripes := &renderer.Shader{Source: `
//		uniform float count;
//		void surface(inout Surface s) { s.color *= step(0.5, fract(s.uv.x * count + time)); }`}
//	stripes.Set("count", 8)
//
// A material's defines surface, vertex or both, and an effect's defines effect. Meshes that
// hold the same pointer share one set of parameters, and are drawn together.
type Shader struct {
	// Source is the text. If it is empty, Path names a file of it in the adapter's file system.
	Source string `json:",omitempty"`
	Path   string `json:",omitempty"`
	// Params has the values of its uniforms of the types float, vec2, vec3 and vec4, by name.
	// One that is left out is 0.
	Params map[string][]float64 `json:",omitempty"`
	// Textures has the paths of the files that its uniforms of the type sampler2D read, by
	// name. It may have four.
	Textures map[string]string `json:",omitempty"`
}

// Set gives a parameter its numbers. It allocates only for a new one.
func (s *Shader) Set(name string, numbers ...float64) {
	if s.Params == nil {
		s.Params = map[string][]float64{}
	}
	s.Params[name] = append(s.Params[name][:0], numbers...)
}
