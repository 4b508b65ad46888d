package particles

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/internal/gfx/texture"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/world"
)

// sprites draws them, with one call for each run that shares a style.
type sprites struct {
	system.Base
	canvas *canvas
	faults *fault.Log
	files  map[string]spriteFile
	view   spriteView

	order []spriteEntry
	run   spriteRun
}

type spriteFile struct {
	pixels image.Point
	err    error
}

type spriteEntry struct {
	layer, index int
	entity       entity.Entity
	sprite       *Sprite
}

// spriteRun is neighbours in the order of drawing that one call can take.
type spriteRun struct {
	style renderer.QuadStyle
	// fading keeps a cut-out that has Transparency from making the others of its call blended.
	fading bool
	image  mgl64.Vec2 // in pixels
	err    error      // of the style
	quads  []renderer.Quad
}

func newSprites(w *world.World, c *canvas) *sprites {
	return &sprites{canvas: c, faults: fault.NewLog(w), files: map[string]spriteFile{}, view: spriteView{renderer: w.Renderer()}}
}

func (*sprites) Query() entity.Query { return entity.Query{Required: entity.Types(Sprite{})} }

func (d *sprites) OnEntityRemoved(e entity.Entity) { d.faults.Forget(e) }

func (d *sprites) OnRender(float64) {
	if !d.canvas.begin(d.Entities()) {
		return
	}
	d.view.known = false
	d.sort()
	for i := range d.order {
		e, s := d.order[i].entity, d.order[i].sprite
		if fading := s.AlphaCutoff != 0 && s.Transparency > 0; i == 0 || !s.has(&d.run.style) || fading != d.run.fading {
			d.flush()
			d.start(s.style(), fading)
		}
		d.faults.Note(e, d.add(e, s))
	}
	d.flush()
	clear(d.order)
	d.faults.Report("particles.sprite", "sprite")
}

// sort lists the sprites that show by their layers, and within one in the order of a loop.
func (d *sprites) sort() {
	d.order = d.order[:0]
	for e, s := range entity.Each[Sprite](d.Entities()) {
		if !s.Hidden && !d.canvas.hidden(e) {
			d.order = append(d.order, spriteEntry{s.Layer, len(d.order), e, s})
		}
	}
	slices.SortFunc(d.order, func(a, b spriteEntry) int {
		if a.layer != b.layer {
			return cmp.Compare(a.layer, b.layer)
		}
		return a.index - b.index
	})
}

// start has the renderer try a style with no quads, which names what is wrong with a file.
func (d *sprites) start(style renderer.QuadStyle, fading bool) {
	r := &d.run
	r.style, r.fading, r.image = style, fading, mgl64.Vec2{1, 1}
	if r.err = d.canvas.quads.DrawQuads(style, nil); r.err != nil || style.Texture == "" && style.Picture == nil {
		return
	}
	size := spriteFile{}
	if style.Picture != nil {
		size.pixels = style.Picture.Image.Rect.Size()
	} else {
		size = d.measure(style.Texture)
	}
	r.image, r.err = mgl64.Vec2{float64(size.pixels.X), float64(size.pixels.Y)}, size.err
}

// measure reads only the header of a file, which the renderer has found sound.
func (d *sprites) measure(path string) spriteFile {
	file, known := d.files[path]
	if !known {
		var files fs.FS
		if source, ok := renderer.As[renderer.FileSource](d.Renderer()); ok {
			files = source.Files()
		}
		if file.pixels, file.err = asset.Load(files, path, "a texture", texture.Size); file.err != nil {
			file.err = fmt.Errorf("%q cannot be measured; have %T implement renderer.FileSource: %w", path, d.Renderer(), file.err)
		}
		d.files[path] = file
	}
	return file
}

func (d *sprites) add(e entity.Entity, s *Sprite) error {
	r := &d.run
	if r.err != nil {
		return r.err
	}
	if err := s.check(r.image); err != nil {
		return err
	}
	last := len(r.quads)
	quads := append(r.quads, renderer.Quad{})
	if r.quads = quads[:last]; !s.place(&quads[last], d.canvas.poses.Matrix(e), r.image, &d.view) {
		return errPlace
	}
	if quads[last].Transparency < 1 {
		r.quads = quads
	}
	return nil
}

func (d *sprites) flush() {
	if r := &d.run; len(r.quads) > 0 {
		_ = d.canvas.quads.DrawQuads(r.style, r.quads) // It fails only for the style, which start has tried.
		r.quads = r.quads[:0]
	}
}
