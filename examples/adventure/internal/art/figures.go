package art

import "math"

// hero is a fox in a blue coat and a red scarf, who holds the right hand up for a torch.
func hero() []byte {
	fur, cream, dark := soft(0xf08028), soft(0xfff2dc), soft(0x40281e)
	coat, scarf, leather := soft(0x2c74b4), soft(0xe02c30), soft(0x8c5830)
	f := &figure{}

	f[hips].lathe(coat, at(0, -0.14, 0).size(1, 1, 0.85), 12, 0, 0.02, 0.25, 0, 0.22, 0.1, 0.18, 0.22)
	f[spine].ball(coat, at(0, 0.17, 0).size(0.2, 0.26, 0.17))
	f[spine].ball(leather, at(0, 0.02, 0).size(0.205, 0.045, 0.18))
	f[spine].ball(soft(0xffc040), at(0, 0.02, 0.17).size(0.045, 0.04, 0.02))
	f[spine].ball(scarf, at(0, 0.38, 0).size(0.2, 0.075, 0.19))
	f[spine].ball(leather, at(0, 0.17, -0.19).size(0.15, 0.15, 0.1))
	f[spine].ball(soft(0xb47c44), at(0, 0.24, -0.215).size(0.14, 0.08, 0.09))
	f[cape].ball(scarf, at(0.1, -0.13, 0).size(0.07, 0.18, 0.02))
	f[capeEnd].ball(scarf, at(0.1, -0.13, 0).size(0.08, 0.19, 0.018))

	f[head].ball(fur, at(0, 0.2, 0).size(0.27, 0.23, 0.24))
	f[head].ball(cream, at(0, 0.12, 0.07).size(0.24, 0.13, 0.2))
	f[head].lathe(cream, at(0, 0.14, 0.17).tip(math.Pi/2), 10, 0.115, 0, 0.08, 0.11, 0.035, 0.2, 0, 0.21)
	f[head].ball(dark, at(0, 0.155, 0.375).size(0.038, 0.03, 0.03))
	f[tail].ball(fur, at(0, 0, -0.2).size(0.11, 0.11, 0.24))
	f[tailEnd].ball(fur, at(0, 0, -0.1).size(0.15, 0.15, 0.26))
	f[tailEnd].lathe(cream, at(0, 0, -0.23).tip(-math.Pi/2), 12, 0.135, 0, 0.115, 0.09, 0.06, 0.2, 0, 0.29)

	for i, side := range sides {
		ear := at(0.15*side, 0.34, -0.02).roll(-0.3*side).size(1, 1, 0.55)
		f[head].lathe(fur, ear, 8, 0.11, 0, 0.1, 0.09, 0.06, 0.2)
		f[head].lathe(dark, ear, 8, 0.06, 0.2, 0, 0.31)
		f[head].ball(cream, ear.at(0, 0.11, 0.07).size(0.05, 0.09, 0.04))
		f[head].lathe(cream, at(0.2*side, 0.13, 0.02).roll(-1.85*side), 8, 0.085, 0, 0, 0.17)
		f[head].ball(dark, at(0.11*side, 0.25, 0.205).size(0.032, 0.048, 0.025))
		f[head].ball(cream, at(0.118*side, 0.268, 0.226).scale(0.011))
		f.limbs(i, coat, fur, dark, dark, leather)
	}
	return f.glb(
		clip{"idle", 3, standing(true)},
		clip{"walk", 0.62, striding(0.45, true)},
		clip{"run", 0.5, striding(1, true)},
		clip{"jump", 0.6, leaping(1)},
		clip{"fall", 0.6, leaping(0)},
		clip{"cheer", 0.7, cheering},
	)
}

// guard is a stout suit of armour with a spear. The level gives it its glowing eyes.
func guard() []byte {
	steel, bright, black := soft(0x788098), soft(0xa8b0c4), soft(0x201c28)
	cloth, brass := soft(0xb02848), soft(0xe0a840)
	f := &figure{}

	f[hips].lathe(cloth, at(0, -0.2, 0).size(1, 1, 0.85), 12, 0, 0.02, 0.29, 0, 0.26, 0.14, 0.21, 0.28)
	f[spine].ball(steel, at(0, 0.2, 0).size(0.27, 0.27, 0.23))
	f[spine].ball(brass, at(0, 0.02, 0).size(0.24, 0.045, 0.21))
	f[cape].ball(cloth, at(0, 0, -0.06).roll(-0.2).tip(-0.4).at(0, -0.26, 0).size(0.26, 0.36, 0.03))
	f[head].lathe(bright, at(0, 0, 0), 12, 0.22, 0, 0.2, 0.06, 0.2, 0.26, 0.14, 0.37, 0, 0.44)
	f[head].ball(black, at(0, 0.19, 0.09).size(0.18, 0.07, 0.125))
	f[head].ball(cloth, at(0, 0.47, -0.09).tip(-0.5).size(0.045, 0.12, 0.22))
	f[hand].rod(wood, at(0, -0.6, 0), 6, 0.022, 0.022, 1.6)
	f[hand].lathe(flat(0xd8e0f0), at(0, 1, 0).size(1, 1, 0.35), 4, 0.02, 0, 0.11, 0.09, 0, 0.38)
	shield := at(0.09, -0.1, 0.03).turn(-0.5).roll(-math.Pi / 2)
	f[elbow+1].lathe(cloth, shield, 12, 0, 0, 0.24, 0, 0.22, 0.03, 0, 0.06)
	f[elbow+1].ball(brass, shield.at(0, 0.05, 0).size(0.08, 0.05, 0.08))
	for i, side := range sides {
		f[shoulder+i].ball(bright, at(0.05*side, 0.02, 0).size(0.14, 0.1, 0.14))
		f[head].lathe(brass, at(0.17*side, 0.28, 0).roll(-0.7*side), 6, 0.05, 0, 0, 0.24)
		f.limbs(i, steel, steel, black, black, steel)
	}
	return f.glb(
		clip{"idle", 3, standing(false)},
		clip{"walk", 1, striding(0.4, false)},
		clip{"run", 0.6, striding(0.9, false)},
	)
}

// limbs adds one side's arm and leg.
func (f *figure) limbs(i int, sleeve, forearm, glove, trousers, boot brush) {
	f[shoulder+i].ball(sleeve, at(0, -0.08, 0).size(0.07, 0.14, 0.07))
	f[elbow+i].ball(forearm, at(0, -0.07, 0).size(0.055, 0.12, 0.055))
	f[elbow+i].ball(glove, at(0, -0.19, 0).scale(0.065))
	f[thigh+i].ball(trousers, at(0, -0.12, 0).size(0.075, 0.17, 0.08))
	f[knee+i].ball(boot, at(0, -0.12, 0).size(0.07, 0.15, 0.072))
	f[knee+i].ball(boot, at(0, -0.225, 0.045).size(0.078, 0.058, 0.13))
}
