package glsl

import (
	"fmt"
	"strings"
)

// token is a word, a number or one sign, with the spaces and comments before it.
type token struct {
	before, text string
	line         int
	directive    bool // it is on a line that starts with #
}

func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

func (t *token) isWord() bool { return t.text != "" && isLetter(t.text[0]) }

func (t *token) fault(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", t.line, fmt.Sprintf(format, args...))
}

// plain returns the source without what editors add, and drivers may refuse.
func plain(source string) string {
	for _, swap := range [...][2]string{{"\ufeff", ""}, {"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}} {
		source = strings.ReplaceAll(source, swap[0], swap[1])
	}
	return source
}

// scan splits plain source into tokens. A comment becomes a space, and keeps its lines.
func scan(source string) (tokens []token, err error) {
	next, startsLine := token{line: 1}, true
	for source != "" {
		size := 1
		switch c := source[0]; {
		case strings.HasPrefix(source, "//"):
			size = strings.IndexByte(source+"\n", '\n')
		case strings.HasPrefix(source, "/*"):
			comment, _, closed := strings.Cut(source[2:], "*/")
			if !closed {
				return nil, next.fault("a comment is never closed")
			}
			lines := strings.Count(comment, "\n")
			size, next.before, next.line = len(comment)+4, next.before+" "+strings.Repeat("\n", lines), next.line+lines
		case strings.HasPrefix(source, "\\\n"):
			return nil, next.fault("GLSL 3.30 cannot continue a line with \\")
		case c == '\n':
			next.before, next.line, next.directive, startsLine = next.before+"\n", next.line+1, false, true
		case c == ' ' || c == '\t':
			next.before = strings.TrimSuffix(next.before, " ") + " "
		case c < ' ' || c > '~':
			return nil, next.fault("only ASCII may stand outside a comment; save the file as UTF-8")
		default:
			size = tokenSize(source)
			next.text, next.directive = source[:size], next.directive || startsLine && c == '#'
			tokens = append(tokens, next)
			next.before, startsLine = "", false
		}
		source = source[size:]
	}
	return tokens, nil
}

func tokenSize(source string) (size int) {
	for size < len(source) && (isLetter(source[size]) || isDigit(source[size])) {
		size++
	}
	return max(size, 1)
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// nesting is 1 for a bracket that opens, and -1 for one that closes.
func (t *token) nesting() int {
	switch {
	case t.directive || len(t.text) != 1:
		return 0
	case closers[t.text] != "":
		return 1
	case strings.Contains(")]}", t.text):
		return -1
	}
	return 0
}

// checkBrackets finds what a driver would report in the painter's own lines, after the game's.
// Where #if chooses between lines, they need not pair up.
func checkBrackets(tokens []token) error {
	var open []*token
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.directive && (t.text == "else" || t.text == "elif"):
			return nil
		case t.nesting() == 0:
		case t.nesting() > 0:
			open = append(open, t)
		case len(open) == 0:
			return t.fault("this %s closes nothing", t.text)
		case closers[open[len(open)-1].text] != t.text:
			last := open[len(open)-1]
			return last.fault("this %s is not closed before the %s on line %d", last.text, t.text, t.line)
		default:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return open[len(open)-1].fault("this %s is never closed", open[len(open)-1].text)
	}
	return nil
}
