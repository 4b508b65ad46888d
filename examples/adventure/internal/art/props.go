package art

import "math"

// banner hangs from a pole.
func banner() *mesh {
	m, cloth := &mesh{}, flat(0xc83030)
	m.rod(wood, at(0, -0.5, 0), 5, 0.08, 0.06, 5.2)
	m.box(wood, at(0, 4.3, 0.08), 1.3, 0.08, 0.08)
	m.rod(gold, at(0, 4.7, 0), 4, 0.12, 0, 0.4)
	for i := range 4 {
		t := float64(i)
		m.box(cloth, at(0.26*t-0.39, 4.3, 0.14).tip(math.Pi-0.06).turn(0.3*math.Cos(math.Pi*t)), 0.29, 1.8+0.25*math.Abs(t-1.5), 0.03)
	}
	m.rod(gold, at(0, 3.55, 0.24).tip(math.Pi/2), 6, 0.24, 0.24, 0.03)
	return m
}

// brazier holds its fire at 1.1.
func brazier() *mesh {
	m := &mesh{}
	m.lathe(stone, at(0, 0, 0), 6, 0.5, -0.4, 0.45, 0.15, 0.24, 0.25, 0.2, 0.75)
	m.lathe(iron, at(0, 0.7, 0), 8, 0.15, 0, 0.45, 0.18, 0.55, 0.45, 0.46, 0.45, 0, 0.3)
	for i := range 3 {
		m.rod(wood, at(0, 1.02, 0).turn(2.1*float64(i)).at(0.35, 0, 0.1).roll(1.25), 5, 0.07, 0.07, 0.6)
	}
	return m
}

// camp is a hearth, with a log to sit on and a tent.
func camp() *mesh {
	m := &mesh{}
	for i := range 9 {
		m.ball(brush{color: rgb(0x84808c), rough: 0.04}, at(0, 0.05, 0).turn(0.7*float64(i)).at(0.65, 0, 0).size(0.17, 0.15, 0.22))
	}
	for i := range 4 {
		m.rod(wood, at(0, 0, 0).turn(1.6*float64(i)).at(0.42, 0, 0).roll(0.9), 5, 0.07, 0.06, 0.6)
	}
	m.rod(wood, at(0.4, 0.2, -1.6).turn(-0.4).roll(-math.Pi/2), 7, 0.26, 0.24, 1.7)
	tent := at(3.2, 0, 0.4).turn(-1.1)
	for _, side := range [...]float64{-1, 1} {
		m.box(flat(0xd8d0b8), tent.at(1.35*side, -0.2, 0).roll(0.62*side), 0.05, 2.35, 2.6)
		m.rod(wood, tent.at(0, -0.2, 1.3*side), 5, 0.05, 0.05, 2.2)
	}
	return m
}

// torch is held at its origin, and burns at 0.5.
func torch() *mesh {
	m := &mesh{}
	m.rod(wood, at(0, -0.16, 0), 6, 0.022, 0.035, 0.56)
	m.rod(iron, at(0, 0.38, 0), 6, 0.045, 0.075, 0.13)
	return m
}

func key() *mesh {
	m := &mesh{}
	m.lathe(gold, at(0, 0.3, 0).tip(math.Pi/2), 8, 0.13, -0.04, 0.23, -0.04, 0.23, 0.04, 0.13, 0.04, 0.13, -0.04)
	m.rod(gold, at(0, -0.5, 0), 6, 0.05, 0.05, 0.62)
	m.box(gold, at(0.12, -0.48, 0), 0.2, 0.08, 0.06)
	m.box(gold, at(0.1, -0.32, 0), 0.16, 0.08, 0.06)
	return m
}
