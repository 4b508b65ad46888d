// Package spelling finds things by names that people have typed.
package spelling

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Index holds values by name. The zero value is empty.
type Index[T comparable] struct {
	names  []string
	exact  map[string]T
	folded map[string][]string // made on first need
}

// Sized returns an empty index with room for n names.
func Sized[T comparable](n int) Index[T] {
	return Index[T]{names: make([]string, 0, n), exact: make(map[string]T, n)}
}

// Add enters v, unless the name is taken, and reports whether it did. A value may
// have several names.
func (x *Index[T]) Add(name string, v T) bool {
	if _, taken := x.exact[name]; taken {
		return false
	}
	if x.exact == nil {
		x.exact = map[string]T{}
	}
	x.names, x.exact[name], x.folded = append(x.names, name), v, nil
	return true
}

// Exact returns the value of just that name.
func (x *Index[T]) Exact(name string) (T, bool) {
	v, ok := x.exact[name]
	return v, ok
}

// Find returns the value of that name or else, if only one fits, of that name in
// another letter case.
func (x *Index[T]) Find(name string) (T, bool) {
	if v, ok := x.exact[name]; ok {
		return v, true
	}
	if fits := x.Fits(name); len(fits) == 1 {
		return x.exact[fits[0]], true
	}
	var none T
	return none, false
}

// Fits returns a name for each value whose name differs at most in letter case.
func (x *Index[T]) Fits(name string) []string {
	if x.folded == nil {
		x.folded = make(map[string][]string, len(x.names))
		for _, known := range x.names {
			key := fold(known)
			same := func(other string) bool { return x.exact[other] == x.exact[known] }
			if list := x.folded[key]; len(list) < 2 && !slices.ContainsFunc(list, same) {
				x.folded[key] = append(list, known)
			}
		}
	}
	return x.folded[fold(name)]
}

// fold also joins a letter and its accent, which some systems save apart.
func fold(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }

// Hint returns what to add to a message about a name that none of the indexes
// finds, such as ` (did you mean "Health"?)`.
func Hint[T comparable](name string, indexes ...*Index[T]) string {
	typed := letters(name)
	nearest, least := "", -1
	for _, x := range indexes {
		if fits := x.Fits(name); len(fits) > 1 {
			return fmt.Sprintf(" (it could be %s or %s; match the letter case)", Quote(fits[0]), Quote(fits[1]))
		}
		for _, known := range x.names {
			if d := distance(typed, letters(known)); least < 0 || d < least {
				nearest, least = known, d
			}
		}
	}
	switch {
	case least < 0:
		return ""
	case least <= max(1, (len(typed)+1)/3):
		return fmt.Sprintf(" (did you mean %s?)", Quote(nearest))
	}
	return Far + Quote(nearest) + ")"
}

// Far begins a [Hint] whose name is too unlike to have been meant.
const Far = " (the nearest known is "

// longest is how many letters of a name are compared, and shown.
const longest = 80

// Quote quotes a name for a message, and cuts a long one short.
func Quote(name string) string {
	if short := fmt.Sprintf("%.*s", longest, name); short != name {
		name = short + "…"
	}
	return fmt.Sprintf("%q", name)
}

func letters(name string) []rune {
	all := []rune(fold(name[:min(len(name), 4*longest)]))
	return all[:min(len(all), longest)]
}

// Distance counts the letters to add, drop, change or swap to turn one name into the
// other, whatever their case.
func Distance(a, b string) int { return distance(letters(a), letters(b)) }

// distance counts the letters to add, drop, change or swap to turn a into b.
func distance(a, b []rune) int {
	var rows [3][longest + 1]int
	before, last, row := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		row[j] = j
	}
	for i := range a {
		before, last, row = last, row, before
		row[0] = i + 1
		for j := range b {
			d := last[j]
			if a[i] != b[j] {
				d = 1 + min(d, last[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				d = min(d, before[j-1]+1)
			}
			row[j+1] = d
		}
	}
	return row[len(b)]
}
