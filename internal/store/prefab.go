package store

import (
	"fmt"
	"reflect"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// Prefab is a list of parts. It never changes, so worlds may share it.
type Prefab struct {
	parts []any // with no prefab among them, and one of each component type
}

// NewPrefab copies parts into a prefab. Of two components of a type the later counts.
func NewPrefab(parts []any) *Prefab {
	p := &Prefab{}
	p.include(parts, map[reflect.Type]int{})
	return p
}

func (p *Prefab) include(parts []any, places map[reflect.Type]int) {
	for _, part := range parts {
		switch part := part.(type) {
		case Tag, ChildOf:
			p.parts = append(p.parts, part)
		case *Prefab:
			p.include(part.check("NewPrefab").parts, places)
		default:
			t := reflect.TypeOf(part)
			CheckType("NewPrefab", t)
			own := reflect.New(t).Elem()
			own.Set(reflect.ValueOf(part))
			clone.Detach(own)
			if _, seen := places[t]; !seen {
				places[t] = len(p.parts)
				p.parts = append(p.parts, nil)
			}
			p.parts[places[t]] = own.Interface()
		}
	}
}

func (p *Prefab) check(op string) *Prefab {
	if p == nil {
		panic(fmt.Sprintf("entity: %s got a nil prefab; make one with entity.NewPrefab", op))
	}
	return p
}
