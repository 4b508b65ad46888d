package fontfile

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/go-text/typesetting/font"

	"github.com/orrery-ecs/orrery/internal/format/asset"
	"github.com/orrery-ecs/orrery/internal/gfx/glyph"
	"github.com/orrery-ecs/orrery/internal/gfx/typeface"
	"github.com/orrery-ecs/orrery/renderer"
)

func init() {
	typeface.NewLibrary = func(files fs.FS, failures *asset.Failures) (typeface.Library, error) {
		return &library{files: files, failures: failures, faces: map[choice]*face{}, chains: map[choice]*chain{}}, nil
	}
}

// library keeps every font that it has read.
type library struct {
	files    fs.FS
	failures *asset.Failures
	faces    map[choice]*face // a stock font has no name
	chains   map[choice]*chain
	shaper   shaper
}

// choice is a name, or a list of them, and the stock font that goes with it.
type choice struct {
	name  string
	stock renderer.Font
}

func (l *library) Chain(files string, last renderer.Font) (typeface.Chain, error) {
	if c := l.chains[choice{files, last}]; c != nil {
		return c, nil
	}
	c := &chain{shaper: &l.shaper}
	for name := range strings.SplitSeq(files, ",") {
		if name = strings.TrimSpace(name); name == "" {
			continue
		}
		f, err := l.face(choice{name, last})
		if err != nil {
			return nil, fmt.Errorf("renderer: font %q: %w", name, err)
		}
		c.faces = append(c.faces, f)
	}
	stock, err := l.face(choice{"", last})
	if err != nil {
		return nil, err
	}
	c.faces = append(c.faces, stock)
	l.chains[choice{files, last}] = c
	return c, nil
}

func (l *library) face(key choice) (f *face, err error) {
	if f = l.faces[key]; f != nil {
		return f, nil
	}
	err = l.failures.Try("a font:"+key.name, func() error {
		parsed, err := l.read(key)
		if err == nil {
			f, err = newFace(parsed, key.stock == renderer.FontBold)
		}
		return err
	})
	if err == nil {
		l.faces[key] = f
	}
	return f, err
}

func (l *library) read(key choice) (*font.Font, error) {
	if key.name == "" {
		return parse(glyph.StockFiles[key.stock], 0)
	}
	path, index := splitIndex(key.name)
	return asset.Load(l.files, path, "a font", func(data []byte) (*font.Font, error) { return parse(data, index) })
}

// splitIndex parts "a.ttc#2" into its path and its number.
func splitIndex(name string) (path string, index int) {
	if at := strings.LastIndexByte(name, '#'); at >= 0 {
		if index, err := strconv.ParseUint(name[at+1:], 10, 16); err == nil {
			return name[:at], int(index)
		}
	}
	return name, 0
}
