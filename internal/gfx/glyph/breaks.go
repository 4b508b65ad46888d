package glyph

import (
	"strings"
	"unicode"
)

// breakKind is how a character bears on where a line in a stock font may break. It is a small
// part of Unicode's rules, whose tables only a program with fonts of its own links.
type breakKind uint8

const (
	inWord    breakKind = iota
	glued               // no break on either side
	gap                 // a break after it
	dash                // a break after it, if a word follows
	digit               // as inWord, but it stays with a minus sign
	ideograph           // a break on either side
	opening             // no break after it
	closing             // no break before it
	wideOpening
	wideClosing
)

func breakKindOf(r rune) breakKind {
	switch {
	case strings.ContainsRune("\u00a0\u2007\u202f\u2060\ufeff", r):
		return glued
	case hangs(r) || r == '\u200b':
		return gap
	case strings.ContainsRune("-‐–—", r):
		return dash
	case unicode.IsDigit(r):
		return digit
	case strings.ContainsRune("（［｛〈《「『【〔", r):
		return wideOpening
	case strings.ContainsRune("）］｝〉》」』】〕、。，．：；！？ー々・", r):
		return wideClosing
	case strings.ContainsRune("([{“‘", r):
		return opening
	case strings.ContainsRune(")]}”’,.:;!?…%", r):
		return closing
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
		return ideograph
	}
	return inWord
}

func breaksBetween(before, after breakKind) bool {
	switch {
	case after == gap:
		return false
	case before == gap:
		return true
	case before == glued || before == opening || before == wideOpening || after == glued || after == closing || after == wideClosing:
		return false
	}
	return before == ideograph || before == wideClosing || after == ideograph || after == wideOpening || before == dash && after == inWord
}

// hangs reports whether r is a space that may reach past the end of a line.
func hangs(r rune) bool { return unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f' }
