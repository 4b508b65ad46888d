package picture

import (
	"cmp"
	"math"
	"net/http"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/gfx/affine"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

// mostMarked is how many of an entity's family count for its mark.
const mostMarked = 1000

// mark is a rectangle in the picture, which goes from 0 to 1 both ways.
type mark struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// meshKeeper is met by the systems of package render that make meshes.
type meshKeeper interface {
	AppendMeshes(handles []renderer.MeshHandle, e entity.Entity) []renderer.MeshHandle
}

func (p *picture) info(r *serve.Request) (any, error) {
	var reply struct {
		Kind   string `json:"kind"`
		Note   string `json:"note"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
		Mark   *mark  `json:"mark"`
	}
	reply.Kind, reply.Note = p.describe()
	reply.Width, reply.Height = p.w.Renderer().Size()
	if !r.Query.Has("entity") || reply.Kind == none {
		return reply, nil
	}
	// A selection may die at any time, and then just has no place.
	if e, err := field.Entity(bridge.Of(p.w).Store(), r.Query.Get("entity")); err == nil {
		reply.Mark = p.markOf(entity.Entity(e), mgl64.Vec2{float64(reply.Width), float64(reply.Height)})
	}
	return reply, nil
}

// markOf returns a rectangle around the meshes of e and its descendants, or else the point of its Transform.
func (p *picture) markOf(e entity.Entity, screen mgl64.Vec2) *mark {
	around := extent{mgl64.Vec2{math.Inf(1), math.Inf(1)}, mgl64.Vec2{math.Inf(-1), math.Inf(-1)}}
	handles := p.meshesOf(e)
	for _, h := range handles {
		if solid, ok := p.stage.Solid(h); ok {
			toClip, corners := p.stage.View().Matrix().Mul4(matrixOf(&solid.Pose)), boxOf(solid.Triangles)
			for i := 0; i < len(boxIndices); i += 3 {
				var t [3]mgl64.Vec4
				for k := range t {
					t[k] = toClip.Mul4x1(affine.Widen(corners[boxIndices[i+k]]).Vec4(1))
				}
				seen, n := clipNear(t)
				for _, v := range seen[:n] {
					around.add(onScreen(v).Vec2())
				}
			}
		}
	}
	if len(handles) == 0 && entity.Has[transform.Transform](e) {
		if at, ok := p.w.Renderer().WorldToScreen(transform.WorldPosition(e)); ok {
			around.add(mgl64.Vec2{at[0] / screen[0], at[1] / screen[1]})
		}
	}
	x, y := max(around.least[0], 0), max(around.least[1], 0)
	if m := (mark{x, y, min(around.most[0], 1) - x, min(around.most[1], 1) - y}); m.Width >= 0 && m.Height >= 0 {
		return &m
	}
	return nil
}

type extent struct{ least, most mgl64.Vec2 }

func (x *extent) add(at mgl64.Vec2) {
	for i, v := range at {
		x.least[i], x.most[i] = min(x.least[i], v), max(x.most[i], v)
	}
}

func (p *picture) meshesOf(e entity.Entity) (handles []renderer.MeshHandle) {
	if p.stage == nil {
		return nil
	}
	family := []entity.Entity{e}
	for i := 0; i < len(family); i++ {
		for child := range family[i].Children() {
			if len(family) == mostMarked {
				break
			}
			family = append(family, child)
		}
	}
	for _, name := range [...]string{render.MeshSystem, render.ModelSystem} {
		if keeper, ok := p.w.System(name).(meshKeeper); ok {
			for _, member := range family {
				handles = keeper.AppendMeshes(handles, member)
			}
		}
	}
	return handles
}

func (p *picture) pick(r *serve.Request) (any, error) {
	x, errX := share(r, "x")
	y, errY := share(r, "y")
	if err := cmp.Or(errX, errY); err != nil {
		return nil, err
	}
	if _, mounted := p.w.System(render.MeshSystem).(meshKeeper); !mounted {
		return nil, serve.Errorf(http.StatusConflict, "only what render.Plugin draws can be picked, and this world lacks it")
	}
	var reply struct {
		Entity *string `json:"entity"`
		Name   string  `json:"name,omitempty"`
	}
	width, height := p.w.Renderer().Size()
	if hit, ok := render.Pick(p.w, mgl64.Vec2{x * float64(width), y * float64(height)}); ok && hit.Entity.Alive() {
		reply.Entity, reply.Name = new(hit.Entity.ID().String()), hit.Entity.Name()
	}
	return reply, nil
}

func share(r *serve.Request, name string) (float64, error) {
	v, err := strconv.ParseFloat(r.Query.Get(name), 64)
	if err != nil || !(v >= 0 && v <= 1) {
		return 0, serve.FieldErrorf(name, "%s is %q; give a number from 0 to 1", name, r.Query.Get(name))
	}
	return v, nil
}
