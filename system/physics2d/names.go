package physics2d

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// names has the words for the constants of T, in order.
type names[T ~uint8] []string

func (n names[T]) name(v T) string {
	if int(v) < len(n) {
		return n[v]
	}
	return strconv.Itoa(int(v))
}

func (n names[T]) marshal(v T) ([]byte, error) {
	if int(v) >= len(n) {
		return nil, n.unknown(n.name(v))
	}
	return []byte(n[v]), nil
}

func (n names[T]) unmarshal(v *T, text []byte) error {
	i := slices.Index(n, strings.ToLower(string(text)))
	if i < 0 {
		return n.unknown(strconv.Quote(string(text)))
	}
	*v = T(i)
	return nil
}

func (n names[T]) unknown(what string) error {
	return fmt.Errorf("%s is no %T; use one of %s", what, T(0), strings.Join(n, ", "))
}
