package render

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
)

// The types of this file are the stock components of @babylonjsmarket/ecs. In them 0
// means 0, and a pointer is nil where the file is silent.

// nonzero returns x, or for 0 a number too small to see, since a component would take
// 0 for its default.
func nonzero(x float64) float64 { return cmp.Or(x, 1e-6) }

func valueOr[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

func notNegative(field string, x float64) error {
	if x < 0 {
		return fmt.Errorf("its %s is %g; it must be 0 or more", field, x)
	}
	return nil
}

type meshPrimitive struct {
	Primitive      string         `json:"primitive"`
	Position       mgl64.Vec3     `json:"position"`
	Rotation       mgl64.Vec3     `json:"rotation"`
	Width          float64        `json:"width"`
	Height         float64        `json:"height"`
	Depth          *float64       `json:"depth"`
	Diameter       *float64       `json:"diameter"`
	Radius         *float64       `json:"radius"`
	Thickness      float64        `json:"thickness"`
	DiameterTop    *float64       `json:"diameterTop"`
	DiameterBottom *float64       `json:"diameterBottom"`
	Segments       int            `json:"segments"`
	Tessellation   int            `json:"tessellation"`
	Visible        bool           `json:"visible"`
	Color          renderer.Color `json:"color"`
	Material       struct {
		DiffuseColor  renderer.Color `json:"diffuseColor"`
		SpecularColor renderer.Color `json:"specularColor"`
		EmissiveColor renderer.Color `json:"emissiveColor"`
		Alpha         *float64       `json:"alpha"`
		AlbedoTexture string         `json:"albedoTexture"`
	} `json:"material"`
}

func (p meshPrimitive) expand() ([]any, error) {
	mesh, err := p.shape()
	if err = errors.Join(err,
		notNegative("width", p.Width), notNegative("height", p.Height), notNegative("depth", valueOr(p.Depth, 0)),
		notNegative("diameter", valueOr(p.Diameter, 0)), notNegative("radius", valueOr(p.Radius, 0)),
		notNegative("diameterTop", valueOr(p.DiameterTop, 0)), notNegative("diameterBottom", valueOr(p.DiameterBottom, 0)),
		notNegative("thickness", p.Thickness),
	); err != nil {
		return nil, err
	}
	mesh.Hidden = !p.Visible
	mesh.Material = renderer.Material{
		Color: cmp.Or(p.Material.DiffuseColor, p.Color), Specular: p.Material.SpecularColor, Emissive: p.Material.EmissiveColor,
		Transparency: 1 - valueOr(p.Material.Alpha, 1), Texture: p.Material.AlbedoTexture,
	}
	place := transform.Transform{Position: p.Position}
	if p.Rotation != (mgl64.Vec3{}) { // roll first, then pitch, then yaw
		place.RotateZ(p.Rotation.Z())
		place.RotateX(p.Rotation.X())
		place.RotateY(p.Rotation.Y())
	}
	return []any{place, mesh}, nil
}

func (p meshPrimitive) shape() (Mesh, error) {
	// Either of diameter and radius sizes a round shape. Given both, each shape has its own.
	diameter := valueOr(p.Diameter, 2*valueOr(p.Radius, 0.5))
	byRadius := 2 * valueOr(p.Radius, diameter/2)
	width, height := nonzero(p.Width), nonzero(p.Height)
	sides := func(n int) int { return min(max(n, 3), 512) }

	switch strings.ToLower(p.Primitive) {
	case "box":
		return Mesh{Width: width, Height: height, Depth: nonzero(valueOr(p.Depth, 1))}, nil
	case "sphere":
		return Mesh{Shape: renderer.Sphere, Diameter: nonzero(diameter), Segments: sides(p.Segments)}, nil
	case "cylinder":
		mesh := Mesh{Shape: renderer.Cylinder, Diameter: nonzero(diameter), Height: height, Segments: sides(p.Tessellation)}
		if p.DiameterTop != nil || p.DiameterBottom != nil {
			mesh.DiameterTop, mesh.DiameterBottom = valueOr(p.DiameterTop, diameter), valueOr(p.DiameterBottom, diameter)
			if mesh.DiameterTop == 0 || mesh.DiameterBottom == 0 {
				mesh.Shape, mesh.Diameter = renderer.Cone, nonzero(max(mesh.DiameterTop, mesh.DiameterBottom))
			}
		}
		return mesh, nil
	case "capsule":
		return Mesh{Shape: renderer.Capsule, Diameter: nonzero(byRadius), Height: height, Segments: sides(p.Tessellation)}, nil
	case "ground": // Babylon's own name for its depth is height.
		return Mesh{Shape: renderer.Ground, Width: width, Depth: nonzero(valueOr(p.Depth, p.Height))}, nil
	case "plane":
		return Mesh{Shape: renderer.Plane, Width: width, Height: height}, nil
	case "disc":
		return Mesh{Shape: renderer.Disc, Diameter: nonzero(byRadius), Segments: sides(p.Tessellation)}, nil
	case "torus":
		return Mesh{Shape: renderer.Torus, Diameter: nonzero(diameter), Thickness: nonzero(p.Thickness), Segments: sides(p.Tessellation)}, nil
	}
	return Mesh{}, fmt.Errorf("unknown primitive %q; use box, sphere, cylinder, capsule, ground, plane, disc or torus", p.Primitive)
}

// lit returns the light, put out if its intensity is 0.
func lit(light Light) ([]any, error) {
	light.Off = light.Off || light.Intensity == 0
	return []any{light}, errors.Join(notNegative("intensity", light.Intensity), notNegative("range", light.Range))
}

type directionalLight struct {
	Direction mgl64.Vec3     `json:"direction"`
	Intensity float64        `json:"intensity"`
	Diffuse   renderer.Color `json:"diffuse"`

	// Package jsonvalue holds these to their bounds, and leaves out one that is bad.
	ShadowEnabled *bool    `json:"shadowEnabled"`
	ShadowMapSize *int     `json:"shadowMapSize"`
	ShadowMaxZ    *float64 `json:"shadowMaxZ"`
	// These two place Babylon's shadow map. Here it follows the camera.
	ShadowMinZ *float64   `json:"shadowMinZ"`
	Position   mgl64.Vec3 `json:"position"`
}

func (l directionalLight) expand() ([]any, error) {
	tuned := l.ShadowMapSize != nil || l.ShadowMaxZ != nil || l.ShadowMinZ != nil
	light := Light{Direction: l.Direction, Intensity: l.Intensity, Color: l.Diffuse, Shadows: valueOr(l.ShadowEnabled, tuned)}
	if l.ShadowMapSize != nil {
		light.ShadowSize = min(max(*l.ShadowMapSize, 16), 4096)
	}
	if l.ShadowMaxZ != nil {
		light.ShadowDistance = nonzero(*l.ShadowMaxZ)
	}
	return lit(light)
}

type hemisphericLight struct {
	Direction   mgl64.Vec3     `json:"direction"`
	Intensity   float64        `json:"intensity"`
	Diffuse     renderer.Color `json:"diffuse"`
	GroundColor renderer.Color `json:"groundColor"`
}

func (l hemisphericLight) expand() ([]any, error) {
	return lit(Light{Kind: renderer.HemisphericLight, Direction: l.Direction, Intensity: l.Intensity, Color: l.Diffuse, GroundColor: l.GroundColor})
}

type pointLight struct {
	Position  mgl64.Vec3     `json:"position"`
	Intensity float64        `json:"intensity"`
	Diffuse   renderer.Color `json:"diffuse"`
	Range     float64        `json:"range"`
}

func (l pointLight) expand() ([]any, error) {
	return lit(Light{Kind: renderer.PointLight, Position: l.Position, Intensity: l.Intensity, Color: l.Diffuse, Range: l.Range, Off: l.Range == 0})
}

type arcCamera struct {
	Target          entity.ID  `json:"target"`
	Follow          bool       `json:"follow"`
	TargetOffset    mgl64.Vec3 `json:"targetOffset"`
	Distance        float64    `json:"distance"`
	MinDistance     float64    `json:"minDistance"`
	MaxDistance     float64    `json:"maxDistance"`
	Alpha           float64    `json:"alpha"`
	Beta            float64    `json:"beta"`
	MinBeta         float64    `json:"minBeta"`
	MaxBeta         float64    `json:"maxBeta"`
	AutoRotate      bool       `json:"autoRotate"`
	AutoRotateSpeed float64    `json:"autoRotateSpeed"`
	ControlsEnabled bool       `json:"controlsEnabled"`
}

func (c arcCamera) expand() ([]any, error) {
	orbit := Orbit{
		Center: c.TargetOffset, Target: c.Target, TargetOffset: c.TargetOffset, Stay: !c.Follow, Locked: !c.ControlsEnabled,
		Distance: nonzero(c.Distance), MinDistance: c.MinDistance, MaxDistance: nonzero(c.MaxDistance),
		Yaw: math.Pi/2 - c.Alpha, Pitch: math.Pi/2 - c.Beta,
		MinPitch: nonzero(math.Pi/2 - c.MaxBeta), MaxPitch: nonzero(math.Pi/2 - c.MinBeta),
	}
	if c.AutoRotate {
		orbit.AutoRotate = -c.AutoRotateSpeed // as alpha grows, Yaw shrinks
	}
	return []any{orbit}, errors.Join(
		notNegative("distance", c.Distance), notNegative("minDistance", c.MinDistance), notNegative("maxDistance", c.MaxDistance))
}
