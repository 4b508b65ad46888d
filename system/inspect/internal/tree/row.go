package tree

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

// row is an entity in a list.
type row struct {
	field.Link
	Label    string   `json:"label,omitempty"`
	Tags     []string `json:"tags,omitempty"`
	Depth    int      `json:"depth,omitempty"`
	Children int      `json:"children,omitempty"`
	Open     bool     `json:"open,omitempty"`
	Inactive bool     `json:"inactive,omitempty"`
}

const maxRowTags = 8

func (f *finder) row(e store.Entity) row {
	r := row{Link: field.LinkTo(e), Children: f.outline.Len(e), Inactive: !e.Active()}
	tags := e.Tags()
	for _, tag := range tags[:min(len(tags), maxRowTags)] {
		r.Tags = append(r.Tags, field.Short(tag))
	}
	if r.Name == "" {
		r.Label = f.label(e)
	}
	return r
}

// label names the component that says most about e: of the most telling, the one that the fewest
// kinds of entity have, and then the one that the most sets ask for.
func (f *finder) label(e store.Entity) string {
	if len(e.Columns()) == 0 {
		return ""
	}
	kinds := func(c *store.Column) int { return cmp.Or(f.kinds[c], math.MaxInt32) } // one that is only ever added is a passing state
	best := slices.MinFunc(e.Columns(), func(a, b *store.Column) int {
		x, y := a.Type().Go(), b.Type().Go()
		return cmp.Or(telling(y)-telling(x), kinds(a)-kinds(b), f.demand[b]-f.demand[a])
	})
	return field.Bare(field.NameOf(f.store, best.Type().Go()))
}

// telling ranks the game's own components above the stock ones, and a transform last.
func telling(t reflect.Type) int {
	switch plugin, isStock := strings.CutPrefix(t.PkgPath(), "github.com/orrery-ecs/orrery/system/"); {
	case !isStock:
		return 2
	case plugin == "transform":
		return 0
	}
	return 1
}
