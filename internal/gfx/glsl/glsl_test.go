package glsl_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/gfx/glsl"
)

func parse(t *testing.T, source string) *glsl.Code {
	t.Helper()
	code, err := glsl.Parse(source)
	require.NoError(t, err)
	return code
}

func TestParametersLieAsStd140HasThem(t *testing.T) {
	code := parse(t, "uniform float a; uniform highp vec3 b, c; uniform float d; uniform vec2 e; uniform sampler2D f, g;")
	assert.Equal(t, []glsl.Param{{"a", 0, 1}, {"b", 4, 3}, {"c", 8, 3}, {"d", 11, 1}, {"e", 12, 2}, {"time", 14, 1}}, code.Params)
	assert.Equal(t, 16, code.Floats)
	assert.Equal(t, []string{"f", "g"}, code.Samplers)
}

func TestOnlyGlobalNamesGetTheSuffix(t *testing.T) {
	text := parse(t, `precision mediump float;
struct A { vec3 color, up; } one;
const float[2] two = float[2](1.0, 2.0), three = two;
vec3 color[2];
A made(float x);
void surface(inout Surface s) { float local = 1.0; s.color = color[0] * one.color * made(time).up * sin(local); }`).Text()
	_, text, _ = strings.Cut(text, "#line 1000001\n")
	text, _, _ = strings.Cut(text, "#endif")
	assert.Equal(t, `struct A$ { vec3 color, up; } one$;
const float[2] two$ = float[2](1.0, 2.0), three$ = two$;
vec3 color$[2];
A$ made$(float x);
void surface$(inout Surface s) { float local = 1.0; s.color = color$[0] * one$.color * made$(time$).up * sin(local); }`,
		strings.TrimSpace(strings.ReplaceAll(text, glsl.Suffix, "$")))
}

func TestWhatIsInACommentDoesNotCount(t *testing.T) {
	code := parse(t, "// void vertex(inout Vertex v) { é\n/* uniform int i; discard */ vec3 effect(vec2 uv) { return vec3(0.0); }")
	assert.Equal(t, [4]bool{false, false, true, false}, [4]bool{code.Vertex, code.Surface, code.Effect, code.Discards})
}

func TestEachStageHasOnlyItsOwnFunctionsInside(t *testing.T) {
	code := parse(t, "void surface(inout Surface a);\nvoid vertex(inout Vertex b) { { moves; } }\nvoid surface(inout Surface a) { paints; }")
	vertexStage, pixelStage, _ := strings.Cut(code.Text(), "#else")
	assert.Regexp(t, `moves;.*\n.*\{ +\}`, vertexStage)
	assert.Regexp(t, `b\) \{ +\}\n.*paints;`, pixelStage)
	assert.True(t, parse(t, "highp vec3 effect(in highp vec2 p) { return vec3(0.0); }").Effect)
}

func TestAFileFromWindowsReadsTheSame(t *testing.T) {
	const source = "uniform float a;\n#define B 1.0\nvoid surface(inout Surface s) {\n}\n"
	assert.Equal(t, parse(t, source).Text(), parse(t, "\ufeff"+strings.ReplaceAll(source, "\n", "\r\n")).Text())
}

func TestAMistakeHasItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"\nvoid f() {\n":        "line 2: this { is never closed",
		"void f() {\ng(1.0;\n}": "line 2: this ( is not closed before the } on line 3",
		"/*\n*/ }":              "line 2: this } closes nothing",
		"\n/* open":             "line 2: a comment is never closed",
		"#version 330":          "line 1: a shader here has no #version",
		"\n#ifdef A\n":          "line 2: this #ifdef has no #endif",
		"#endif":                "line 1: this #endif has no #if",
		"\nvoid main() {}":      "line 2: a shader here has no main",
		"\nvec4 effect(vec2 p) { return vec4(0.0); }": "line 2: write it as vec3 effect(vec2 uv)",
		"void surface(Surface s) {}":                  "line 1: write it as void surface(inout Surface s)",
		"void vertex() {}":                            "line 1: write it as void vertex(inout Vertex v)",
		"uniform mat4 m;":                             `line 1: a uniform is a float, vec2, vec3, vec4 or sampler2D, not "mat4"`,
		"uniform float a = 1.0;":                      `line 1: write a uniform as "uniform float name;"`,
		"uniform vec2 a[3];":                          `line 1: write a uniform as "uniform vec2 name;"`,
		"uniform float":                               `line 1: write a uniform as`,
		"uniform float a;\nuniform vec2 a;":           "line 2: a is declared twice",
		"uniform sampler2D a, b, c, d, e;":            "line 1: a shader may have 4 samplers",
		"float a = “1”;":                              "line 1: only ASCII",
		"\xff\xfev\x00":                               "save the file as UTF-8",
	} {
		_, err := glsl.Parse(source)
		assert.ErrorContains(t, err, want, source)
	}
}

func TestEachDriversMessageGivesTheGamesLine(t *testing.T) {
	code := parse(t, "float a;\n  float b = c;")
	for log, want := range map[string]string{
		"refused: 0:1000002(11): error: `cOfgame' undeclared\n0:1000002(1): error: more": "`c' undeclared",
		"0(1000001) : warning C7011: cast\n0(1000002) : error C1503: undefined variable": "error C1503: undefined variable",
		"refused: ERROR: 0:1000002: 'c' : undeclared identifier":                         "'c' : undeclared identifier",
	} {
		assert.EqualError(t, code.Explain(errors.New(log)), "line 2: "+want+"\n\tfloat b = c;")
	}
	assert.EqualError(t, code.Explain(errors.New("0:12: no surfaceOfgame")), "0:12: no surface")
}

func FuzzParse(f *testing.F) {
	f.Add("#define A\nuniform vec2 a, b;\nstruct S { float[2] x; };\nvoid vertex(inout Vertex v) { /* */ discard; }\nprecision")
	f.Fuzz(func(t *testing.T, source string) {
		if code, err := glsl.Parse(source); err == nil {
			assert.Contains(t, code.Text(), glsl.Block)
			assert.Positive(t, code.Floats)
		}
	})
}
