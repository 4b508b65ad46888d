package stage

import "github.com/orrery-ecs/orrery/renderer"

// Maps is the textures of a renderer.PBR, in the order of these constants.
type Maps struct {
	Shared
	All [MapKinds]Map
}

// The kinds of map.
const (
	MetalRoughnessMap = iota
	NormalMap
	OcclusionMap
	EmissiveMap
	MapKinds
)

// Map is one of [Maps]. Its Texture is nil for none.
type Map struct {
	Texture   *Texture
	SecondUVs bool
}

func mapsOf(p *renderer.PBR) [MapKinds]*renderer.TextureMap {
	return [...]*renderer.TextureMap{&p.MetalRoughness, &p.Normal, &p.Occlusion, &p.Emissive}
}

func given(m *renderer.TextureMap) bool { return m.Texture != "" || m.Picture != nil }

func (m *Maps) use(change int) {
	m.users += change
	for _, one := range m.All {
		if one.Texture != nil {
			one.Texture.users += change
		}
	}
}

// mapsFor returns nil if p has no textures.
func (a *assets) mapsFor(p *renderer.PBR) (_ *Maps, err error) {
	var all [MapKinds]Map
	for kind, m := range mapsOf(p) {
		if !given(m) {
			continue
		}
		all[kind].SecondUVs = m.SecondUVs
		if all[kind].Texture, err = a.texture(m.Texture, m.Picture); err != nil {
			return nil, err
		}
	}
	if all != ([MapKinds]Map{}) && a.maps[all] == nil {
		put(&a.maps, all, &Maps{All: all})
		a.garbage = true
	}
	return a.maps[all], nil
}
