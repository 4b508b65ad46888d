//go:build cgo

package frozen

import (
	"image"
	"math"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// The scenes leave out what the first release drew wrongly. So each transparent thing is
// one flat face, cut-outs are enlarged and have no soft texels, a texture file's opposite
// edges match, no scale is negative, and rectangles that overlap are on different layers.

var (
	xAxis = vec3{1, 0, 0}
	yAxis = vec3{0, 1, 0}
	zAxis = vec3{0, 0, 1}
)

// cell returns a place in a grid of four by three, which gridCamera fills the screen with.
func cell(i int) transform.Transform {
	return transform.At(float64(i%4)*2-3, 2-float64(i/4)*2, 0)
}

var gridCamera = render.Camera{Projection: renderer.Orthographic, Position: vec3{0, 0, 10}, Height: 6}

// drawShapes has the default lights and background.
func drawShapes(w *world.World) {
	w.Spawn(render.Camera{Position: vec3{0, 3, 8.2}, Target: vec3{0, -0.2, 0}})
	kite := &renderer.Geometry{
		Positions: [][3]float32{{0, 0.8, 0}, {-0.8, 0, 0}, {0, -0.8, 0}, {0.8, 0, 0}, {0, 0, 0.5}},
		Colors:    [][4]float32{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 1}},
		Indices:   []uint32{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4},
	}
	for i, mesh := range []render.Mesh{
		{Width: 1.2, Height: 0.9, Depth: 0.6},
		{Shape: renderer.Sphere, Diameter: 1.3, Material: painted(0xe04030)},
		{Shape: renderer.Cylinder, Height: 1.2, Material: painted(0x40b060)},
		{Shape: renderer.Cone, Material: painted(0xf0c040)},
		{Shape: renderer.Capsule, Diameter: 0.7, Material: painted(0x4080f0)},
		{Shape: renderer.Plane, Width: 1.4, Material: painted(0xd070d0)},
		{Shape: renderer.Ground, Width: 1.3, Depth: 1.6, Material: painted(0x60c0c0)},
		{Shape: renderer.Disc, Diameter: 1.4, Material: painted(0xf08030)},
		{Shape: renderer.Torus, Diameter: 1.2, Thickness: 0.45, Material: painted(0xb0d040)},
		{Shape: renderer.Cylinder, Segments: 5, DiameterTop: 0.6, DiameterBottom: 1.5, Material: painted(0x9070f0)},
		{Geometry: kite},
	} {
		w.Spawn(cell(i).Rotated(yAxis, 0.3), mesh)
	}
	w.Spawn(cell(5), render.Mesh{Hidden: true})

	arm := w.Spawn(cell(11).Rotated(zAxis, 0.5).Scaled(0.8), render.Mesh{Height: 0.5, Material: painted(0xffffff)})
	hand := w.Spawn(entity.ChildOf(arm), transform.Transform{Position: vec3{0, 0.7, 0}, Scale: vec3{1.5, 0.6, 0.6}},
		render.Mesh{Shape: renderer.Sphere, Material: painted(0xff8080)})
	w.Spawn(entity.ChildOf(hand), transform.At(0.6, 0.8, 0).Rotated(zAxis, 0.7).Scaled(0.6), render.Mesh{Material: painted(0x80ff80)})
}

func drawMaterials(w *world.World) {
	w.Spawn(gridCamera)
	w.Spawn(render.ClearColor{Color: renderer.Hex(0x303848)})
	red := renderer.Hex(0xc04030)
	for i, material := range []renderer.Material{
		{Color: red, Specular: renderer.Black},
		{Color: red, Specular: renderer.Hex(0x80ffff), Shininess: 10},
		{Color: red, Emissive: renderer.Hex(0x0050a0)},
		{Color: red, Unlit: true},
	} {
		w.Spawn(cell(i), render.Mesh{Shape: renderer.Sphere, Diameter: 1.7, Material: material})
	}

	picture := &renderer.Picture{WrapU: renderer.WrapMirror, WrapV: renderer.WrapClamp, Pixelated: true, Image: &image.NRGBA{
		Pix: []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 2),
	}}
	for i, material := range map[int]renderer.Material{
		4:  {Texture: "tile.png"},
		5:  {Texture: "tile.jpg", TextureRepeat: vec2{3, 2}, Color: renderer.Hex(0xffd0a0), Unlit: true},
		6:  {Picture: picture, TextureRepeat: vec2{2, 2}, Unlit: true},
		8:  {Color: renderer.Hex(0x40c0ff), Transparency: 0.45},
		9:  {Color: renderer.Hex(0xc06010), Additive: true, Unlit: true},
		10: {Texture: "ring.png"},
	} {
		w.Spawn(cell(i), render.Mesh{Shape: renderer.Plane, Width: 1.6, Height: 1.6, Material: material})
	}
	w.Spawn(transform.At(-1, -2, -1), render.Mesh{Width: 6, Height: 0.5, Material: painted(0x909090)})

	// Both show their backs, so only the upper is seen.
	sail := &renderer.Geometry{Positions: [][3]float32{{-0.8, -0.8, 0}, {0.8, -0.8, 0}, {0.8, 0.8, 0}}}
	w.Spawn(cell(7).Rotated(yAxis, math.Pi), render.Mesh{Geometry: sail, Material: renderer.Material{Color: renderer.Hex(0x70e070), DoubleSided: true}})
	w.Spawn(cell(11).Rotated(yAxis, math.Pi), render.Mesh{Geometry: sail})
}

// drawWrapping shows where a texture lies on each shape.
func drawWrapping(w *world.World) {
	w.Spawn(gridCamera)
	for i, shape := range []renderer.Shape{
		renderer.Box, renderer.Sphere, renderer.Cylinder, renderer.Cone, renderer.Capsule,
		renderer.Plane, renderer.Ground, renderer.Disc, renderer.Torus,
	} {
		place := transform.At(float64(i%3)*2.5-2.5, 2-float64(i/3)*2, 0).Rotated(yAxis, 0.6).Rotated(xAxis, 0.7).Scaled(1.2)
		w.Spawn(place, render.Mesh{Shape: shape, Material: renderer.Material{Texture: "tile.png"}})
	}
}

func drawLights(w *world.World) {
	w.Spawn(render.Orbit{Distance: 9, Yaw: 0.2, Pitch: 0.7}, render.Camera{FieldOfView: 0.7})
	w.Spawn(render.ClearColor{Color: renderer.Black})
	w.Spawn(render.Mesh{Shape: renderer.Ground, Width: 8, Depth: 6})
	w.Spawn(transform.At(0, 0.9, -1.2), render.Mesh{Shape: renderer.Sphere, Diameter: 1.8, Material: renderer.Material{Specular: renderer.Hex(0x909090)}})
	w.Spawn(transform.At(-0.2, 0.4, 1.6).Rotated(yAxis, 0.9).Scaled(0.8), render.Mesh{})

	w.Spawn(render.Light{Color: renderer.Hex(0xffe0b0), Intensity: 0.25, Direction: vec3{1, -1, -1}})
	w.Spawn(render.Light{Kind: renderer.HemisphericLight, Color: renderer.Hex(0x80a0ff), GroundColor: renderer.Hex(0x40ff40), Intensity: 0.15})
	w.Spawn(transform.At(-2.3, 0, 0.5), render.Light{Kind: renderer.PointLight, Color: renderer.Hex(0xff5020), Intensity: 2.5, Position: vec3{0, 1, 0}, Range: 3.5})
	w.Spawn(transform.At(2.5, 3, 2).LookingAt(vec3{2, 0, 0.3}), render.Light{Kind: renderer.SpotLight, Color: renderer.Hex(0x40ffd0), Intensity: 1.8, Angle: 0.9})
	w.Spawn(render.Light{Off: true, Intensity: 5})
}

func drawHUD(w *world.World) {
	w.Spawn(render.Camera{Position: vec3{3, 2.5, 5}, Up: vec3{0.15, 1, 0}})
	w.Spawn(render.ClearColor{Color: renderer.Hex(0x406080)})
	box := w.Spawn(transform.At(0.3, -0.2, 0), render.Mesh{Material: painted(0xd09050)})
	w.Spawn(entity.ChildOf(box), render.Text{Text: "Crate", Size: 14, Shadow: true, Anchor: renderer.AtWorld(vec3{0, 1.15, 0})})
	w.Spawn(entity.ChildOf(box), render.Rect{Width: 50, Height: 6, Color: renderer.Hex(0x40e060), Anchor: renderer.AtWorld(vec3{0, 0.85, 0})})

	w.Spawn(render.Text{Text: "Regular Åçñ Ωλ Жя", Anchor: renderer.AtScreen(renderer.TopLeft, 6, 4)})
	w.Spawn(render.Text{Text: "Bold\n42", Font: renderer.FontBold, Size: 28, Color: renderer.Hex(0xffd040), Shadow: true, Anchor: renderer.AtScreen(renderer.TopRight, -6, 4)})
	w.Spawn(render.Text{Text: "mono il1\n0O {}", Font: renderer.FontMono, Size: 15, Anchor: renderer.AtScreen(renderer.BottomLeft, 12, -12)})
	w.Spawn(render.Rect{Width: 96, Height: 52, CornerRadius: 12, Color: renderer.Black, Transparency: 0.4, Anchor: renderer.AtScreen(renderer.BottomLeft, 4, -4)})
	w.Spawn(render.Text{Text: "faint", Size: 24, Transparency: 0.5, Anchor: renderer.AtPercent(15, 45)})
	w.Spawn(render.Text{Text: "hidden", Hidden: true, Anchor: renderer.AtPercent(50, 50)})

	w.Spawn(render.Rect{Width: 30, Height: 44, Color: renderer.Hex(0xe04040), Transparency: 0.2, Layer: 2, Anchor: renderer.AtScreen(renderer.BottomRight, -20, -6)})
	w.Spawn(render.Text{Text: "covered", Color: renderer.Black, Layer: 1, Anchor: renderer.AtScreen(renderer.BottomRight, -16, -18)})
	w.Spawn(render.Rect{Width: 90, Height: 32, Anchor: renderer.AtScreen(renderer.BottomRight, -6, -12)})

	w.Renderer().DrawLine(vec3{-2, 0, 0}, vec3{2.5, 0, 0}, renderer.Hex(0xff4040))
	w.Renderer().DrawLine(vec3{0, -0.3, -3}, vec3{0, -0.3, 2}, renderer.Hex(0x40ffff))
	w.Renderer().DrawLine(vec3{1.5, -1, 0}, vec3{1.5, 1.2, -0.5}, renderer.Color{})
}

func drawModels(w *world.World) {
	w.Spawn(render.Camera{Position: vec3{0, 1, 7.5}})
	w.Spawn(transform.At(-2.4, 0.8, 0).Scaled(1.3), render.Model{Path: "crate.glb"})
	w.Spawn(transform.At(-0.3, 0.9, 0), render.Model{Path: "gem.glb", Animation: "rise", Time: 0.7, Paused: true})
	w.Spawn(transform.At(2.7, 0.2, 0).Scaled(1.2), render.Model{Path: "arm.glb", Animation: "bend", Time: 0.6, Paused: true})
	w.Spawn(transform.At(-2.6, -1.7, 0).Scaled(1.1), render.Model{Path: "crate.glb", FaceForward: true, Tint: renderer.Hex(0x90c0ff)})

	w.Spawn(transform.At(0, -1.5, 0).Scaled(1.1), render.Model{Path: "mask.glb"})
	w.Spawn(transform.At(2.4, -1.5, 0).Scaled(1.1), render.Model{Path: "blend.glb"})
	w.Spawn(transform.At(1.3, -1.8, -1), render.Mesh{Width: 5, Height: 0.5, Depth: 0.2, Material: painted(0x6080c0)})
}
