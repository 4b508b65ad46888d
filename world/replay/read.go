package replay

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile is [Read] of the file at path.
func ReadFile(path string) (*Recording, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("replay: %w", err)
	}
	defer f.Close() //nolint:errcheck // it is only read
	return read(f, path+":")
}

// Read reads a recording. One that is cut short, damaged, or from a newer release of
// Orrery is an error that names the line and the cause.
func Read(src io.Reader) (*Recording, error) { return read(src, "line ") }

func read(src io.Reader, where string) (*Recording, error) {
	lines := bufio.NewScanner(transform.NewReader(src, unicode.BOMOverride(transform.Nop)))
	lines.Split(scanLine)
	var p parser
	var fault error
	line := 0
	for fault == nil && lines.Scan() {
		line++
		if words := split(lines.Text()); len(words) > 0 {
			fault = p.line(words)
		}
	}
	// A bad line with nothing after it is where the file was cut.
	last := fault == nil || !lines.Scan()
	switch err := lines.Err(); {
	case err != nil && !errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("replay: %w", err)
	case fault == nil && p.headers == 0:
		fault = errForeign
	case fault == nil && err != nil:
		fault, line = errors.New("the line is too long; the file is damaged"), line+1
	case last && p.headers > 0 && !p.ended:
		fault = errors.New(`the recording is cut short; to play what is left, replace its last line with "end"`)
	case fault == nil:
		return &p.Recording, nil
	}
	return nil, fmt.Errorf("replay: %s%d: %w", where, max(line, 1), fault)
}

var errForeign = fmt.Errorf("this is not a recording, which begins with %q and a version", magic)

// headers are the lines that a file begins with.
var headers = []string{magic, "seed", "step", "size"}

// forms has the lines that are neither events nor the last.
var forms = map[string]string{
	magic: "VERSION", "seed": "N", "step": "SECONDS", "size": "WIDTH HEIGHT", "frame": "SECONDS",
	more: "TEXT",
}

func formOf(word string) (form string, known bool) {
	if form, known = forms[word]; known {
		return form, true
	}
	l, known := layouts[kindOf(word)]
	return l.form, known
}

type parser struct {
	Recording
	version       int
	text          strings.Builder // of the last line, which may go on
	headers       int             // how many have been read
	width, height int
	sum           checksum
	ended         bool
}

func (p *parser) line(words []string) error {
	word, args := words[0], words[1:]
	inHeader := p.headers < len(headers)
	form, known := formOf(word)
	switch {
	case p.headers == 0 && word != magic:
		return errForeign
	case p.ended:
		return errors.New(`there is more after "end"`)
	case inHeader && word != headers[p.headers]:
		return fmt.Errorf("want %q here, not %.40q", headers[p.headers]+" "+forms[headers[p.headers]], word)
	case word == "end":
		return p.end(args)
	case !known:
		return fmt.Errorf("unknown word %.40q; the file is damaged", word)
	case len(args) != len(strings.Fields(form)):
		return fmt.Errorf("want %q, not %.60q", strings.TrimSpace(word+" "+form), strings.Join(words, " "))
	}
	p.sum = p.sum.with([]byte(strings.Join(words, " ") + "\n"))
	if word != more {
		p.text.Reset()
	}
	if !inHeader {
		return p.body(word, args)
	}
	err := p.header(word, args)
	if err == nil {
		p.headers++
	}
	return err
}

func (p *parser) header(word string, args []string) (err error) {
	switch word {
	case magic:
		switch p.version, err = strconv.Atoi(args[0]); {
		case err != nil || p.version < 1:
			return errForeign
		case p.version > version:
			return fmt.Errorf("the recording has version %d, and this Orrery reads up to %d; upgrade Orrery", p.version, version)
		case p.version > 1:
			p.sum = checksum(0).with([]byte(firstLine))
		}
	case "seed":
		if p.Seed, err = strconv.ParseUint(args[0], 10, 64); err != nil {
			return fmt.Errorf("the seed is %.40q; want a whole number, 0 or more", args[0])
		}
	case "step":
		if p.FixedStep, err = seconds(args[0]); err == nil && p.FixedStep == 0 {
			return errors.New("the step is 0; want more")
		}
	case "size":
		err = p.size(args)
		p.Width, p.Height = p.width, p.height
	}
	return err
}

func (p *parser) body(word string, args []string) error {
	switch {
	case word == "frame":
		dt, err := seconds(args[0])
		p.Frames = append(p.Frames, Frame{Dt: dt, Width: p.width, Height: p.height})
		return err
	case word != "size" && slices.Contains(headers, word):
		return fmt.Errorf("there is a second %q", word)
	case len(p.Frames) == 0:
		return fmt.Errorf(`%q stands before the first "frame"`, word)
	}
	frame := &p.Frames[len(p.Frames)-1]
	switch word {
	case "size":
		err := p.size(args)
		frame.Width, frame.Height = p.width, p.height
		return err
	case more:
		return p.continueText(frame, args[0])
	}
	e, err := parseEvent(word, args)
	if layouts[e.Kind].since > p.version {
		return fmt.Errorf("%q is not in version %d; make the first line %q", word, p.version, magic+" "+strconv.Itoa(version))
	}
	frame.Events = append(frame.Events, e)
	p.text.WriteString(e.Text)
	return err
}

func (p *parser) continueText(frame *Frame, quoted string) error {
	if p.text.Len() == 0 {
		return fmt.Errorf("%q follows no text", more)
	}
	text, err := unquote(quoted)
	p.text.WriteString(text)
	frame.Events[len(frame.Events)-1].Text = p.text.String()
	return err
}

func (p *parser) end(args []string) error {
	p.ended = true
	if len(args) > 0 && strings.Join(args, " ") != p.sum.String() {
		return errors.New(`the checksum is wrong, so the file is damaged; if it was edited on purpose, make its last line just "end"`)
	}
	return nil
}

func (p *parser) size(args []string) error {
	const most = 16384 // as renderer.Display has it
	for i, side := range []*int{&p.width, &p.height} {
		n, err := strconv.Atoi(args[i])
		if err != nil || n < 1 || n > most {
			return fmt.Errorf("the size has %.40q; want a whole number from 1 to %d", args[i], most)
		}
		*side = n
	}
	return nil
}

func number(text string) (float64, error) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a number, such as 0.25", text)
	}
	return v, nil
}

func seconds(text string) (float64, error) {
	v, err := number(text)
	if err == nil && (!(v >= 0) || math.IsInf(v, 0)) {
		err = fmt.Errorf("%.40q is not a time; want a finite number of seconds, 0 or more", text)
	}
	return v, err
}
