package glsl

import (
	"slices"
	"strings"
)

// numberTypes has the type of a parameter, by its size less 1.
var numberTypes = []string{"float", "vec2", "vec3", "vec4"}

// at returns token i, or an empty one beyond the ends.
func (c *Code) at(i int) *token {
	if i < 0 || i >= len(c.tokens) {
		return &token{}
	}
	return &c.tokens[i]
}

func (c *Code) readDirectives() error {
	var open []*token
	for i := range c.tokens {
		if t := c.at(i); !t.directive || t.text != "#" {
			continue
		}
		switch word := c.at(i + 1); word.text {
		case "version", "extension", "line", "include":
			return word.fault("a shader here has no #%s", word.text)
		case "define":
			c.macros = append(c.macros, c.at(i+2).text)
		case "if", "ifdef", "ifndef":
			open = append(open, word)
		case "else", "elif", "endif":
			if len(open) == 0 {
				return word.fault("this #%s has no #if", word.text)
			} else if word.text == "endif" {
				open = open[:len(open)-1]
			}
		}
	}
	if len(open) > 0 {
		return open[0].fault("this #%s has no #endif", open[0].text)
	}
	return nil
}

// readGlobals notes the names that are declared outside all brackets, and takes the uniforms out.
func (c *Code) readGlobals() (err error) {
	depth, inValue := 0, false
	for i := 0; i < len(c.tokens) && err == nil; i++ {
		switch t := c.at(i); {
		case t.directive:
		case t.nesting() != 0:
			depth += t.nesting()
		case depth > 0:
		case t.text == "uniform":
			i, err = c.readUniforms(i)
		case t.text == "precision": // The device has set the highest.
			c.blank(i, i+3)
			i += 3
		case t.text == "main" || t.text == "varying" || t.text == "in" || t.text == "out":
			err = t.fault("a shader here has no %s; it defines vertex, surface or effect", t.text)
		case strings.Contains("=,;", t.text):
			inValue = t.text == "="
		case !inValue && c.declares(i):
			c.globals[t.text] = true
		}
	}
	return err
}

// declares reports whether token i, outside all brackets and values, is a new name.
func (c *Code) declares(i int) bool {
	next := c.at(i + 1).text
	arrayType := next == "[" && !c.globals[c.at(i).text] && c.typeOfArray(i)
	return c.at(i).isWord() && next != "" && strings.Contains("({[=,;", next) && !arrayType
}

// typeOfArray tells the float of "float[3] x" from the x of "float x[3]".
func (c *Code) typeOfArray(i int) bool {
	for c.at(i).text != "]" && i < len(c.tokens) {
		i++
	}
	return c.at(i + 1).isWord()
}

func (c *Code) blank(from, to int) {
	for i := from; i <= to; i++ {
		c.at(i).text = ""
	}
}

// readUniforms reads the declaration that starts at token first, and returns its last.
func (c *Code) readUniforms(first int) (last int, err error) {
	last = first + 1
	if slices.Contains([]string{"lowp", "mediump", "highp"}, c.at(last).text) {
		last++
	}
	kind := c.at(last).text
	size := slices.Index(numberTypes, kind) + 1
	if size == 0 && kind != "sampler2D" {
		return 0, c.at(first).fault("a uniform is a float, vec2, vec3, vec4 or sampler2D, not %q", kind)
	}
	for c.at(last).text != ";" {
		name, next := c.at(last+1), c.at(last+2)
		switch last += 2; {
		case !name.isWord() || next.text != "," && next.text != ";":
			return 0, c.at(first).fault("write a uniform as \"uniform %s name;\", with no value and no [ ]", kind)
		case c.globals[name.text]:
			return 0, name.fault("%s is declared twice", name.text)
		case size > 0:
			c.addParam(name.text, size)
		default:
			c.globals[name.text], c.Samplers = true, append(c.Samplers, name.text)
		}
		if len(c.Samplers) > MaxSamplers || c.Floats > maxFloats {
			return 0, name.fault("a shader may have %d samplers, and parameters of %d numbers", MaxSamplers, maxFloats)
		}
	}
	if size > 0 {
		c.blank(first, last)
	}
	return last, nil
}

// addParam follows the std140 layout.
func (c *Code) addParam(name string, size int) {
	align := [...]int{1, 2, 4, 4}[size-1]
	at := (c.Floats + align - 1) / align * align
	c.globals[name], c.Params, c.Floats = true, append(c.Params, Param{name, at, size}), at+size
}

// span is the tokens from first to last. The zero span is none.
type span struct{ first, last int }

func (s span) found() bool { return s != span{} }

// entry finds the body of one of the functions that the painter calls. It must be
// written as signature is, whose last word may be any name.
func (c *Code) entry(signature string) (body span, err error) {
	want, _ := scan(signature)
	name := want[1].text
	for i, depth := 0, 0; i < len(c.tokens) && c.globals[name]; i++ {
		if depth += c.at(i).nesting(); depth != 0 || c.at(i).directive || c.at(i).text != name || c.at(i+1).text != "(" {
			continue
		}
		var got []string
		end := i - 1
		for ; end < len(c.tokens) && c.at(end-1).text != ")" || end < i+1; end++ {
			if text := c.at(end).text; !slices.Contains([]string{"in", "const", "lowp", "mediump", "highp"}, text) {
				got = append(got, text)
			}
		}
		if !slices.EqualFunc(got, want, func(text string, t token) bool { return text == t.text || t == want[len(want)-2] }) {
			err = c.at(i).fault("write it as %s", signature)
		} else if c.at(end).text == "{" {
			return span{end, c.closing(end)}, nil
		}
	}
	return span{}, err
}

// closing returns the token that closes the bracket at i, or the last.
func (c *Code) closing(i int) int {
	for depth := 1; depth > 0 && i < len(c.tokens)-1; depth += c.at(i).nesting() {
		i++
	}
	return i
}

// rename leaves fields alone, since those of the painter's structs may have the same names.
func (c *Code) rename() {
	inStruct := false
	for i := range c.tokens {
		t, next := c.at(i), c.at(i+1).text
		inStruct = t.text == "struct" || inStruct && t.text != "}"
		declaresField := inStruct && (next == ";" || next == "," || next == "[")
		if c.globals[t.text] && c.at(i-1).text != "." && !declaresField {
			t.text += Suffix
		}
	}
	for i, name := range c.macros {
		if c.globals[name] {
			c.macros[i] += Suffix
		}
	}
}
