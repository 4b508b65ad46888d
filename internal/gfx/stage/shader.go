package stage

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/glsl"
	"github.com/orrery-ecs/orrery/renderer"
)

// Shader is a game's own, with its parameters as they were last read.
type Shader struct {
	Shared
	// Own is what the game gave.
	Own  *renderer.Shader
	Code *Code
	// Values is the block of the code's Params, and Textures has one for each of its Samplers.
	Values   []float32
	Textures []*Texture
	// Clock is where in Values the painter puts the time, or -1.
	Clock int

	role role
	path string // that Code was read from
}

// Code is the text that shaders with different parameters may share.
type Code struct {
	Shared
	// Code is nil for a file on a stage that reads none.
	*glsl.Code
	// Refusal is set by the painter, whose driver would not compile it.
	Refusal error
}

// spareCodes is how many unused ones are kept, since they are slow to compile again.
const spareCodes = 16

// role is what a shader is used as.
type role bool

const asMaterial, asEffect role = false, true

type shaderKey struct {
	own  *renderer.Shader
	role role
}

// Runs reports whether there is a shader, and it can be drawn with.
func (s *Shader) Runs() bool { return s != nil && s.Code.Code != nil && s.Code.Refusal == nil }

func (s *Shader) use(change int) {
	s.users += change
	s.Code.users += change
	for _, t := range s.Textures {
		t.users += change
	}
}

func (a *assets) shader(own *renderer.Shader, role role) (*Shader, error) {
	s := a.shaders[shaderKey{own, role}]
	if s == nil {
		s = &Shader{Own: own, role: role, Code: &Code{}}
		put(&a.shaders, shaderKey{own, role}, s)
		a.garbage = true
	}
	if s.users == 0 {
		return s, a.readShader(s)
	}
	return s, nil
}

// UpdateShader reads a game's shader again.
func (s *Stage) UpdateShader(own *renderer.Shader) error {
	err := s.closedError()
	for _, role := range [...]role{asMaterial, asEffect} {
		if shader := s.assets.shaders[shaderKey{own, role}]; err == nil && shader != nil && shader.users > 0 {
			err = s.assets.readShader(shader)
		}
	}
	return err
}

// ShaderError returns why the driver refused a game's shader.
func (s *Stage) ShaderError(own *renderer.Shader) error {
	for _, role := range [...]role{asMaterial, asEffect} {
		if shader := s.assets.shaders[shaderKey{own, role}]; shader != nil && shader.Code.Refusal != nil {
			return shaderFault(own, shader.Code.Refusal)
		}
	}
	return nil
}

func shaderFault(own *renderer.Shader, err error) error {
	if own.Source == "" && own.Path != "" {
		return fmt.Errorf("%w: shader %q: %w", renderer.ErrInvalidSpec, own.Path, err)
	}
	return fmt.Errorf("%w: shader: %w", renderer.ErrInvalidSpec, err)
}

// readShader brings s up to date, or changes nothing. It allocates only for a new text or texture.
func (a *assets) readShader(s *Shader) error {
	code, path, err := a.codeOf(s)
	if err == nil && code.Code != nil {
		err = cmp.Or(checkRole(code.Code, s.role), checkParams(code.Code, s.Own))
	}
	var room [glsl.MaxSamplers]*Texture
	textures := room[:0]
	if err == nil && code.Code != nil {
		textures, err = a.texturesOf(code.Code, s.Own, textures)
	}
	if err != nil {
		return shaderFault(s.Own, err)
	}
	if code != s.Code || !slices.Equal(textures, s.Textures) {
		users := s.users
		s.use(-users)
		s.Code, s.Textures, a.garbage = code, append(s.Textures[:0], textures...), true
		s.use(users)
	}
	if s.path = path; code.Code != nil {
		s.readValues()
	}
	return nil
}

// codeOf also returns the path, if the code is a file's.
func (a *assets) codeOf(s *Shader) (code *Code, path string, err error) {
	source := s.Own.Source
	if source == "" {
		if path = s.Own.Path; path == "" {
			return nil, "", errors.New("it has neither a Source nor a Path")
		} else if path == s.path || !a.reads {
			return s.Code, path, nil
		}
		if source, err = read(a, path, "a shader", func(data []byte) (string, error) { return string(data), nil }); err != nil {
			return nil, "", err
		}
	}
	if code = a.codes[source]; code == nil {
		code = &Code{}
		if code.Code, err = glsl.Parse(source); err == nil {
			put(&a.codes, source, code)
		}
	}
	return code, path, err
}

func checkRole(code *glsl.Code, role role) error {
	switch {
	case role == asEffect && !code.Effect:
		return errors.New("an effect must define vec3 effect(vec2 uv)")
	case role == asMaterial && !code.Surface && !code.Vertex:
		return errors.New("a material's must define void surface(inout Surface s), void vertex(inout Vertex v) or both")
	}
	return nil
}

func checkParams(code *glsl.Code, own *renderer.Shader) error {
	found := 0
	for _, p := range code.Params {
		numbers, given := own.Params[p.Name]
		if !given {
			continue
		}
		if found++; len(numbers) != p.Size {
			return fmt.Errorf("the parameter %s has %d numbers, and its uniform takes %d", p.Name, len(numbers), p.Size)
		} else if slices.ContainsFunc(numbers, func(x float64) bool { return !finite(x) }) {
			return fmt.Errorf("the parameter %s is %v; it must be finite", p.Name, numbers)
		}
	}
	if found == len(own.Params) {
		return nil
	}
	var names []string
	for _, p := range code.Params {
		names = append(names, p.Name)
	}
	return undeclared("Params", own.Params, names)
}

// undeclared returns the error for the first of the given names that is not declared.
func undeclared[V any](field string, given map[string]V, declared []string) error {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(declared, name) {
			return fmt.Errorf("%s has %q, but the text declares no such uniform; it can read %q", field, name, declared)
		}
	}
	return nil
}

func (a *assets) texturesOf(code *glsl.Code, own *renderer.Shader, textures []*Texture) ([]*Texture, error) {
	for _, name := range code.Samplers {
		path := own.Textures[name]
		if path == "" {
			return nil, cmp.Or(undeclared("Textures", own.Textures, code.Samplers), fmt.Errorf("the sampler %s has no path in Textures", name))
		}
		t, err := a.texture(path, nil)
		if err != nil {
			return nil, err
		}
		textures = append(textures, t)
	}
	if len(own.Textures) > len(textures) {
		return nil, undeclared("Textures", own.Textures, code.Samplers)
	}
	return textures, nil
}

func (s *Shader) readValues() {
	s.Values, s.Clock = slices.Grow(s.Values[:0], s.Code.Floats)[:s.Code.Floats], -1
	clear(s.Values)
	for _, p := range s.Code.Params {
		numbers, given := s.Own.Params[p.Name]
		if !given && p.Name == glsl.Time && p.Size == 1 {
			s.Clock = p.At
		}
		for i, x := range numbers {
			s.Values[p.At+i] = float32(x)
		}
	}
}

func (a *assets) sweepShaders() {
	maps.DeleteFunc(a.shaders, func(_ shaderKey, s *Shader) bool { return s.release() })
	spare := 0
	for _, code := range a.codes {
		if code.users == 0 {
			spare++
		}
	}
	if spare > spareCodes {
		maps.DeleteFunc(a.codes, func(_ string, code *Code) bool { return code.release() })
	}
}

// ForgetRefusals lets a new painter try every code again.
func (s *Stage) ForgetRefusals() {
	for _, code := range s.assets.codes {
		code.Refusal = nil
	}
}
