// Package art has the adventure's level and shaders, and makes its models and sounds from formulas.
// A game with an artist would have a folder of files here.
package art

import (
	"embed"
	"io/fs"
	"sync"
	"testing/fstest"
)

// Level is the path of the scene file.
const Level = "level.jsonc"

// Files has all the art. A model or a sound is made when it is first opened.
var Files fs.FS = files{}

//go:embed *.jsonc *.glsl
var written embed.FS

var made = map[string]func() []byte{}

func init() {
	for name, build := range map[string]func() *mesh{
		"land": land, "forest": forest, "grass": grass, "flagstones": flagstones, "clouds": clouds, "mountains": mountains,
		"column": column, "stump": stump, "arch": arch, "wall": brokenWall, "stairs": stairs, "pier": pier,
		"ferry": ferry, "shrine": shrine, "keep": keep, "door": door, "banner": banner,
		"brazier": brazier, "camp": camp, "torch": torch, "key": key,
	} {
		made[name+".glb"] = sync.OnceValue(func() []byte { return build().glb() })
	}
	made["hero.glb"], made["guard.glb"] = sync.OnceValue(hero), sync.OnceValue(guard)
	for name, compose := range sounds {
		made[name+".wav"] = sync.OnceValue(func() []byte { return compose().WAV() })
	}
}

type files struct{}

func (files) Open(name string) (fs.File, error) {
	if data, ok := made[name]; ok {
		return fstest.MapFS{name: {Data: data()}}.Open(name)
	}
	return written.Open(name)
}
