// Package glsl reads a game's own shader, so that the painter can set it among its own.
// It finds the uniforms and the entry points, and gives every global name a suffix. Thus a
// game may use any name, whatever names the painter has now or later.
//
//	code, err := glsl.Parse(source)
//	text := code.Text()
//	err = code.Explain(driversError)
package glsl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// Suffix ends each of the game's global names, and so none of the painter's.
	Suffix = "Ofgame"
	// Block names the uniform block that has the parameters.
	Block = "Parameters"
	// Time is the parameter that every shader has, unless it declares something else of that name.
	Time = "time"

	// MaxSamplers is how many textures a shader may read.
	MaxSamplers = 4

	maxFloats = 1024
	maxSource = 1 << 20
	// lineBase is added to the game's lines, so that a driver's message tells them from the painter's.
	lineBase  = 1_000_000
	lineWidth = len("1000000")
)

// Code is a shader that has been read. It never changes.
type Code struct {
	// Vertex, Surface and Effect say which of those functions it defines.
	Vertex, Surface, Effect bool
	// Discards says that it may leave pixels out.
	Discards bool
	Params   []Param
	// Floats is the size of the block that holds the Params.
	Floats int
	// Samplers has the names as the game wrote them.
	Samplers []string

	source  string
	tokens  []token
	globals map[string]bool
	macros  []string
	// vertex and surface are the bodies of those functions.
	vertex, surface span
}

// Param is a uniform of numbers. At and Size count floats.
type Param struct {
	Name     string
	At, Size int
}

// Parse finds only such mistakes as a driver would not, or would put on the wrong line.
func Parse(source string) (*Code, error) {
	if len(source) > maxSource {
		return nil, fmt.Errorf("it has %d bytes; a shader may have %d", len(source), maxSource)
	}
	c := &Code{source: plain(source), globals: map[string]bool{}}
	var err error
	if c.tokens, err = scan(c.source); err != nil {
		return nil, err
	}
	if err = errors.Join(checkBrackets(c.tokens), c.readDirectives()); err != nil {
		return nil, err
	}
	if err = c.readGlobals(); err != nil {
		return nil, err
	}
	if !c.globals[Time] {
		c.addParam(Time, 1)
	} else if c.Floats == 0 { // A block may not be empty.
		c.addParam("clock"+Suffix, 1)
	}
	c.Floats = (c.Floats + 3) &^ 3
	vertex, vertexErr := c.entry("void vertex(inout Vertex v)")
	surface, surfaceErr := c.entry("void surface(inout Surface s)")
	effect, effectErr := c.entry("vec3 effect(vec2 uv)")
	if c.Vertex, c.Surface, c.Effect = vertex.found(), surface.found(), effect.found(); !c.Effect { // An effect may use the names.
		err = cmp.Or(vertexErr, surfaceErr)
	}
	if !c.Vertex && !c.Surface {
		err = cmp.Or(err, effectErr)
	}
	if err != nil {
		return nil, err
	}
	c.vertex, c.surface = vertex, surface
	c.Discards = slices.ContainsFunc(c.tokens, func(t token) bool { return t.text == "discard" })
	c.rename()
	return c, nil
}

// Text returns the game's code for both stages, with its block of parameters.
func (c *Code) Text() string {
	var text strings.Builder
	text.WriteString("layout(std140) uniform " + Block + " {\n")
	for _, p := range c.Params {
		text.WriteString("\t" + numberTypes[p.Size-1] + " " + p.Name + Suffix + ";\n")
	}
	text.WriteString("};\n#ifdef VERTEX\n")
	if c.Vertex {
		c.write(&text, inVertexStage, c.surface)
	}
	text.WriteString("#else\n")
	c.write(&text, inPixelStage, c.vertex)
	text.WriteString("#endif\n#line 1\n")
	for _, name := range c.macros {
		text.WriteString("#undef " + name + "\n")
	}
	return text.String()
}

// Each stage also compiles the helpers of the other, and these stand in for what it lacks.
var (
	inVertexStage = map[string]string{
		"discard": "", "dFdx": "abs", "dFdy": "abs", "fwidth": "abs", "gl_FragCoord": "vec4(0.0)", "gl_FrontFacing": "true",
	}
	inPixelStage = map[string]string{"gl_VertexID": "0"}
)

// write leaves the inside of the other stage's function out.
func (c *Code) write(text *strings.Builder, standIns map[string]string, other span) {
	text.WriteString("#line " + strconv.Itoa(lineBase+1) + "\n")
	for i, t := range c.tokens {
		if other.first < i && i < other.last && !t.directive {
			t.text = ""
		} else if standIn, lacking := standIns[t.text]; lacking {
			t.text = standIn
		}
		text.WriteString(t.before)
		text.WriteString(t.text)
	}
	text.WriteString("\n")
}

// Explain turns a driver's refusal into the first of the game's lines that it names.
func (c *Code) Explain(refusal error) error {
	log := strings.ReplaceAll(refusal.Error(), Suffix, "")
	lines := strings.Split(c.source, "\n")
	for message := range strings.Lines(log) {
		number, words := lineIn(message)
		if number < 1 || number > len(lines) || strings.Contains(strings.ToLower(message), "warning") {
			continue
		}
		return fmt.Errorf("line %d: %s\n\t%.200s", number, words, strings.TrimSpace(lines[number-1]))
	}
	return errors.New(log)
}

// lineIn reads such messages as "0:12(5): error: …", "0(12) : error C1008: …" and "ERROR: 0:12: …".
func lineIn(message string) (line int, words string) {
	for i := 2; i+lineWidth < len(message); i++ {
		number, err := strconv.Atoi(message[i : i+lineWidth])
		if err != nil || !slices.Contains([]string{"0:", "0("}, message[i-2:i]) {
			continue
		}
		_, words, _ = strings.Cut(message[i:], ":")
		return number - lineBase, strings.TrimPrefix(strings.TrimSpace(words), "error: ")
	}
	return 0, ""
}
