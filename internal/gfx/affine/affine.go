// Package affine builds and joins transform matrices in place. Copying them by
// value, as mgl64 does, costs more than the arithmetic.
package affine

import "github.com/go-gl/mathgl/mgl64"

// Set makes m scale, then rotate, then move. A zero rotation or scale is none.
func Set(m *mgl64.Mat4, position *mgl64.Vec3, rotation *mgl64.Quat, scale *mgl64.Vec3) {
	sx, sy, sz := scale[0], scale[1], scale[2]
	if sx == 0 && sy == 0 && sz == 0 {
		sx, sy, sz = 1, 1, 1
	}
	w, x, y, z := rotation.W, rotation.V[0], rotation.V[1], rotation.V[2]
	k := w*w + x*x + y*y + z*z
	if k != 0 {
		k = 2 / k
	}
	kx, ky, kz := k*x, k*y, k*z
	m[0], m[1], m[2], m[3] = sx*(1-ky*y-kz*z), sx*(kx*y+kz*w), sx*(kx*z-ky*w), 0
	m[4], m[5], m[6], m[7] = sy*(kx*y-kz*w), sy*(1-kx*x-kz*z), sy*(ky*z+kx*w), 0
	m[8], m[9], m[10], m[11] = sz*(kx*z+ky*w), sz*(ky*z-kx*w), sz*(1-kx*x-ky*y), 0
	m[12], m[13], m[14], m[15] = position[0], position[1], position[2], 1
}

// Prepend sets m to parent × m.
func Prepend(m, parent *mgl64.Mat4) {
	for c := 0; c <= 12; c += 4 {
		x, y, z := m[c], m[c+1], m[c+2]
		m[c] = parent[0]*x + parent[4]*y + parent[8]*z
		m[c+1] = parent[1]*x + parent[5]*y + parent[9]*z
		m[c+2] = parent[2]*x + parent[6]*y + parent[10]*z
	}
	m[12], m[13], m[14] = m[12]+parent[12], m[13]+parent[13], m[14]+parent[14]
}
