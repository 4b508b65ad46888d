package model

import (
	"fmt"

	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/renderer"
)

// topologies lacks the modes that make triangles, which are its zero value.
var topologies = map[gltf.PrimitiveMode]renderer.Topology{
	gltf.PrimitivePoints: renderer.Points,
	gltf.PrimitiveLines:  renderer.Lines, gltf.PrimitiveLineStrip: renderer.Lines, gltf.PrimitiveLineLoop: renderer.Lines,
}

// drawsLines reports whether the renderer is sent lines and points. A game's own adapter may have
// Scenery only by embedding the mock, and take all geometry for triangles. So it gets them
// only if the game asks for PBR, or if there is nothing else to show.
func (in *Instance) drawsLines() bool {
	return in.scenery && (in.stock || in.state.PBR || in.model.onlyLines)
}

// corners returns three vertex numbers for each triangle, two for each line, or one for each point.
func (l *loader) corners(p *gltf.Primitive, vertices int) ([]uint32, error) {
	list, err := l.listed(p, vertices)
	switch {
	case err != nil:
		return nil, err
	case p.Mode == gltf.PrimitiveTriangles && len(list)%3 != 0:
		return nil, fmt.Errorf("it has %d corners; triangles need a multiple of 3", len(list))
	case p.Mode == gltf.PrimitiveLines && len(list)%2 != 0:
		return nil, fmt.Errorf("it has %d ends; lines need a multiple of 2", len(list))
	case p.Mode == gltf.PrimitiveTriangles, p.Mode == gltf.PrimitiveLines, p.Mode == gltf.PrimitivePoints:
		return list, nil
	}
	if err := l.take(int64(len(list)), 12); err != nil {
		return nil, err
	}
	corners := make([]uint32, 0, 3*len(list))
	for i := range list {
		switch left := len(list) - 1 - i; {
		case p.Mode == gltf.PrimitiveTriangleFan && left >= 2:
			corners = append(corners, list[0], list[i+1], list[i+2])
		case p.Mode == gltf.PrimitiveTriangleStrip && left >= 2:
			corners = append(corners, list[i], list[i+1+i%2], list[i+2-i%2])
		case p.Mode == gltf.PrimitiveLineStrip && left >= 1, p.Mode == gltf.PrimitiveLineLoop && len(list) > 1:
			corners = append(corners, list[i], list[(i+1)%len(list)])
		}
	}
	return corners, nil
}

// listed returns a primitive's indices or, if it has none, all of its vertices.
func (l *loader) listed(p *gltf.Primitive, vertices int) ([]uint32, error) {
	if p.Indices != nil {
		list, err := l.indices(*p.Indices, vertices)
		if err != nil {
			return nil, fmt.Errorf("indices: %w", err)
		}
		return list, nil
	}
	if err := l.take(int64(vertices), 4); err != nil {
		return nil, err
	}
	list := make([]uint32, vertices)
	for i := range list {
		list[i] = uint32(i)
	}
	return list, nil
}
