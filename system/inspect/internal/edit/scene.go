package edit

import (
	"fmt"
	"net/http"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// sceneFile is a copy of entities, as a file that loads.
type sceneFile struct {
	Text     string   `json:"text"`
	Entities int      `json:"entities"`
	LeftOut  []string `json:"leftOut"`
}

const maxLeftOut = 50

func (ed *editor) scene(r *serve.Request) (any, error) {
	type omission struct{ what, why string }
	var omitted []omission
	times, file := map[omission]int{}, sceneFile{Entities: ed.store.Len(), LeftOut: []string{}}
	out := &bridge.Excerpt{LeaveOut: func(what, why string) {
		o := omission{what, why}
		if times[o]++; times[o] == 1 {
			omitted = append(omitted, o)
		}
	}}
	told := map[store.Entity]bool{}
	out.Outside = func(target store.Entity) {
		if target.Alive() && !told[target] {
			told[target] = true
			out.LeaveOut("references to "+called(target), "it is not in the copy")
		}
	}
	if text := r.Query.Get("entity"); text != "" {
		root, err := field.Entity(ed.store, text)
		if err != nil {
			return nil, &serve.Error{Status: http.StatusNotFound, Message: err.Error(), Field: "entity"}
		}
		out.Root, file.Entities = root, len(root.Family())
	}
	if err := scenefile.Write(ed.world, out); err != nil {
		return nil, conflict("%v", err)
	}
	for _, o := range omitted[:min(len(omitted), maxLeftOut)] {
		if times[o] > 1 {
			o.what += fmt.Sprintf(", %d times", times[o])
		}
		file.LeftOut = append(file.LeftOut, o.what+": "+o.why)
	}
	if more := len(omitted) - maxLeftOut; more > 0 {
		file.LeftOut = append(file.LeftOut, fmt.Sprintf("and %d more", more))
	}
	file.Text = out.String()
	return file, nil
}
