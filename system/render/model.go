package render

import (
	"errors"
	"fmt"
	"maps"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/world"
)

// Model is the component that shows a glTF or GLB file where the entity's
// Transform puts it. A file is read once for all the entities that name it, and
// let go in the frame in which the last of them goes.
type Model struct {
	// Path names the file, among those that the renderer's WithFS option gave it, or
	// else the operating system's.
	// "" shows nothing.
	Path string
	// FaceForward turns the model half way round, so that its front, which glTF
	// puts at +Z, looks along the entity's forward, which is -Z. Set it for what
	// LookAt or Face steers. By default the file's axes are the entity's.
	FaceForward bool
	// Tint multiplies the colours of all its materials. Default none.
	Tint renderer.Color
	// Transparency fades all its materials: at 0 they are as the file has them, and at 1 invisible.
	Transparency float64 `json:",omitempty"`
	// Hidden and Unpickable are those of [Mesh]. Hidden puts the file's lights out too.
	Hidden, Unpickable bool
	// NoShadow and Unshadowed are those of [Mesh].
	NoShadow, Unshadowed bool `json:",omitempty"`
	// PBR shows the file's metal-roughness materials, with all their textures. In a scene
	// that has an Environment, every model does.
	PBR bool `json:",omitempty"`
	// Shader, if not nil, is put on every material.
	Shader *renderer.Shader `json:",omitempty"`

	// Lights adds the file's lights to the scene, and LightShadows makes them cast shadows.
	Lights, LightShadows bool `json:",omitempty"`
	// LightExposure brightens them, in stops: 1 doubles their light, and -1 halves it.
	// At 0, π lux is an Intensity of 1. A Blender export in lumens needs -9.4.
	LightExposure float64 `json:",omitempty"`
	// Camera names one of the file's cameras, by its node. The entity's [Camera], which it
	// must have too, then sees what that one does, and only its Priority counts.
	Camera string `json:",omitempty"`

	// Animation names what plays; one with no name goes by its number, "0" for the
	// first. "" is the rest pose. Changing it keeps Time, which [Model.Play] resets.
	// To fade from one to another, add an [Animator].
	Animation string
	// Loop repeats the animation. Otherwise it holds its last pose.
	Loop bool
	// Speed multiplies game time, and below 0 plays backward. Default 1.
	Speed float64
	// Paused keeps Time from advancing.
	Paused bool
	// Time is how far the animation has played, in seconds. Set it to seek.
	Time float64
}

// Play starts an animation from its beginning, or with a negative Speed from its
// end. It keeps Loop and Speed.
func (m *Model) Play(animation string) {
	m.Animation, m.Time, m.Paused = animation, 0, false
	if m.Speed < 0 && !m.Loop {
		m.Time = math.MaxFloat32 // The next update brings it within the animation.
	}
}

// Stop ends the animation, and brings back the rest pose.
func (m *Model) Stop() { m.Animation, m.Time = "", 0 }

// face takes a matrix from the entity's space, and makes it one from the file's.
func (m *Model) face(t *mgl64.Mat4) {
	if m.FaceForward {
		for _, i := range [...]int{0, 1, 2, 8, 9, 10} { // the X and Z axes
			t[i] = -t[i]
		}
	}
}

// Morphs is the component that sets the weights of its entity's [Model]'s morph targets, which
// Blender calls shape keys. It has the field of [model.Morphs].
//
//	entity.Get[render.Morphs](face).Set("smile", 0.8)
//
// An entity takes its own copy of Weights as it gains the component or becomes active, so one
// value may start many. To assign one entity's Morphs to another's, clone the map.
type Morphs model.Morphs

func (s *models) detachMorphs(e entity.Entity) {
	if m := entity.Get[Morphs](e); m != nil && !s.World().Rewinding() {
		m.Weights = maps.Clone(m.Weights)
	}
}

// Set gives a target its weight. It allocates only for a new name. To leave the target to the
// file and its animations again, delete it from Weights.
func (m *Morphs) Set(target string, weight float64) {
	if m.Weights == nil {
		m.Weights = map[string]float64{}
	}
	m.Weights[target] = weight
}

// AnimationEnded is emitted in OnUpdate with the entity whose [Model] has just
// played to the end of an animation that does not loop, or has been put there
// by an edit. It comes once, until the animation changes or leaves that end.
//
// For an entity with an [Animator] it comes at the start of a fixed step, and also for each
// current [Motion] that ends; [Motions.Ended] tells which.
var AnimationEnded = eventbus.NewTopic[entity.ID]("render.animationEnded")

// ModelOf returns what shows e's [Model], for its animations, bounds and nodes. It
// reads the file and applies the component now, if no frame has yet. The instance
// belongs to the plugin: read it, and do not keep, set or dispose of it.
//
// It fails if the file does, or if e is inactive or has no Model with a Path. It
// panics if [Plugin] is not mounted.
func ModelOf(w *world.World, e entity.Entity) (*model.Instance, error) {
	s, m := modelsOf(w, "ModelOf"), entity.Get[Model](e)
	if !s.Entities().Has(e) || m.Path == "" {
		return nil, fmt.Errorf("render: entity %v has no active Model with a Path", e)
	}
	s.poses.Begin()
	shown := s.shownOf(e)
	if err := s.show(e, m, shown); shown.instance == nil || shown.file.err != nil {
		return nil, err
	}
	return shown.instance, nil
}

func modelsOf(w *world.World, caller string) *models {
	s, err := world.SystemOf[*models](w)
	if err != nil {
		panic("render: " + caller + " needs the render plugin; call w.Use(render.Plugin()) first")
	}
	return s
}

var (
	errBadClock = errors.New("its Speed or Time is a NaN or an infinity")
	errNoCamera = errors.New("it names a Camera, so give the entity a render.Camera too")
)
