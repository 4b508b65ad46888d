// Package robot makes an animated model from formulas.
package robot

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/shape"
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/renderer"
)

// GLB returns the model as a file. Its animations are "wave" and "walk".
func GLB() []byte { return newRobot().GLB() }

type vec = [3]float64

// robot is the model, and the nodes that its animations move. Pairs are right, left.
type robot struct {
	modelmaker.Maker
	meshes map[form]*int

	body, head, eyes, antenna int
	shoulders, elbows, hips   [2]int
}

// form is a unit shape in a material: a ball at roundness 1, nearer a box below.
type form struct {
	roundness float64
	material  *gltf.Material
}

func paint(r, g, b, metal, roughness float64) *gltf.Material {
	return &gltf.Material{PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
		BaseColorFactor: &[4]float64{r, g, b, 1}, MetallicFactor: &metal, RoughnessFactor: &roughness,
	}}
}

func glow(r, g, b float64) *gltf.Material {
	m := paint(0, 0, 0, 0, 0.4)
	m.EmissiveFactor = vec{r, g, b}
	return m
}

func newRobot() *robot {
	r := &robot{Maker: modelmaker.New(), meshes: map[form]*int{}}
	shell, orange := paint(0.85, 0.83, 0.78, 0, 0.35), paint(0.95, 0.27, 0.03, 0, 0.35)
	steel, glass := paint(0.07, 0.08, 0.11, 0.6, 0.4), paint(0.006, 0.01, 0.025, 0, 0.2)
	cyan, amber, tiles := glow(0.1, 0.85, 1), glow(1, 0.55, 0.08), paint(1, 1, 1, 0, 0.7)
	tiles.PBRMetallicRoughness.BaseColorTexture = r.Texture(rings())

	stand := solid(renderer.MeshSpec{Shape: renderer.Cylinder, Segments: 96}, 1)
	r.Node(modelmaker.Root, gltf.Node{Name: "stand", Mesh: r.Mesh(stand, tiles), Translation: vec{0, -0.04, 0}, Scale: vec{2, 0.08, 2}})

	r.body = r.joint(modelmaker.Root, "body", vec{0, 0.85, 0})
	r.lump(r.body, form{0.55, orange}, vec{}, vec{0.74, 0.72, 0.56})
	r.lump(r.body, form{0.4, shell}, vec{0, 0, 0.23}, vec{0.46, 0.42, 0.16})
	r.lump(r.body, form{1, steel}, vec{0, 0.04, 0.3}, vec{0.22, 0.22, 0.06})
	r.lump(r.body, form{1, cyan}, vec{0, 0.04, 0.32}, vec{0.14, 0.14, 0.05})
	r.lump(r.body, form{0.4, steel}, vec{0, 0.03, -0.32}, vec{0.46, 0.46, 0.2})
	r.lump(r.body, form{0.7, steel}, vec{0, 0.37, 0}, vec{0.28, 0.18, 0.28})

	r.head = r.joint(r.body, "head", vec{0, 0.42, 0})
	r.lump(r.head, form{0.5, shell}, vec{0, 0.35, 0}, vec{1, 0.7, 0.72})
	r.lump(r.head, form{0.45, glass}, vec{0, 0.34, 0.27}, vec{0.78, 0.46, 0.24})
	r.lump(r.head, form{0.7, cyan}, vec{0, 0.21, 0.375}, vec{0.14, 0.035, 0.03})
	r.eyes = r.joint(r.head, "eyes", vec{0, 0.37, 0.38})
	r.antenna = r.joint(r.head, "antenna", vec{0, 0.68, 0})
	r.lump(r.antenna, form{0.6, steel}, vec{0, 0.1, 0}, vec{0.035, 0.26, 0.035})
	r.lump(r.antenna, form{1, amber}, vec{0, 0.26, 0}, vec{0.12, 0.12, 0.12})

	for i, side := range [2]float64{-1, 1} {
		name := [2]string{"right ", "left "}[i]
		r.lump(r.eyes, form{0.8, cyan}, vec{0.17 * side, 0, 0}, vec{0.12, 0.18, 0.04})
		r.lump(r.head, form{0.7, orange}, vec{0.5 * side, 0.34, 0}, vec{0.14, 0.28, 0.28})

		r.shoulders[i] = r.joint(r.body, name+"shoulder", vec{0.43 * side, 0.2, 0})
		r.lump(r.shoulders[i], form{1, shell}, vec{}, vec{0.23, 0.23, 0.23})
		r.lump(r.shoulders[i], form{0.7, steel}, vec{0, -0.17, 0}, vec{0.11, 0.3, 0.11})
		r.elbows[i] = r.joint(r.shoulders[i], name+"elbow", vec{0, -0.28, 0})
		r.lump(r.elbows[i], form{0.65, shell}, vec{0, -0.11, 0}, vec{0.18, 0.29, 0.18})
		r.lump(r.elbows[i], form{0.85, orange}, vec{0, -0.32, 0}, vec{0.2, 0.2, 0.17})

		r.hips[i] = r.joint(modelmaker.Root, name+"hip", vec{0.19 * side, 0.58, 0})
		r.lump(r.hips[i], form{0.7, steel}, vec{0, -0.12, 0}, vec{0.14, 0.34, 0.14})
		r.lump(r.hips[i], form{0.6, shell}, vec{0, -0.34, 0}, vec{0.23, 0.3, 0.24})
		r.lump(r.hips[i], form{0.55, orange}, vec{0, -0.5, 0.05}, vec{0.28, 0.16, 0.42})
	}
	r.animate()
	return r
}

func (r *robot) joint(parent int, name string, at vec) int {
	return r.Node(parent, gltf.Node{Name: name, Translation: at})
}

func (r *robot) lump(parent int, f form, at, size vec) {
	if r.meshes[f] == nil {
		r.meshes[f] = r.Mesh(solid(renderer.MeshSpec{Shape: renderer.Sphere, Segments: 64}, f.roundness), f.material)
	}
	r.Node(parent, gltf.Node{Mesh: r.meshes[f], Translation: at, Scale: size})
}

// solid returns a unit shape. A roundness below 1 swells a sphere into a superellipsoid.
func solid(spec renderer.MeshSpec, roundness float64) *renderer.Geometry {
	power := func(x float32, e float64) float32 {
		return float32(math.Copysign(math.Pow(math.Abs(float64(x)), e), float64(x)))
	}
	key, _ := shape.Of(&spec)
	triangles := key.Build()
	g := &renderer.Geometry{Indices: triangles.Indices}
	for _, v := range triangles.Vertices {
		for i := range 3 {
			v.Position[i], v.Normal[i] = power(2*v.Position[i], roundness)/2, power(v.Normal[i], 2-roundness)
		}
		g.Positions, g.Normals = append(g.Positions, v.Position), append(g.Normals, v.Normal.Normalize())
		g.UVs = append(g.UVs, [2]float32{v.Position[0] + 0.5, v.Position[2] + 0.5})
	}
	return g
}

// rings paints the stand: dark under the robot, with two bright rings near the rim.
func rings() image.Image {
	const size = 512
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		x, y := i%size, i/size
		radius := math.Hypot(float64(x)+0.5-size/2, float64(y)+0.5-size/2) / (size / 2)
		ring := func(at, width float64) float64 { return math.Exp(-(radius - at) * (radius - at) / (width * width)) }
		shade, line := 1-0.7*ring(0, 0.5), max(ring(0.9, 0.014), 0.4*ring(0.82, 0.006))
		part := func(base, bright float64) uint8 { return uint8(base*shade*(1-line) + bright*line) }
		img.SetNRGBA(x, y, color.NRGBA{part(62, 80), part(72, 225), part(100, 255), 255})
	}
	return img
}

func (r *robot) animate() {
	x, y, z := mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 0, 1}
	r.swing("wave", r.shoulders[0], z, -1.85, 0.12, 2)
	r.swing("wave", r.elbows[0], z, -0.65, 0.4, 2)
	r.swing("wave", r.shoulders[1], z, 0.3, 0.04, 1)
	r.swing("wave", r.elbows[1], x, -0.4, 0.1, 1)
	r.swing("wave", r.head, z, -0.1, 0.06, 1)
	r.swing("wave", r.antenna, z, 0, 0.25, 2)
	blink := [][3]float32{{1, 1, 1}, {1, 0.1, 1}, {1, 1, 1}}
	r.Animate("wave", r.eyes, gltf.TRSScale, []float32{1.4, 1.5, 1.6}, blink)

	r.swing("walk", r.body, y, 0, 0.12, 2)
	r.swing("walk", r.antenna, x, 0, 0.25, 4)
	for i, side := range [2]float64{-1, 1} {
		r.swing("walk", r.hips[i], x, 0, 0.5*side, 2)
		r.swing("walk", r.shoulders[i], x, 0, -0.6*side, 2)
		r.swing("walk", r.elbows[i], x, -0.5, -0.3*side, 2)
	}
}

// swing rocks a node about an axis, to either side of an angle, some times in two seconds.
func (r *robot) swing(animation string, node int, axis mgl64.Vec3, angle, reach, beats float64) {
	const keys = 48
	var times []float32
	var turns [][4]float32
	for i := range keys + 1 {
		share := float64(i) / keys
		q := mgl64.QuatRotate(angle+reach*math.Sin(2*math.Pi*beats*share), axis)
		times = append(times, float32(2*share))
		turns = append(turns, [4]float32{float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W)})
	}
	r.Animate(animation, node, gltf.TRSRotation, times, turns)
}
