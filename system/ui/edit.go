package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// mostBytes is as much as a player can put into any field. It keeps a huge paste from stalling the game.
const mostBytes = 4096

// editor edits a field whose Caret and Mark it has put between characters, as a reader counts them.
type editor struct {
	*TextField
	tree *tree
}

func newEditor(t *tree, f *TextField) editor {
	ed := editor{f, t}
	f.Caret, f.Mark = ed.snap(f.Caret), ed.snap(f.Mark)
	return ed
}

func (ed editor) next(offset int) int     { return ed.tree.ruler.Next(ed.spec(ed.tree), offset) }
func (ed editor) previous(offset int) int { return ed.tree.ruler.Previous(ed.spec(ed.tree), offset) }

// snap returns the start of the character at an offset, which may be any number.
func (ed editor) snap(offset int) int {
	if offset >= len(ed.Text) {
		return len(ed.Text)
	}
	return ed.previous(offset + 1)
}

// nearest returns the offset at so many points from the left of the text.
func (ed editor) nearest(x float64) int {
	return ed.tree.ruler.Offset(ed.spec(ed.tree), mgl64.Vec2{x, 0})
}

func (ed editor) selection() (from, to int) { return min(ed.Caret, ed.Mark), max(ed.Caret, ed.Mark) }

func (ed editor) selected() string {
	from, to := ed.selection()
	return ed.Text[from:to]
}

func (f *TextField) selectAll() { f.Mark, f.Caret = 0, len(f.Text) }

// selectWord selects the run of letters, or of anything else, at the caret.
func (ed editor) selectWord() {
	from := min(ed.Caret, ed.previous(len(ed.Text)))
	to, inWord := from, ed.isWord(from)
	for from > 0 && ed.isWord(ed.previous(from)) == inWord {
		from = ed.previous(from)
	}
	for to < len(ed.Text) && ed.isWord(to) == inWord {
		to = ed.next(to)
	}
	ed.Mark, ed.Caret = from, to
}

// isWord reports whether the character at an offset is part of a word.
func (ed editor) isWord(offset int) bool {
	r, _ := utf8.DecodeRuneInString(ed.Text[offset:])
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '\'' || r == '’' || r == '_'
}

// beside returns the offset that is a character or a word from the caret.
func (ed editor) beside(back, byWord bool) int {
	for at, inWord := ed.Caret, false; ; {
		to := ed.next(at)
		if back {
			to = ed.previous(at)
		}
		if to == at || !byWord {
			return to
		}
		isWord := ed.isWord(min(at, to))
		if inWord && !isWord {
			return at
		}
		at, inWord = to, isWord
	}
}

func (ed editor) moveTo(offset int, selecting bool) {
	if ed.Caret = offset; !selecting {
		ed.Mark = offset
	}
}

// press does what an editing key does.
func (ed editor) press(key renderer.Key, selecting, byWord bool) {
	back := key == renderer.KeyArrowLeft || key == renderer.KeyBackspace
	from, to := ed.selection()
	switch key {
	case renderer.KeyHome:
		ed.moveTo(0, selecting)
	case renderer.KeyEnd:
		ed.moveTo(len(ed.Text), selecting)
	case renderer.KeyArrowLeft, renderer.KeyArrowRight:
		switch {
		case selecting || byWord || from == to:
			ed.moveTo(ed.beside(back, byWord), selecting)
		case back:
			ed.moveTo(from, false)
		default:
			ed.moveTo(to, false)
		}
	case renderer.KeyBackspace, renderer.KeyDelete:
		if from == to {
			ed.Caret = ed.beside(back, byWord)
		}
		ed.replace("")
	}
}

// insert puts as much of text in place of the selection as fits, on one line.
func (ed editor) insert(text string) {
	from, to := ed.selection()
	text = printable(text)
	if room := max(mostBytes-len(ed.Text)+to-from, 0); len(text) > room {
		text = strings.ToValidUTF8(text[:room], "")
	}
	if ed.MaxLength > 0 {
		// An accent joins the letter before it, so it fits a full field: count with the text in place.
		_, after := ed.count(ed.Text[to:], ed.MaxLength)
		end, _ := ed.count(ed.Text[:from]+text, ed.MaxLength-after)
		text = text[:max(end-from, 0)]
	}
	if text != "" {
		ed.replace(text)
	}
}

// count returns where the first characters of a text end, and how many those are: at most most.
func (ed editor) count(text string, most int) (end, n int) {
	for other := (editor{&TextField{Text: text}, ed.tree}); n < most && end < len(text); n++ {
		end = other.next(end)
	}
	return end, n
}

func (ed editor) replace(text string) {
	from, to := ed.selection()
	ed.Text = ed.Text[:from] + text + ed.Text[to:]
	end := from + len(text)
	if ed.snap(end) < end { // What follows has joined the last character.
		end = ed.next(end)
	}
	ed.moveTo(end, false)
}

// printable makes spaces of tabs and of the line ends within text, and drops other control characters.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, strings.Trim(text, "\r\n"))
}
