package model

import (
	"context"
	"image"
	"runtime"
	"sync"
	"time"

	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/gfx/texture"
)

// pacer lets a load in the background give way, stop, and tell how far it is. A nil
// pacer does none of these.
type pacer struct {
	ctx         context.Context
	progress    func(share float64)
	classic     bool    // the load leaves the textures of the physical look as they are
	done, total float64 // in bytes to decode
	told        float64
	images      map[int]float64 // what each counts for, until it is decoded
}

// expect estimates the work that a document holds.
func (p *pacer) expect(doc *gltf.Document) {
	if p == nil {
		return
	}
	p.images = map[int]float64{}
	spared := map[int]bool{}
	if p.classic {
		spared = physicalImages(doc)
	}
	for i, img := range doc.Images {
		if spared[i] {
			continue
		}
		size := 1 << 20 // a guess, for a file that is yet to be opened
		if img != nil && img.BufferView != nil {
			if view, err := item(doc.BufferViews, *img.BufferView, "buffer view"); err == nil {
				size = max(view.ByteLength, 0)
			}
		}
		p.images[i] = float64(size)
		p.total += float64(size)
	}
	each(doc.Accessors, func(a *gltf.Accessor) { p.total += float64(max(a.Count, 0)) * float64(a.Type.Components()) })
}

// physicalImages returns those that the classic look is not likely to show.
func physicalImages(doc *gltf.Document) map[int]bool {
	images := map[int]bool{}
	add := func(index *int) {
		if index == nil {
			return
		}
		if t, err := item(doc.Textures, *index, "texture"); err == nil && t.Source != nil {
			images[*t.Source] = true
		}
	}
	each(doc.Materials, func(m *gltf.Material) {
		if m.NormalTexture != nil {
			add(m.NormalTexture.Index)
		}
		if m.OcclusionTexture != nil {
			add(m.OcclusionTexture.Index)
		}
		if m.EmissiveTexture != nil {
			add(&m.EmissiveTexture.Index)
		}
		if pbr := m.PBRMetallicRoughness; pbr != nil && pbr.MetallicRoughnessTexture != nil {
			add(&pbr.MetallicRoughnessTexture.Index)
		}
	})
	return images
}

// step counts some work as done, and gives way if it is time. It fails once the load is cancelled.
func (p *pacer) step(work float64) error {
	if p == nil {
		return nil
	}
	if err := p.ctx.Err(); err != nil {
		return err
	}
	const finest, last = 0.005, 0.99
	p.done += work
	if share := min(p.done/max(p.total, 1), last); share >= p.told+finest {
		p.tell(share)
	}
	if runtime.GOARCH == "wasm" {
		giveWay()
	}
	return nil
}

// every is a step in a long loop. The loop goes on after a cancel, and the next step fails.
func (p *pacer) every(i int) {
	const spell = 1 << 12
	if i%spell == spell-1 {
		_ = p.step(0)
	}
}

func (p *pacer) tell(share float64) {
	if p.told = share; p.progress != nil {
		p.progress(share)
	}
}

func (p *pacer) decode(file *imageFile) (*image.NRGBA, error) {
	if p == nil {
		return texture.Decode(file.data)
	}
	perByte := p.images[file.index] / float64(len(file.data))
	delete(p.images, file.index)
	return texture.DecodePaced(file.data, func(read int) error { return p.step(float64(read) * perByte) })
}

// thread is the one that all goroutines share in a browser. A page paints only while all
// of them block, so all loads rest at once.
var thread struct {
	sync.Mutex
	rested time.Time
}

func giveWay() {
	const spell, rest = 8 * time.Millisecond, 2 * time.Millisecond
	thread.Lock()
	defer thread.Unlock()
	if time.Since(thread.rested) > spell {
		time.Sleep(rest)
		thread.rested = time.Now()
	}
}
