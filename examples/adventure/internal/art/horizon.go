package art

import (
	"math"
	"math/rand/v2"
)

// mountains stand in two rings about the valley.
func mountains() *mesh {
	m, random := &mesh{}, rand.New(rand.NewPCG(4, 0))
	for i := range 44 {
		x, z := math.Sincos(2 * math.Pi * (float64(i) + 0.6*random.Float64()) / 44)
		far := float64(i % 2)
		out, height := lerp(215, 340, far), lerp(42, 100, far)*lerp(0.7, 1.25, shelter(x, z))*(0.7+0.5*random.Float64())
		p := at(x*out, -8, z*out).turn(float64(i)).size(0.8*height+28, height, 0.8*height+28)
		rock := brush{color: rgb(0x30509c), rough: 0.085 * height, mottle: 0.3}
		m.lathe(rock, p, 11, 1.25, 0, 0.92, 0.16, 0.66, 0.34, 0.46, 0.52, 0.28, 0.7)
		m.lathe(rock, p.at(0.55, 0, 0).scale(0.68), 8, 1.2, 0, 0.7, 0.3, 0.35, 0.62, 0, 1)
		if height > 70 {
			rock.color = rgb(0xf0f0ff)
		}
		m.lathe(rock, p, 11, 0.28, 0.7, 0, 1.02)
	}
	return m
}

// clouds lie in a ring about the valley.
func clouds() *mesh {
	m, random := &mesh{}, rand.New(rand.NewPCG(11, 0))
	for i := range 16 {
		p := at(0, 0, 0).turn(0.39*float64(i)).at(0, 62+45*random.Float64(), 230+60*random.Float64()).scale(1.3)
		for puff := range 5 {
			size := (9 - 2.2*math.Abs(float64(puff-2))) * (0.7 + 0.5*random.Float64())
			m.ball(soft(0xffffff), p.at(8*float64(puff-2), 0.45*size, 6*random.Float64()).size(1.3*size, 0.6*size, size))
		}
	}
	return m
}
