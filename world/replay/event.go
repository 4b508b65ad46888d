package replay

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/renderer"
)

// layout is the line of one kind of event: the kind's name, and then the words of form.
type layout struct {
	form  string
	since int // the first version that has it
}

var layouts = map[renderer.EventKind]layout{
	renderer.KeyDown:        {"KEY", 1},
	renderer.KeyUp:          {"KEY", 1},
	renderer.CursorMoved:    {"X Y", 1},
	renderer.WheelTurned:    {"X Y", 1},
	renderer.FocusLost:      {"", 1},
	renderer.CloseRequested: {"", 1},

	renderer.CursorShifted:   {"X Y", 2},
	renderer.CaptureBegan:    {"", 2},
	renderer.CaptureEnded:    {"", 2},
	renderer.FullscreenBegan: {"", 2},
	renderer.FullscreenEnded: {"", 2},
	renderer.Typed:           {"TEXT|KEY", 2},
	renderer.Pasted:          {"TEXT", 2},
	renderer.PadConnected:    {"INDEX TEXT", 2},
	renderer.PadDisconnected: {"INDEX", 2},
	renderer.PadChanged:      {"INDEX KEY VALUE", 2},
	renderer.TouchBegan:      {"INDEX X Y", 2},
	renderer.TouchMoved:      {"INDEX X Y", 2},
	renderer.TouchEnded:      {"INDEX X Y", 2},
}

// versionFor returns the oldest version whose readers all know the line of e.
func versionFor(e renderer.Event) int {
	l := layouts[e.Kind]
	if hasNewName := e.Key > renderer.MouseForward && e.Key <= renderer.PadRightStickRight; hasNewName && l.form == "KEY" {
		return 2
	}
	return l.since
}

func appendEvent(buf []byte, e renderer.Event) []byte {
	buf = append(buf, e.Kind.String()...)
	for field := range strings.FieldsSeq(layouts[e.Kind].form) {
		buf = append(buf, ' ')
		switch {
		case field == "INDEX":
			buf = fmt.Append(buf, e.Index)
		case field == "X" || field == "VALUE":
			buf = fmt.Append(buf, e.X)
		case field == "Y":
			buf = fmt.Append(buf, e.Y)
		case field == "KEY" || field == "TEXT|KEY" && e.Text == "":
			buf = append(buf, e.Key.String()...)
		default:
			buf = appendText(buf, e.Text)
		}
	}
	return append(buf, '\n')
}

// kindOf returns the kind that has exactly this name, or 0.
func kindOf(word string) (kind renderer.EventKind) {
	if kind.UnmarshalText([]byte(word)) != nil || kind.String() != word {
		return 0
	}
	return kind
}

// parseEvent needs one of args for each word of the form.
func parseEvent(word string, args []string) (e renderer.Event, err error) {
	e.Kind = kindOf(word)
	for i, field := range strings.Fields(layouts[e.Kind].form) {
		switch arg := args[i]; field {
		case "INDEX":
			e.Index, err = index(arg)
		case "X", "VALUE":
			e.X, err = number(arg)
		case "Y":
			e.Y, err = number(arg)
		case "KEY":
			e.Key, err = key(arg)
		case "TEXT":
			e.Text, err = unquote(arg)
		default:
			if e.Key, err = key(arg); err != nil {
				e.Text, err = unquote(arg)
			}
		}
		if err != nil {
			break
		}
	}
	return e, err
}

func index(text string) (uint8, error) {
	n, err := strconv.ParseUint(text, 10, 8)
	if err != nil {
		return 0, fmt.Errorf("the index is %.40q; want a whole number from 0 to 255", text)
	}
	return uint8(n), nil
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
