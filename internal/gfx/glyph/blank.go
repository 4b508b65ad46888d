package glyph

import "unicode"

// invisible reports whether r only steers how text is joined, broken or ordered.
func invisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

const blankBraille = '\u2800'

func isSpace(r rune) bool { return unicode.Is(unicode.Z, r) || r == blankBraille }

// emShares has the spaces whose width is a share of the font's size.
var emShares = map[rune]float64{
	'\u2000': 1.0 / 2, '\u2001': 1, '\u2002': 1.0 / 2, '\u2003': 1, '\u2004': 1.0 / 3, '\u2005': 1.0 / 4, '\u2006': 1.0 / 6,
	'\u2009': 1.0 / 5, '\u200a': 1.0 / 10, '\u202f': 1.0 / 5, '\u205f': 4.0 / 18, '\u3000': 1,
}

// spaceWidth works out the width of a space, since the fonts lack most of them.
func (f *face) spaceWidth(r rune) float64 {
	const figureSpace, punctuationSpace = '\u2007', '\u2008'
	switch share, ofEm := emShares[r]; {
	case f.monospaced:
	case ofEm:
		return share * f.em
	case r == figureSpace:
		return f.advance('0')
	case r == punctuationSpace:
		return f.advance('.')
	}
	return f.advance(' ')
}
