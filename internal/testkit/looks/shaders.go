package looks

import (
	"image/color"
	"strings"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
)

var shaderRules = []rule{
	{"AShaderPaintsASurfaceByItsParameters", shaderPaints},
	{"AShaderMovesVerticesAndTheirShadows", shaderMoves},
	{"AMistakeInAShaderHasItsLineAndTheFrameGoesOn", shaderMistake},
}

// The names are all the painter's own too.
const painting = `
#define pi 3.0
uniform float normal;
uniform vec3 color, shade;
uniform vec2 screen;
uniform sampler2D picture;
struct Pair { vec3 color; };
vec3 encode(Pair p) { return p.color * pi / 3.0; }

void surface(inout Surface s) {
	s.color = s.uv.y < 0.5 ? encode(Pair(color)) * normal + shade + vec3(screen, time) : texture(picture, s.uv).rgb;
}`

func shaderPaints(s *scene) {
	s.surround(plainLight)
	path := s.file("p.png", sideBySide(color.NRGBA{51, 0, 0, 255}, white).Image)
	shader := &renderer.Shader{Source: painting, Textures: map[string]string{"picture": path}}
	shader.Set("color", 1, 0.5, 0)
	shader.Set("normal", 0.5)
	s.plane(100, renderer.Material{Shader: shader}, at(0, 0, 0))
	got := s.shot()
	s.ok(s.scenery().ShaderError(shader))
	s.near(mgl64.Vec3{0.5, 0.25, 0}, got.light(0, 25), 0.01, "by its parameters")
	s.near(mgl64.Vec3{0.2, 0, 0}, got.light(-25, -25), 0.01, "by its texture")

	shader.Set("normal", 0)
	shader.Set("shade", 0.1, 0, 0)
	shader.Set("screen", 0, 0.3)
	s.ok(s.scenery().UpdateShader(shader))
	s.scenery().SetShaderTime(0.7)
	s.near(mgl64.Vec3{0.1, 0.3, 0.7}, s.shot().light(0, 25), 0.01, "after an edit")
}

const moving = `
void vertex(inout Vertex v) {
	v.position += vec3(-40.0, 0.0, 40.0) - v.origin;
	v.custom.x = v.local.x;
}
void surface(inout Surface s) {
	if (s.custom.x > 0.0 * fwidth(gl_FragCoord.x)) discard;
	s.emissive = vec3(0.0, 0.0, 1.0);
	s.color = vec3(0.0);
}`

func shaderMoves(s *scene) {
	s.backdrop()
	s.shine(fromTheLeft)
	s.files["moving.glsl"] = &fstest.MapFile{Data: []byte(moving)}
	shader := &renderer.Shader{Path: "moving.glsl"}
	s.card(renderer.Material{Shader: shader}, at(5000, 0, 0))
	got := s.shot()
	s.ok(s.scenery().ShaderError(shader))
	lit := got.at(0, 90)
	s.near(rgb(blue), got.at(-55, 0), 0.3, "where it was moved, from out of view")
	s.near(lit, got.at(-25, 0), 0.01, "its hole")
	s.near(grey(0), got.at(25, 0), 0.01, "its shadow")
	s.near(lit, got.at(55, 0), 0.01, "the hole in that")
}

func shaderMistake(s *scene) {
	s.surround(plainLight)
	for _, function := range []string{"surface(inout Surface s)", "vertex(inout Vertex s)"} {
		shader := &renderer.Shader{Source: "/* two\nlines */ uniform float speed;\nvoid " + function + " {\n\ts.color.rg = vec2(0.0, sped);\n}"}
		s.plane(100, renderer.Material{Color: red, Shader: shader}, at(0, 0, 0))
		s.near(rgb(red), s.shot().at(0, 0), 0.01, "without the shader")
		err := s.scenery().ShaderError(shader)
		require.ErrorIs(s.t, err, renderer.ErrInvalidSpec)
		assert.Regexp(s.t, `shader: line 4: .*sped.*\n\ts\.color\.rg = vec2\(0\.0, sped\);$`, err.Error())

		shader.Source = strings.Replace(shader.Source, "sped", "speed", 1)
		shader.Set("speed", 1)
		s.ok(s.scenery().UpdateShader(shader))
		s.near(rgb(green), s.shot().at(0, 0), 0.01, "once it is mended")
		s.ok(s.scenery().ShaderError(shader))
		s.empty()
	}
}

func effectsRunInOrder(s *scene) {
	effect := func(value string) *renderer.Shader {
		return &renderer.Shader{Source: "vec3 effect(vec2 uv) { return " + value + "; }"}
	}
	swap, flip, broken := effect("colorAt(uv).brg"), effect("colorAt(vec2(uv.x, 1.0 - uv.y))"), effect("colourAt(uv)")
	topHalf := effect("colorAt(uv) * (uv.y * screenSize().y < 120.0 ? 0.5 : 1.0)")
	s.plane(60, renderer.Material{Color: red}, at(0, 60, 200))
	_, err := s.CreateRect(renderer.RectSpec{Width: 20, Height: 20, Color: red})
	s.ok(err)
	for _, e := range []*renderer.Environment{nil, &plainLight} {
		s.ok(s.scenery().SetEnvironment(e))
		s.ok(s.scenery().SetEffects([]*renderer.Shader{topHalf, broken, flip, swap}))
		got := s.shot()
		s.near(mgl64.Vec3{0, 0.5, 0}, got.at(0, -60), 0.01, "after three")
		s.near(rgb(red), got.at(-150, 110), 0, "the HUD")
		assert.ErrorContains(s.t, s.scenery().ShaderError(broken), "line 1")
	}

	s.ok(s.scenery().SetEffects([]*renderer.Shader{effect("vec3(depthAt(uv) / 1000.0)")}))
	for _, camera := range []renderer.Camera{flatCamera, {Position: flatCamera.Position}} {
		s.ok(s.SetCamera(camera))
		got := s.shot()
		s.near(grey(0.3), got.at(0, 60), 0.01, "the depth of a mesh", camera.Projection)
		s.near(grey(1), got.at(0, -60), 0.01, "that of nothing", camera.Projection)
	}
	s.ok(s.scenery().SetEffects(nil))
	s.near(rgb(red), s.shot().at(0, 60), 0.01, "without effects")
}
