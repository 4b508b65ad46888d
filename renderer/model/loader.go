package model

import (
	"encoding/json"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/renderer"
)

// loader turns a document into a Model. It reads only what the scene uses, and
// that once. Nothing in the document is trusted.
type loader struct {
	source
	doc   gltf.Document
	chunk []byte // a GLB's binary part
	model Model

	buffers     map[int][]byte
	numbers     map[int][]float32 // by accessor
	files       map[int]*imageFile
	images      map[int]*image.NRGBA
	pictures    map[pictureKey]*renderer.Picture
	finishes    map[int]*finish // by material
	meshes      map[meshKey][]*primitive
	skins       map[int]*skin
	targetNames map[int][]string // by mesh
	shown       []int            // the nodes of the scene, parents first
	origins     []origin         // of all primitives
	renumber    []uint32         // scratch for compact; all 0 between calls
}

// load first reads what a model cannot do without. The rest gets the memory that is left,
// and a fault in it is a warning.
func load(files fs.FS, name string, limit int64, pace *pacer) (*Model, error) {
	l := &loader{source: source{asset.Reader{Files: files, Name: name, Kind: "a model", Limit: limit, Confined: true}, pace}}
	for _, step := range []func() error{
		l.readDocument, l.readNodes, l.readScene, l.readAnimations,
		l.readLines, l.readFinishes, l.readMorphs, l.settleParts, l.readCopies,
		l.readLights, l.readCameras, l.needContent, l.warnOfExtensions,
	} {
		if err := step(); err != nil {
			return nil, fmt.Errorf("model %q: %w", name, l.Blame(err))
		}
	}
	m := l.model // a copy, so that the loader and the file's bytes can be collected
	m.finishes.detach(l.Left())
	return &m, nil
}

func (l *loader) readDocument() error {
	if err := l.pace.step(0); err != nil {
		return err
	}
	data, err := l.Read()
	if err == nil {
		l.chunk, err = parse(data, &l.doc, &l.source)
		l.pace.expect(&l.doc)
	}
	return err
}

func (l *loader) warn(when showing, message string) { l.model.warnings.add(when, message) }

func (l *loader) spare(when showing, what string, err error) bool {
	return l.model.warnings.spare(when, what, err)
}

func (l *loader) requires(extension string) bool {
	return slices.Contains(l.doc.ExtensionsRequired, extension)
}

// item follows a reference within the document.
func item[T any](list []*T, index int, kind string) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d; the file has %d", kind, index, len(list))
	}
	if list[index] == nil {
		return nil, fmt.Errorf("%s %d is null", kind, index)
	}
	return list[index], nil
}

// cached returns what read gave for key before, or calls it.
func cached[K comparable, V any](cache *map[K]V, key K, read func() (V, error)) (V, error) {
	v, known := (*cache)[key]
	if known {
		return v, nil
	}
	v, err := read()
	if err == nil {
		if *cache == nil {
			*cache = map[K]V{}
		}
		(*cache)[key] = v
	}
	return v, err
}

// within says where an error, if any, was found.
func within(kind string, index int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %d: %w", kind, index, err)
}

// extension reads the extension of a name, if it is there, into v. It goes by way
// of JSON because the program may have registered a type of its own for it.
func extension[T any](all gltf.Extensions, name string, v *T) error {
	raw, ok := all[name]
	if !ok {
		return nil
	}
	data, err := json.Marshal(raw)
	if err == nil {
		err = json.Unmarshal(data, v)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
