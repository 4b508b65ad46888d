package physics3d

import (
	"errors"
	"fmt"
	"maps"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/internal/figure"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
	"github.com/orrery-ecs/orrery/world"
)

// meshes has one tree of triangles for all the parts that have the same.
type meshes struct {
	world     *world.World
	rewritten func(entity.Entity)
	source    figure.Source // nil until it is needed and there
	held      map[figure.Key]*sharedMesh
	steps     uint64
	unused    int // triangles
}

type sharedMesh struct {
	key   figure.Key
	mesh  *solid.Mesh
	err   error
	users int
	left  uint64 // the step in which it lost the last
}

const (
	// graceSteps is how long a mesh outlasts its use, since a rewind or a load is likely to want it again.
	graceSteps = 120
	// mostUnused bounds the triangles that are kept for that, in a game that makes new ones all the time.
	mostUnused = 1 << 20
)

var errNoTriangles = errors.New("triangles: it has no Geometry, and the entity has no render.Model or render.Mesh, " +
	"or render.Plugin is not mounted")

func (m *meshes) figureOf(e entity.Entity) figure.Figure {
	if m.source == nil {
		if !m.world.HasSystem(figure.System) {
			return figure.Figure{}
		}
		if m.source, _ = m.world.System(figure.System).(figure.Source); m.source == nil {
			return figure.Figure{}
		}
		m.source.WatchFigures(m.rewritten)
	}
	return m.source.FigureOf(e)
}

func (m *meshes) differs(p *part) bool { return m.figureOf(p.entity) != *p.borrowed }

// take gives p the mesh that its collider asks for, if any, and returns the scale to use that at.
func (m *meshes) take(p *part) (scale mgl64.Vec3, err error) {
	c := &p.collider
	if c.Shape != Triangles {
		m.release(p)
		p.borrowed = nil
		return scale, nil
	}
	wanted := figure.Figure{Key: figure.Key{Geometry: c.Geometry}, Scale: mgl64.Vec3{1, 1, 1}}
	if c.Geometry != nil {
		p.borrowed = nil
	} else {
		if wanted = m.figureOf(p.entity); p.borrowed == nil {
			p.borrowed = new(figure.Figure)
		}
		if *p.borrowed = wanted; wanted == (figure.Figure{}) {
			wanted.Err = errNoTriangles
		}
	}
	if wanted.Err != nil {
		m.release(p)
		return scale, wanted.Err
	}
	if p.mesh == nil || p.mesh.key != wanted.Key {
		m.release(p)
		p.mesh = m.hold(wanted.Key)
	}
	return wanted.Scale, p.mesh.err
}

func (m *meshes) hold(key figure.Key) *sharedMesh {
	shared := m.held[key]
	if shared == nil {
		shared = &sharedMesh{key: key}
		if shared.mesh, shared.err = m.build(key); shared.err != nil {
			shared.err = fmt.Errorf("triangles: %w", shared.err)
		}
		if m.held == nil {
			m.held = map[figure.Key]*sharedMesh{}
		}
		m.held[key] = shared
	} else if shared.users == 0 {
		m.unused -= shared.mesh.Len()
	}
	shared.users++
	return shared
}

func (m *meshes) build(key figure.Key) (_ *solid.Mesh, err error) {
	g := key.Geometry
	if g == nil {
		if g, err = m.source.TrianglesOf(key); err != nil {
			return nil, err
		}
	}
	if g.Topology != renderer.Triangles {
		return nil, fmt.Errorf("the Geometry is made of %v", g.Topology)
	}
	return solid.NewMesh(g.Positions, g.Indices)
}

func (m *meshes) release(p *part) {
	shared := p.mesh
	if p.mesh = nil; shared == nil {
		return
	}
	switch shared.users--; {
	case shared.users > 0:
	case shared.err != nil || m.unused > mostUnused:
		delete(m.held, shared.key)
	default:
		shared.left, m.unused = m.steps, m.unused+shared.mesh.Len()
	}
}

// sweep ends a step.
func (m *meshes) sweep() {
	if m.steps++; m.unused == 0 || m.steps%graceSteps != 0 {
		return
	}
	maps.DeleteFunc(m.held, func(_ figure.Key, shared *sharedMesh) bool {
		expired := shared.users == 0 && m.steps-shared.left >= graceSteps
		if expired {
			m.unused -= shared.mesh.Len()
		}
		return expired
	})
}
