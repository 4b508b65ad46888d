package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

// The palette.
var (
	Cyan   = renderer.Hex(0x3ee6ff)
	Ice    = renderer.Hex(0xdff6ff)
	Pink   = renderer.Hex(0xff3d81)
	Yellow = renderer.Hex(0xffd23f)
	Orange = renderer.Hex(0xff7a29)
	Violet = renderer.Hex(0xb46bff)
	Green  = renderer.Hex(0x4dffa0)
	Steel  = renderer.Hex(0x44568c)
	Mist   = renderer.Hex(0x93a9d6)
	Night  = renderer.Hex(0x050713)
)

// Neon returns the material of a hull: lit, and glowing a little by itself.
func Neon(color renderer.Color) renderer.Material {
	return renderer.Material{Color: color, Emissive: renderer.Black.Lerp(color, 0.35), Specular: renderer.Hex(0x909090)}
}

// Bright returns the material of a lamp, which no light changes, and which blooms.
func Bright(color renderer.Color) renderer.Material {
	return renderer.Material{Color: color.Times(3), Unlit: true}
}

// part is a visible part of a thing: a child of its entity, which so moves and ends with it.
func part(components ...any) *entity.Prefab { return entity.Child("", components...) }

// glow is a pool of light on the deck, far cheaper to draw than a real light.
func glow(color renderer.Color, size float64) *entity.Prefab {
	return part(transform.At(0, deckY+0.04, 0), render.Mesh{
		Shape: renderer.Ground, Width: size, Depth: size,
		Material: renderer.Material{Color: color, Texture: "glow.png", Unlit: true, Additive: true, Transparency: 0.66},
	})
}

// healthBar is a dark track and a coloured fill, above the entity's head.
func healthBar(color renderer.Color, width, lift float64) *entity.Prefab {
	at := func(x float64) renderer.Anchor {
		return renderer.Anchor{Space: renderer.WorldSpace, Align: renderer.Left, Offset: mgl64.Vec2{x, -lift}}
	}
	return entity.NewPrefab(
		part(render.Rect{Width: width + 2, Height: 6, CornerRadius: 3, Color: Night, Transparency: 0.2, Anchor: at(-width/2 - 1), Layer: -2}),
		part(render.Rect{Width: width, Height: 4, CornerRadius: 2, Color: color, Anchor: at(-width / 2), Layer: -1}, HealthBar{Width: width}),
	)
}

func box(width, height, depth float64, material renderer.Material) render.Mesh {
	return render.Mesh{Width: width, Height: height, Depth: depth, Material: material}
}

func ball(diameter float64, material renderer.Material) render.Mesh {
	return render.Mesh{Shape: renderer.Sphere, Segments: 12, Diameter: diameter, Material: material}
}

func ring(diameter, thickness float64, material renderer.Material) render.Mesh {
	return render.Mesh{Shape: renderer.Torus, Segments: 20, Diameter: diameter, Thickness: thickness, Material: material}
}

func drum(diameter, height float64, material renderer.Material) render.Mesh {
	return render.Mesh{Shape: renderer.Cylinder, Segments: 6, Diameter: diameter, Height: height, Material: material}
}

// spike is a cone that points forward from x, z.
func spike(x, z, diameter, length float64, material renderer.Material) *entity.Prefab {
	return part(
		transform.At(x, 0, z).Rotated(mgl64.Vec3{1, 0, 0}, -math.Pi/2),
		render.Mesh{Shape: renderer.Cone, Segments: 4, Diameter: diameter, Height: length, Material: material},
	)
}
