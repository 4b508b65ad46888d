package paint

import (
	"embed"
	"fmt"
	"strings"

	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

//go:embed shaders
var shaders embed.FS

// shader returns the texts of some files in shaders/, one after another.
func shader(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		data, err := shaders.ReadFile("shaders/" + name + ".glsl")
		if err != nil {
			panic(err)
		}
		text.Write(data)
	}
	return text.String()
}

// features is a set of the parts of a shader. A draw pays only for its own.
type features uint64

const (
	oneSun     features = 1 << iota // the only lamp is directional, so there is no loop
	mapped                          // there are texture coordinates
	textured                        // there is a picture
	capped                          // the picture goes round a side, but must not wrap on the caps
	cutOut                          // the picture's alpha is a hole or solid
	hasMipmaps                      // a cut-out has mipmaps
	stippled                        // a cut-out is not blended, and leaves out samples instead
	twice                           // instances come in pairs: the backs, then the fronts
	cores                           // only the depths of what is nearly opaque
	faceless                        // lines or points
	points
	extras   // the vertices have a shape.Extra
	tangents // and the normal map goes by its tangents
	skinned  // the vertices have a stage.Pull

	physical // metal-roughness shading, and not Blinn-Phong
	metal    // the material has a PBR
	glass    // it lets light through; this draw adds its own light
	tinting  // and this one dims what lies behind
	skyLit
	panorama // the sky is not the same all round
	fogged
	linear // the target holds light, and not sRGB
	blooming

	shadowed
	casting // into a shadow map
	holed   // what casts may have holes

	gameVertex // a game's own functions run
	gameSurface
	gameEffect

	manyPictures // quads have more textures than one

	// Each of stage.Maps has two features from here on: that it is there, and that it is on the second UVs.
	firstMap
)

// featureNames has the macro of each feature, in their order.
var featureNames = strings.Fields(`
	ONE_SUN MAPPED TEXTURED CAPPED CUT_OUT MIPMAPPED STIPPLED TWICE CORES FACELESS POINTS EXTRAS TANGENTS SKINNED
	PHYSICAL METAL GLASS TINTING SKY_LIT PANORAMA FOGGED LINEAR BLOOMING
	SHADOWED CASTING HOLED GAME_VERTEX GAME_SURFACE EFFECT MANY_PICTURES`)

// mapNames has for each kind of map the macro, which stands for its coordinates, and the sampler.
var mapNames = [stage.MapKinds]struct{ macro, sampler string }{
	{"METAL_ROUGHNESS_MAP", "metalRoughnessMap"}, {"NORMAL_MAP", "normalMap"},
	{"OCCLUSION_MAP", "occlusionMap"}, {"EMISSIVE_MAP", "emissiveMap"},
}

func hasMap(kind int) features { return firstMap << (2 * kind) }

func onSecondUVs(kind int) features { return hasMap(kind) << 1 }

func (f features) when(on bool) features {
	if on {
		return f
	}
	return 0
}

func (f features) has(some features) bool { return f&some != 0 }

func (f features) macros() string {
	var text strings.Builder
	for i, name := range featureNames {
		if f.has(1 << i) {
			fmt.Fprintf(&text, "#define %s\n", name)
		}
	}
	for kind, name := range mapNames {
		if f.has(onSecondUVs(kind)) {
			fmt.Fprintf(&text, "#define %s secondUV\n", name.macro)
		} else if f.has(hasMap(kind)) {
			fmt.Fprintf(&text, "#define %s uv\n", name.macro)
		}
	}
	return text.String()
}
