package render

import (
	"slices"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
)

// shadowing is the shorthand Shadow. It gives no component, and amends the others.
type shadowing struct {
	Cast    *bool `json:"castShadow"`
	Receive *bool `json:"receiveShadow"`
}

func (shadowing) expand() ([]any, error) { return nil, nil }

// apply leaves alone what the file says only in the Mesh or Model itself.
func (s *shadowing) apply(noShadow, unshadowed *bool) {
	*noShadow, *unshadowed = !valueOr(s.Cast, !*noShadow), !valueOr(s.Receive, !*unshadowed)
}

// applyShadows amends a file that has a Shadow. As in Babylon, its sun then casts unless told
// not to, and only the primitives with a Shadow take part. An Environment takes in them all.
func applyShadows(file []entity.Draft) error {
	sun := firstWith[directionalLight](suns(file))
	if sun != nil && isFromShorthand(sun) {
		partOf[Light](sun).Shadows = valueOr(partOf[directionalLight](sun).ShadowEnabled, true)
	}
	byRequest := firstWith[directionalLight](file) != nil && firstWith[Environment](file) == nil
	for _, draft := range file {
		parts := draft.Parts
		mesh, model, asked := partOf[Mesh](parts), partOf[Model](parts), partOf[shadowing](parts)
		if asked == nil {
			if mesh != nil && byRequest && partOf[meshPrimitive](parts) != nil {
				mesh.NoShadow, mesh.Unshadowed = true, true
			}
			continue
		}
		if mesh != nil {
			asked.apply(&mesh.NoShadow, &mesh.Unshadowed)
		}
		if model != nil {
			asked.apply(&model.NoShadow, &model.Unshadowed)
		}
	}
	return nil
}

// heedShadowlessSun amends a file that has an Environment, whose sun would cast whatever it says.
func heedShadowlessSun(file []entity.Draft) error {
	sun := firstWith[Light](suns(file))
	short := partOf[directionalLight](sun)
	if short == nil || !isFromShorthand(sun) || valueOr(short.ShadowEnabled, true) {
		return nil
	}
	for _, draft := range file {
		if around := partOf[Environment](draft.Parts); around != nil {
			around.NoSunShadows = true
		}
	}
	return nil
}

// suns returns those of a file that have a directional light which shines.
func suns(file []entity.Draft) (shining []entity.Draft) {
	for _, draft := range file {
		if light := partOf[Light](draft.Parts); light != nil && light.Kind == renderer.DirectionalLight && !light.Off && !draft.Inactive {
			shining = append(shining, draft)
		}
	}
	return shining
}

// isFromShorthand reports whether an entity's Light is that of its DirectionalLight, which
// gives way to one that is written out.
func isFromShorthand(parts []any) bool {
	given, _ := partOf[directionalLight](parts).expand() // The load has checked it.
	want, _ := given[0].(Light)
	got := *partOf[Light](parts)
	got.Shadows = want.Shadows
	return got == want
}

// partOf returns the T among an entity's parts, or nil.
func partOf[T any](parts []any) *T {
	for _, part := range parts {
		if found, ok := part.(*T); ok {
			return found
		}
	}
	return nil
}

// firstWith returns the parts of the first entity that has a T, or nil.
func firstWith[T any](file []entity.Draft) []any {
	if i := slices.IndexFunc(file, func(d entity.Draft) bool { return partOf[T](d.Parts) != nil }); i >= 0 {
		return file[i].Parts
	}
	return nil
}
