package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

type skin struct {
	joints  []int        // nodes
	inverse []mgl64.Mat4 // by joint: from the mesh to the joint, as it was bound
	rest    palette
}

// influence is one joint's pull on a vertex. A vertex's weights add up to 1.
type influence struct {
	joint  uint16
	weight float32
}

// influences reads every set of joints and weights, for the used vertices.
func (l *loader) influences(p *gltf.Primitive, count int, used []uint32) ([]influence, error) {
	var sets [][2]table
	for n := 0; ; n++ {
		joints, jointsErr := l.attribute(p, fmt.Sprint("JOINTS_", n), count, gltf.AccessorVec4)
		weights, weightsErr := l.attribute(p, fmt.Sprint("WEIGHTS_", n), count, gltf.AccessorVec4)
		if err := errors.Join(jointsErr, weightsErr); err != nil {
			return nil, err
		}
		if joints.count != weights.count {
			return nil, fmt.Errorf("it has only one of JOINTS_%d and WEIGHTS_%[1]d", n)
		}
		if joints.count == 0 {
			break
		}
		sets = append(sets, [2]table{joints, weights})
	}
	if err := l.take(int64(len(used))*int64(len(sets)), 32); err != nil || len(sets) == 0 {
		return nil, err
	}
	all := make([]influence, 0, 4*len(sets)*len(used))
	for _, from := range used {
		start, sum := len(all), 0.0
		l.pace.every(start / (4 * len(sets)))
		for _, set := range sets {
			for i, joint := range set[0].row(int(from)) {
				if joint < 0 || joint > 65535 {
					return nil, fmt.Errorf("vertex %d names joint %v", from, joint)
				}
				weight := max(set[1].row(int(from))[i], 0)
				all, sum = append(all, influence{uint16(joint), weight}), sum+float64(weight)
			}
		}
		if sum == 0 { // It would otherwise be pulled to the origin.
			all[start], sum = influence{0, 1}, 1
		}
		for i := start; i < len(all); i++ {
			all[i].weight = float32(float64(all[i].weight) / sum)
		}
	}
	return all, nil
}

func (l *loader) skin(source *gltf.Skin) (*skin, error) {
	if err := l.take(int64(len(source.Joints)), 256); err != nil {
		return nil, err
	}
	s := &skin{joints: source.Joints, inverse: slices.Repeat([]mgl64.Mat4{mgl64.Ident4()}, len(source.Joints))}
	for _, joint := range s.joints {
		if _, err := item(l.doc.Nodes, joint, "node"); err != nil {
			return nil, err
		}
	}
	if source.InverseBindMatrices != nil {
		matrices, err := l.table(*source.InverseBindMatrices, gltf.AccessorMat4)
		if err != nil {
			return nil, err
		}
		if matrices.count < len(s.joints) {
			return nil, fmt.Errorf("it has %d inverse bind matrices for %d joints", matrices.count, len(s.joints))
		}
		for i, x := range matrices.values[:16*len(s.joints)] {
			s.inverse[i/16][i%16] = float64(x)
		}
	}
	s.rest.pose(s, l.model.rest)
	return s, nil
}

// bind gives a part its skin, and bends it to the rest pose.
func (l *loader) bind(p *part, index int) error {
	source, err := item(l.doc.Skins, index, "skin")
	if err != nil {
		return err
	}
	if p.skin, err = cached(&l.skins, index, func() (*skin, error) { return l.skin(source) }); err != nil {
		return within("skin", index, err)
	}
	if err := l.take(int64(len(p.influences)), 8); err != nil {
		return err
	}
	for _, pull := range p.influences {
		if pull.weight > 0 && int(pull.joint) >= len(p.skin.joints) {
			return fmt.Errorf("a vertex names joint %d, but skin %d has only %d", pull.joint, index, len(p.skin.joints))
		}
	}
	if p.skin.rest.mirrors {
		if err := l.take(int64(p.corners()), 4); err != nil {
			return err
		}
	}
	p.rest[classic] = deformable(p.geometry[classic])
	if p.bend(p.rest[classic], p.geometry[classic], &p.skin.rest); !finite(p.rest[classic]) {
		return fmt.Errorf("skin %d moves a vertex too far to draw", index)
	}
	return nil
}
