package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
)

// The joints of a figure, which faces +Z. A pair is the right one, and then the left.
const (
	hips = iota
	spine
	head
	cape
	capeEnd
	tail
	tailEnd
	shoulder
	_
	elbow
	_
	thigh
	_
	knee
	_
	hand
	joints
)

var sides = [2]float64{-1, 1}

var skeleton = [joints]struct {
	name   string
	parent int
	at     vec
}{
	{"hips", modelmaker.Root, vec{0, 0.58, 0}}, {"spine", hips, vec{0, 0.05, 0}}, {"head", spine, vec{0, 0.4, 0.01}},
	{"cape", spine, vec{0, 0.39, -0.17}}, {"cape end", cape, vec{0, -0.26, 0}},
	{"tail", hips, vec{0, -0.04, -0.12}}, {"tail end", tail, vec{0, 0, -0.3}},
	{"right shoulder", spine, vec{-0.22, 0.3, 0}}, {"left shoulder", spine, vec{0.22, 0.3, 0}},
	{"right elbow", shoulder, vec{0, -0.19, 0}}, {"left elbow", shoulder + 1, vec{0, -0.19, 0}},
	{"right thigh", hips, vec{-0.1, -0.05, 0}}, {"left thigh", hips, vec{0.1, -0.05, 0}},
	{"right knee", thigh, vec{0, -0.25, 0}}, {"left knee", thigh + 1, vec{0, -0.25, 0}},
	{"hand", elbow, vec{0, -0.19, 0}},
}

// pose has each joint's angles about X, Y and Z. About X, a limb swings back and the spine bows.
type pose struct {
	turns [joints]vec
	lift  float64
}

// clip is a looping animation. Its pose is given for a beat from 0 to 2π.
type clip struct {
	name    string
	seconds float64
	pose    func(beat float64) pose
}

// figure is the shapes that each joint carries.
type figure [joints]mesh

func (f *figure) glb(clips ...clip) []byte {
	const keys = 16
	file, material := modelmaker.New(), matt()
	for j, joint := range skeleton {
		node := gltf.Node{Name: joint.name, Translation: joint.at}
		if len(f[j].Positions) > 0 {
			node.Mesh = file.Mesh(&f[j].Geometry, material)
		}
		file.Node(joint.parent, node)
	}
	for _, c := range clips {
		var (
			times []float32
			lifts [][3]float32
			turns [joints][][4]float32
		)
		for k := range keys + 1 {
			p := c.pose(2 * math.Pi * float64(k) / keys)
			times = append(times, float32(c.seconds*float64(k)/keys))
			lifts = append(lifts, [3]float32{0, float32(skeleton[hips].at[1] + p.lift), 0})
			for j, angles := range p.turns {
				q := mgl64.AnglesToQuat(angles[1], angles[2], angles[0], mgl64.YZX)
				turns[j] = append(turns[j], [4]float32{float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W)})
			}
		}
		file.Animate(c.name, hips, gltf.TRSTranslation, times, lifts)
		for j := range turns {
			file.Animate(c.name, j, gltf.TRSRotation, times, turns[j])
		}
	}
	return file.GLB()
}

// carry bends the right arm, and keeps what it holds upright.
func (p *pose) carry(high bool, sway float64) {
	p.turns[shoulder], p.turns[elbow] = vec{-0.15 + sway, -0.3, -0.25}, vec{-1.2, 0, 0}
	if high {
		p.turns[shoulder], p.turns[elbow] = vec{-1.15 + sway, -0.95, -0.1}, vec{-0.8, 0, 0}
	}
	p.turns[hand] = vec{0.15 - p.turns[shoulder][0] - p.turns[elbow][0], 0, 0}
}

func standing(torch bool) func(float64) pose {
	return func(beat float64) (p pose) {
		breath := math.Sin(2 * beat)
		p.lift = 0.008*breath - 0.008
		p.turns[spine], p.turns[head] = vec{0.02 * breath, 0, 0}, vec{-0.05, 0.45 * math.Sin(beat), 0.05 * math.Cos(beat)}
		p.turns[cape], p.turns[capeEnd] = vec{0.6 + 0.08*breath, 0, 0.2}, vec{-0.3 + 0.15*math.Cos(2*beat), 0, 0}
		p.turns[tail], p.turns[tailEnd] = vec{-0.3, 0.6 + 0.3*breath, 0}, vec{0.8, 0.3 - 0.3*math.Cos(2*beat), 0}
		p.turns[shoulder+1], p.turns[elbow+1] = vec{0.05, 0, 0.22 + 0.03*breath}, vec{-0.35, 0, 0}
		p.turns[thigh], p.turns[thigh+1] = vec{0, -0.2, -0.07}, vec{0, 0.2, 0.07}
		p.carry(torch, 0.04*breath)
		return p
	}
}

// striding is a walk at a low effort, and a run at 1. A foot lands a quarter into each half.
func striding(effort float64, torch bool) func(float64) pose {
	return func(beat float64) (p pose) {
		swing, bounce := math.Sin(beat), math.Cos(2*beat)
		p.lift = 0.05*effort*bounce*lerp(1, -1, ramp(0.5, 0.9, effort)) - 0.01
		p.turns[hips] = vec{0, -0.16 * effort * swing, 0}
		p.turns[spine] = vec{0.3 * effort * effort, 0.3 * effort * swing, 0}
		p.turns[head] = vec{-0.25*effort*effort + 0.04*bounce, -0.14 * effort * swing, 0}
		p.turns[cape], p.turns[capeEnd] = vec{0.5 + 0.7*effort + 0.15*bounce, 0, 0.3}, vec{0.45 * effort * math.Sin(2*beat), 0, 0.2 * swing}
		p.turns[tail], p.turns[tailEnd] = vec{0.15*effort*bounce - 0.1, 0.3 + 0.4*swing, 0}, vec{0.6 + 0.2*math.Sin(2*beat), -0.4 * math.Cos(beat), 0}
		for i, side := range sides {
			p.turns[thigh+i] = vec{-0.25*effort + (0.3+0.65*effort)*side*swing, 0, 0}
			p.turns[knee+i] = vec{0.15*effort + 1.6*effort*max(0, -side*math.Cos(beat+0.6)), 0, 0}
		}
		p.turns[shoulder+1], p.turns[elbow+1] = vec{-effort * swing, 0, 0.25}, vec{-0.3 - effort, 0, 0}
		p.carry(torch, 0.12*effort*swing)
		return p
	}
}

// leaping is on the way up at a rise of 1, and on the way down at 0.
func leaping(rise float64) func(float64) pose {
	return func(beat float64) (p pose) {
		flutter := 0.15 * math.Sin(2*beat)
		p.turns[spine], p.turns[head] = vec{0.15, 0, 0}, vec{lerp(0.15, -0.3, rise), 0, 0}
		p.turns[cape], p.turns[capeEnd] = vec{lerp(2, 0.7, rise) + flutter, 0, 0.3}, vec{2 * flutter, 0, 0}
		p.turns[tail], p.turns[tailEnd] = vec{lerp(0.6, -0.4, rise), 0, 0}, vec{0.3 + flutter, 0, 0}
		p.turns[thigh], p.turns[knee] = vec{lerp(-0.5, -1.2, rise), 0, -0.1}, vec{lerp(0.5, 1.4, rise), 0, 0}
		p.turns[thigh+1], p.turns[knee+1] = vec{lerp(0.1, 0.6, rise), 0, 0.1}, vec{0.7, 0, 0}
		p.turns[shoulder+1], p.turns[elbow+1] = vec{0.2, 0, lerp(1.7, 0.9, rise) + flutter}, vec{-0.4, 0, 0}
		p.carry(true, -0.3)
		return p
	}
}

func cheering(beat float64) pose {
	p := standing(true)(beat)
	hop := math.Abs(math.Sin(beat / 2))
	p.lift = 0.3 * hop
	p.turns[head], p.turns[shoulder+1] = vec{-0.3, 0, 0}, vec{0, 0, 1.8 + 0.7*hop}
	p.turns[knee], p.turns[knee+1] = vec{0.9 * hop, 0, 0}, vec{0.6 * hop, 0, 0}
	p.carry(true, -0.8*hop)
	return p
}
