package render

import "github.com/orrery-ecs/orrery/internal/core/shadow"

// specPool keeps the copies that meshes are compared with. Like meshes that appear
// together share one, so that a frame over a crowd reads far less memory.
type specPool struct {
	specs  []pooledSpec
	free   []specRef
	recent [8]specRef
	next   int
	// finishes watches what the copies' materials point at.
	finishes *finishes
}

// specRef names a copy in a specPool. 0 is none.
type specRef uint32

type pooledSpec struct {
	mesh  shadow.Of[Mesh]
	users int
}

func (p *specPool) get(ref specRef) *shadow.Of[Mesh] { return &p.specs[ref-1].mesh }

func (p *specPool) hold(mesh *Mesh) specRef {
	for _, ref := range p.recent {
		if ref != 0 && p.specs[ref-1].users > 0 && !p.get(ref).Differs(mesh) {
			return p.share(ref)
		}
	}
	var ref specRef
	if last := len(p.free) - 1; last >= 0 {
		ref, p.free = p.free[last], p.free[:last]
	} else {
		p.specs = append(p.specs, pooledSpec{})
		ref = specRef(len(p.specs))
	}
	p.specs[ref-1].users = 1
	p.get(ref).Take(mesh)
	if mesh.hasFinish() {
		p.finishes.hold(&p.get(ref).Value().Material)
	}
	p.recent[p.next], p.next = ref, (p.next+1)%len(p.recent)
	return ref
}

// share is hold for a copy that is held already.
func (p *specPool) share(ref specRef) specRef {
	p.specs[ref-1].users++
	return ref
}

func (p *specPool) release(ref specRef) {
	if ref == 0 {
		return
	}
	spec := &p.specs[ref-1]
	if spec.users--; spec.users == 0 {
		if mesh := spec.mesh.Value(); mesh.hasFinish() {
			p.finishes.release(&mesh.Material)
		}
		*spec = pooledSpec{}
		p.free = append(p.free, ref)
	}
}

func (m *Mesh) hasFinish() bool { return m.Material.PBR != nil || m.Material.Shader != nil }
