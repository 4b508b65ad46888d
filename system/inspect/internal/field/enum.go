package field

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
)

// findOptions asks an integer type for the names of the values from -8 to 255, and reports whether
// they are those of an enum: Go keeps no list of constants. A type that has a word for nearly every
// value, such as "3 gold", or for none, or that joins flags, is a number.
func (f *form) findOptions(t reflect.Type) bool {
	const above, below, most = 256, 8, 200
	v, uses, tried := reflect.New(t).Elem(), map[string]int{}, 0
	for i := range int64(above + below) {
		n := i
		if i >= above { // last, so that a name goes to a value that is not negative
			n = above - 1 - i
		}
		if v.CanInt() && v.OverflowInt(n) || v.CanUint() && n < 0 {
			continue
		}
		tried++
		setBits(v, uint64(n))
		name := wordFor(v)
		if strings.Contains(name, "|") {
			return false
		}
		if uses[name]++; uses[name] == 1 && isWord(name) {
			f.options, f.values = append(f.options, name), append(f.values, uint64(n))
		}
	}
	for i, name := range slices.Backward(f.options) {
		if uses[name] > 1 && isFallback(name) {
			f.options, f.values = slices.Delete(f.options, i, i+1), slices.Delete(f.values, i, i+1)
		}
	}
	named := slices.ContainsFunc(f.options, func(name string) bool { return !isNumeral(name) })
	return named && len(f.options) <= most && len(f.options) < tried-below
}

// isWord reports whether name is a constant's, and no fallback such as "Shape(12)" or "112". A
// digit may be that of a key.
func isWord(name string) bool {
	return name != "" && !strings.HasSuffix(name, ")") && (len(name) == 1 || !isNumeral(name))
}

func isNumeral(name string) bool {
	_, err := strconv.Atoi(name)
	return err == nil
}

// isFallback reports whether a name that many values have says that they are none of the constants.
func isFallback(name string) bool {
	says := func(word string) bool { return strings.Contains(strings.ToLower(name), word) }
	return slices.ContainsFunc([]string{"unknown", "invalid", "undefined", "?"}, says)
}

// wordFor returns what the addressable v calls itself, or "".
func wordFor(v reflect.Value) (word string) {
	_ = jsonvalue.Try("naming it", func() error { // a table of names may be too short
		switch named := v.Addr().Interface().(type) {
		case encoding.TextMarshaler:
			if text, err := named.MarshalText(); err == nil {
				word = string(text)
			}
		case fmt.Stringer:
			word = named.String()
		}
		return nil
	})
	return word
}

func bitsOf(v reflect.Value) uint64 {
	if v.CanInt() {
		return uint64(v.Int())
	}
	return v.Uint()
}

func setBits(v reflect.Value, n uint64) {
	if v.CanInt() {
		v.SetInt(int64(n))
	} else {
		v.SetUint(n)
	}
}
