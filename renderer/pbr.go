package renderer

// PBR makes a [Material] a metal-roughness one, as in glTF and Blender. It takes the
// place of Specular and Shininess. The zero PBR is polished plastic.
//
//	gold := renderer.Material{Color: renderer.Hex(0xffd070), PBR: &renderer.PBR{Metallic: 1, Roughness: 0.3}}
//
// A metal shows only what it reflects, so give it an [Environment]. An adapter reads a
// PBR when it is given the material, and draws those of equal value together.
type PBR struct {
	// Metallic is 0 for plastic, stone and wood, and 1 for bare metal.
	Metallic float64
	// Roughness is 0 for a mirror and 1 for chalk.
	Roughness float64
	// Transmission is how much light passes through, from 0 to 1, as in glass. Unlike
	// Transparency it leaves the reflections whole. What lies behind is dimmed by Color,
	// and is neither bent nor blurred.
	Transmission float64 `json:",omitempty"`

	// MetalRoughness multiplies Roughness by its green, and Metallic by its blue. So
	// to use it as it is, set both to 1.
	MetalRoughness TextureMap `json:",omitzero"`
	// Normal tilts the surface: red to the right of the picture, and green to its top.
	Normal TextureMap `json:",omitzero"`
	// Occlusion multiplies the light of the sky, and all ambient light, by its red.
	Occlusion TextureMap `json:",omitzero"`
	// Emissive multiplies the Material's Emissive, which then defaults to white.
	Emissive TextureMap `json:",omitzero"`
}

// TextureMap is one of the textures of a [PBR]. It repeats by the Material's TextureRepeat,
// and its alpha is ignored. The zero TextureMap is none.
type TextureMap struct {
	// Texture and Picture are as in [Material].
	Texture string
	Picture *Picture `json:",omitempty"`
	// SecondUVs lays it out by [Geometry.SecondUVs], if there are any. Those do not repeat.
	SecondUVs bool `json:",omitempty"`
}
