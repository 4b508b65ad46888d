package frozen

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/input"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type (
	vec2 = mgl64.Vec2
	vec3 = mgl64.Vec3
)

var levelOptions = []world.Option{world.WithSeed(0xfeedfacecafe), world.WithFixedStep(0.02)}

func painted(rgb uint32) renderer.Material { return renderer.Material{Color: renderer.Hex(rgb)} }

func (g *game) spawn(name string, components ...any) entity.Entity {
	e := g.Spawn(components...)
	require.NoError(g.t, e.SetName(name))
	return e
}

// gameInMidPlay returns the world that v1.game.save and v1.written.json were written
// from. Every field of every stock component is other than zero somewhere in it.
func gameInMidPlay(t *testing.T) *game {
	g := newGame(t, worldtest.Config{Options: levelOptions})
	require.NoError(t, g.Update(1.5)) // more steps than a frame may run
	g.enterLevel()
	require.NoError(t, g.PushScene("menu"))
	g.spawnMenu()
	require.True(t, g.SetSystemEnabled(g.System("Drain"), false))
	require.True(t, g.RemoveSystem(g.System("Double")))
	require.NoError(t, g.AddSystem(g.double()))
	g.SetTimeScale(0.75)
	g.play(166)

	// The next frame or step would clear these.
	transform.Teleport(g.Find("gem"), vec3{-3.5, 2.25, 1.75})
	barge := entity.Get[physics2d.Body](g.Find("barge"))
	barge.Force, barge.Torque = vec2{31, -17}, 4.5
	g.spawnCameraOnItsWay()
	g.heard = nil
	return g
}

func (g *game) enterLevel() {
	g.spawn("sky", render.ClearColor{Color: renderer.Hex(0x1a2b3c), Priority: 4}) // in no scene
	require.NoError(g.t, g.SwitchScene("level"))
	g.spawnActors()
	g.spawnBodies()
	g.spawnScenery()
}

func (g *game) spawnActors() {
	hero := g.spawn("hero", transform.At(1.5, 0.75, -2.25), world.Persistent{}, entity.Tag("player"), entity.Tag("héros"),
		input.Mover{Speed: 2.75, FaceMotion: true}, render.Mesh{Shape: renderer.Capsule, Material: painted(0x4488ff)})
	statue := g.spawn("statue", input.Mover{Speed: 6.5, Off: true}, beacon{
		Pulse: world.Timer{Duration: 0.23, Repeat: true, Elapsed: 0.045}, Fuse: world.Timer{Duration: 0.31}, Owner: hero.ID(),
	})

	mill := g.spawn("mill", transform.Transform{Position: vec3{4, 5, 6}, Scale: vec3{1.25, 1.5, 1.75}},
		transform.Interpolated{}, spin{Climb: 1.5, Turn: 2.5, Growth: 0.25}, render.Mesh{Material: painted(0xaa5500)})
	sail := g.spawn("sail", transform.Transform{Position: vec3{0.5, 1, 1.5}, Scale: vec3{0.5, 0.625, 0.75}},
		transform.Interpolated{}, spin{Climb: -0.75, Turn: -3.5, Growth: -0.2}, render.Mesh{Shape: renderer.Plane, Material: painted(0xddccbb)})
	flag := g.Spawn(transform.At(0, 2, 0), render.Mesh{Shape: renderer.Cone, Material: painted(0xcc0033)}, entity.ChildOf(sail))
	asleep := g.spawn("asleep", transform.At(7, 8, 9), spin{Climb: 9}, render.Mesh{Material: painted(0x010203)}, entity.Tag("player"))
	asleep.SetActive(false)
	for _, child := range []entity.Entity{asleep, statue, sail} { // not the order of their slots
		require.NoError(g.t, child.SetParent(mill))
	}

	g.spawn("chase",
		render.Follow{Target: flag.ID(), TargetOffset: vec3{0.1, 0.2, 0.3}, Offset: vec3{2, 7, 11}, Lag: 0.35},
		render.Camera{FieldOfView: 0.9, Priority: 5})
	g.spawn("gem", transform.At(-3, 2, 1), transform.Interpolated{}, render.Model{Path: "gem.glb", Animation: "rise", Speed: 0.8, Time: 0.05})
}

// spawnBodies keeps the bodies apart, so that no result hangs on the order of contacts.
func (g *game) spawnBodies() {
	g.space().SetGravity(vec2{0.125, -6.5})
	g.spawn("floor", transform.At(0, -0.5, 0), physics2d.Collider{Width: 60, Height: 1, Friction: 0.9})
	g.spawn("crate", transform.At(-8, 0.5, 0), physics2d.Body{Mass: 3, FixedRotation: true},
		physics2d.Collider{Width: 1.5, Height: 1}, render.Mesh{Material: painted(0x996633)})
	// It is inside the gate when the game is saved, and then leaves it and bounces once.
	g.spawn("ball", transform.At(8, 7, 0), physics2d.Body{Mass: 0.5, Velocity: vec2{0.75, 0}},
		physics2d.Collider{Shape: physics2d.Circle, Diameter: 0.8, Bounce: 0.85, Frictionless: true},
		render.Mesh{Shape: renderer.Sphere, Material: painted(0xff3322)})
	g.spawn("gate", transform.At(8.5, 4.5, 0), physics2d.Collider{Width: 3, Height: 1.2, Sensor: true})
	g.spawn("net", transform.At(8.5, 4.8, 0), physics2d.Collider{Shape: physics2d.Capsule, Diameter: 0.3, Height: 0.9, Sensor: true})
	g.spawn("lift", transform.At(-20, 9, 0), physics2d.Body{Kind: physics2d.Kinematic, Velocity: vec2{-0.5, 1.25}, AngularVelocity: 0.4})
	barge := g.spawn("barge", transform.At(20, 15, 2),
		physics2d.Body{Mass: 7.5, Velocity: vec2{1.75, -0.6}, AngularVelocity: 1.1, Damping: 0.15, NoGravity: true})
	g.spawn("hull", entity.ChildOf(barge), physics2d.Collider{
		Shape: physics2d.Polygon, Points: []vec2{{-1.1, -0.2}, {1.3, -0.4}, {0.1, 1.6}}, Offset: vec2{0.35, -0.45},
		Width: 2.1, Height: 2.2, Diameter: 2.3, Friction: 0.65, Bounce: 0.25, Layer: 6, Mask: 0x80000005,
	})
}

func (g *game) spawnScenery() {
	shard := &renderer.Geometry{
		Positions: [][3]float32{{0.1, 0.2, 0.3}, {1.4, 0.5, 0.6}, {0.7, 1.8, 0.9}},
		Normals:   [][3]float32{{0.36, 0.48, 0.8}, {0.6, 0, 0.8}, {0, 0.28, 0.96}},
		UVs:       [][2]float32{{0.15, 0.25}, {0.35, 0.45}, {0.55, 0.65}},
		Colors:    [][4]float32{{0.11, 0.12, 0.13, 0.94}, {0.21, 0.22, 0.23, 0.95}, {0.31, 0.32, 0.33, 0.96}},
		Indices:   []uint32{1, 2, 0},
	}
	picture := &renderer.Picture{
		Image: &image.NRGBA{Pix: []byte{10, 20, 30, 240, 50, 60, 70, 255}, Stride: 8, Rect: image.Rect(3, 4, 5, 5)},
		WrapU: renderer.WrapClamp, WrapV: renderer.WrapMirror, Pixelated: true,
	}
	g.spawn("shard", render.Mesh{
		Shape: renderer.Torus, Hidden: true, Segments: 17, Width: 1.1, Height: 1.2, Depth: 1.3,
		Diameter: 1.4, DiameterTop: 1.5, DiameterBottom: 1.6, Thickness: 0.17, Geometry: shard,
		Material: renderer.Material{
			Color: renderer.Hex(0x102030), Emissive: renderer.Hex(0x405060), Specular: renderer.Hex(0x708090),
			Unlit: true, DoubleSided: true, Shininess: 21, Transparency: 0.22, Picture: picture,
		},
	})
	g.spawn("glow", render.Mesh{Shape: renderer.Ground, Unpickable: true, Geometry: shard, Material: renderer.Material{
		Color: renderer.Hex(0xa0b0c0), Additive: true, DoubleSided: true, Texture: "tile.png", TextureRepeat: vec2{2.5, 3.5},
	}})
	g.spawn("relic", transform.At(-5, 1, 3), render.Model{
		Path: "gem.glb", FaceForward: true, Tint: renderer.Hex(0xe0c0a0), Unpickable: true, Animation: "rise", Loop: true, Speed: -1.3, Time: 0.6,
	})
	g.spawn("ghost", render.Model{Path: "gem.glb", Hidden: true, Animation: "rise", Paused: true, Time: 0.45})

	g.spawn("sun", render.Light{Color: renderer.Hex(0xfff0e0), Intensity: 0.7, Direction: vec3{-1, -2, -3}})
	g.spawn("torch", transform.At(2, 3, 4).Rotated(vec3{3, 1, 2}, 0.5), render.Light{
		Kind: renderer.SpotLight, Off: true, Color: renderer.Hex(0xff9933), GroundColor: renderer.Hex(0x332211),
		Intensity: 1.9, Position: vec3{0.4, 0.5, 0.6}, Direction: vec3{0.7, -0.8, 0.9}, Range: 12.5, Angle: 0.85,
	})
	g.spawn("map", render.Camera{
		Position: vec3{1, 30, 2}, Target: vec3{3, 4, 5}, Up: vec3{0.1, 0.2, -0.9}, Projection: renderer.Orthographic,
		FieldOfView: 0.6, Height: 24, Near: 0.3, Far: 450, Priority: -2,
	}, world.Persistent{})
}

func (g *game) spawnMenu() {
	anchor := func(space renderer.Space, align renderer.Align, n float64) renderer.Anchor {
		return renderer.Anchor{Space: space, Align: align, Position: vec3{n, n + 1, n + 2}, Offset: vec2{n + 3, -n - 4}}
	}
	g.spawn("title", entity.Tag("menu"), render.Text{
		Text: "Пауза\n\"π\" ≠ 3", Size: 27, Color: renderer.Hex(0xeeddcc), Font: renderer.FontMono, Shadow: true,
		Transparency: 0.15, Anchor: anchor(renderer.PercentSpace, renderer.Bottom, 40), Layer: 3,
	})
	g.spawn("hint", render.Text{Text: "hint", Font: renderer.FontBold, Hidden: true, Layer: -1})
	g.spawn("bar", transform.At(1, 2, 3), render.Rect{
		Width: 120, Height: 14, CornerRadius: 5, Color: renderer.Hex(0x22cc44), Hidden: true,
		Transparency: 0.35, Anchor: anchor(renderer.WorldSpace, renderer.Right, 0.5), Layer: 2,
	})
}

func (g *game) spawnCameraOnItsWay() {
	g.spawn("drone", render.Orbit{
		Center: vec3{1.1, 2.2, 3.3}, Target: g.Find("ball").ID(), TargetOffset: vec3{0.4, 0.6, 0.8}, Stay: true, Lag: 0.45, Started: true,
		Distance: 13, Yaw: 0.7, Pitch: 0.55, MinDistance: 3, MaxDistance: 41, MinPitch: -0.25, MaxPitch: 1.35,
		AutoRotate: 0.65, DragButton: renderer.MouseRight, Locked: true,
	})
}
