package replay

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/orrery-ecs/orrery/renderer"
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
	var p parser
	var fault error
	line := 0
	for fault == nil && lines.Scan() {
		line++
		text, _, _ := strings.Cut(lines.Text(), "#")
		if words := strings.Fields(text); len(words) > 0 {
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

var errForeign = fmt.Errorf("this is not a recording, which begins with %q", magic+" "+strconv.Itoa(version))

// headers are the lines that a file begins with.
var headers = []string{magic, "seed", "step", "size"}

// forms has every kind of line but the last.
var forms = map[string]string{
	magic: "VERSION", "seed": "N", "step": "SECONDS", "size": "WIDTH HEIGHT", "frame": "SECONDS",
	"keyDown": "KEY", "keyUp": "KEY", "cursorMoved": "X Y", "wheelTurned": "X Y", "focusLost": "", "closeRequested": "",
}

type parser struct {
	Recording
	headers       int // how many have been read
	width, height int
	sum           checksum
	ended         bool
}

func (p *parser) line(words []string) error {
	word, args := words[0], words[1:]
	inHeader := p.headers < len(headers)
	form, known := forms[word]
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
		if n, err := strconv.Atoi(args[0]); err != nil || n < 1 {
			return errForeign
		} else if n > version {
			return fmt.Errorf("the recording has version %d, and this Orrery reads up to %d; upgrade Orrery", n, version)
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
	if word == "frame" {
		dt, err := seconds(args[0])
		p.Frames = append(p.Frames, Frame{Dt: dt, Width: p.width, Height: p.height})
		return err
	}
	var e renderer.Event
	switch isEvent := e.Kind.UnmarshalText([]byte(word)) == nil; {
	case !isEvent && word != "size":
		return fmt.Errorf("there is a second %q", word)
	case len(p.Frames) == 0:
		return fmt.Errorf(`%q stands before the first "frame"`, word)
	}
	frame := &p.Frames[len(p.Frames)-1]
	var err error
	switch {
	case word == "size":
		err = p.size(args)
		frame.Width, frame.Height = p.width, p.height
		return err
	case len(args) == 1:
		e.Key, err = key(args[0])
	case len(args) == 2:
		if e.X, err = number(args[0]); err == nil {
			e.Y, err = number(args[1])
		}
	}
	frame.Events = append(frame.Events, e)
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

func key(name string) (k renderer.Key, err error) {
	if k.UnmarshalText([]byte(name)) == nil {
		return k, nil
	}
	// Another adapter may have keys that have no name.
	if _, err := fmt.Sscanf(name, "Key(%d)", (*uint8)(&k)); err != nil {
		return 0, fmt.Errorf("unknown key %.40q; want a name such as W, Space or MouseLeft", name)
	}
	return k, nil
}
