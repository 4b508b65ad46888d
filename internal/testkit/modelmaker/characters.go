package modelmaker

import (
	"fmt"
	"math"

	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/renderer"
)

func aboutZ(angle float64) [4]float32 {
	return [4]float32{0, 0, float32(math.Sin(angle / 2)), float32(math.Cos(angle / 2))}
}

// Puppet has "hips", with the children "leg" and "spine". That is 1 above them and has a
// "hand", 1 along X, which carries a [Square]. Its animations move evenly:
//
//	idle    2 s    the hips stay at Y = 1
//	walk    1 s    the leg goes to Z = 1, and the spine turns 0.5 about Z and back
//	run     0.5 s  the leg goes to Z = 3, and the spine turns 1 about Z and back
//	attack  0.5 s  the hand goes from X = 1 to 3, and the leg stays at Z = -5
func Puppet() Maker {
	m := New()
	hips := m.Node(Root, gltf.Node{Name: "hips"})
	spine := m.Node(hips, gltf.Node{Name: "spine", Translation: [3]float64{0, 1, 0}})
	leg := m.Node(hips, gltf.Node{Name: "leg"})
	hand := m.Node(spine, gltf.Node{Name: "hand", Translation: [3]float64{1, 0, 0}, Mesh: m.Mesh(Square(), nil)})
	m.Animate("idle", hips, gltf.TRSTranslation, []float32{0, 2}, [][3]float32{{0, 1, 0}, {0, 1, 0}})
	gait := func(name string, length, reach float32, swing float64) {
		m.Animate(name, leg, gltf.TRSTranslation, []float32{0, length}, [][3]float32{{}, {0, 0, reach}})
		m.Animate(name, spine, gltf.TRSRotation, []float32{0, length / 2, length}, [][4]float32{aboutZ(0), aboutZ(swing), aboutZ(0)})
	}
	gait("walk", 1, 1, 0.5)
	gait("run", 0.5, 3, 1)
	m.Animate("attack", hand, gltf.TRSTranslation, []float32{0, 0.5}, [][3]float32{{1, 0, 0}, {3, 0, 0}})
	m.Animate("attack", leg, gltf.TRSTranslation, []float32{0}, [][3]float32{{0, 0, -5}})
	return m
}

// Serpent is a tube from the origin up to Y = 2, whose skin is the size of the Khronos Fox's: 24
// joints, "j0" and up, and 576 flat triangles with four joints to a vertex. Its animation "Run"
// curls it to and fro in one second, with 25 keys for each of 21 joints. material may be nil.
func Serpent(material *gltf.Material) Maker {
	const joints, sides, moved, keys, gap = 24, 12, 21, 25, 2.0 / 24
	var (
		m       = New()
		tube    renderer.Geometry
		pulls   [][4]uint8
		weights [][4]float32
	)
	for ring := range joints {
		for side := range sides {
			for _, corner := range [...][2]int{{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}} {
				level, around := ring+corner[0], float64(side+corner[1])/sides
				x, z := math.Sincos(2 * math.Pi * around)
				tube.Positions = append(tube.Positions, [3]float32{float32(x / 5), float32(level) * gap, float32(z / 5)})
				tube.UVs = append(tube.UVs, [2]float32{float32(around), float32(level) / joints})
				near := func(by int) uint8 { return uint8(min(max(level+by, 0), joints-1)) }
				pulls, weights = append(pulls, [4]uint8{near(-2), near(-1), near(0), near(1)}), append(weights, [4]float32{0.1, 0.4, 0.4, 0.1})
			}
		}
	}
	m.Node(Root, gltf.Node{Mesh: m.Mesh(&tube, material), Skin: new(0)})
	attributes := m.Meshes[0].Primitives[0].Attributes
	attributes[gltf.JOINTS_0], attributes[gltf.WEIGHTS_0] = m.Accessor(pulls), m.Accessor(weights)

	skin, joint := &gltf.Skin{}, Root
	var inverse [][4][4]float32
	for i := range joints {
		joint = m.Node(joint, gltf.Node{Name: fmt.Sprint("j", i), Translation: [3]float64{0, gap * float64(min(i, 1)), 0}})
		skin.Joints = append(skin.Joints, joint)
		inverse = append(inverse, [4][4]float32{{1, 0, 0, 0}, {0, 1, 0, -gap * float32(i)}, {0, 0, 1, 0}, {0, 0, 0, 1}})
	}
	skin.InverseBindMatrices = new(m.Accessor(inverse))
	add(&m.Skins, skin)

	times, turns := make([]float32, keys), make([][4]float32, keys)
	for k := range times {
		times[k] = float32(k) / (keys - 1)
		turns[k] = aboutZ(0.15 * math.Sin(2*math.Pi*float64(times[k])))
	}
	for _, joint := range skin.Joints[:moved] {
		m.Animate("Run", joint, gltf.TRSRotation, times, turns)
	}
	return m
}
