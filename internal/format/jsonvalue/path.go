package jsonvalue

import (
	"strconv"
	"strings"

	"github.com/orrery-ecs/orrery/internal/advice/spelling"
)

// path is the way from a component to a value in it.
type path []step

type step struct {
	name  string
	index int
}

// What step.index is for a step that has a name.
const (
	byField = -1 - iota
	byKey
)

func (p *path) push(name string, index int) { *p = append(*p, step{name, index}) }
func (p *path) pop()                        { *p = (*p)[:len(*p)-1] }

// String returns a text such as Route.stops[2].name.
func (p path) String() string {
	const ends = 8
	if len(p) > 2*ends+1 {
		return p[:ends].String() + "…" + p[len(p)-ends:].String()
	}
	var b strings.Builder
	for _, s := range p {
		switch s.index {
		case byField:
			b.WriteString("." + s.name)
		case byKey:
			b.WriteString("[" + spelling.Quote(s.name) + "]")
		default:
			b.WriteString("[" + strconv.Itoa(s.index) + "]")
		}
	}
	return strings.TrimPrefix(b.String(), ".")
}
