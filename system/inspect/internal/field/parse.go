package field

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/internal/format/clone"
	"github.com/orrery-ecs/orrery/internal/format/jsonc"
	"github.com/orrery-ecs/orrery/internal/format/jsonvalue"
	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/renderer"
)

// parse returns what JSON makes of the value at path, which it leaves as it is. It reads the forms
// of a [Node] and those of a scene file. The error is an [*Error].
func parse(s *store.Store, path string, present reflect.Value, data []byte) (reflect.Value, error) {
	p := parser{store: s, path: path}
	data, v := bytes.Clone(data), clone.Shallow(present)
	if len(bytes.TrimSpace(data)) == 0 {
		p.check(errors.New("the value is missing"))
	} else if err := jsonc.Scan(data); err != nil {
		p.check(err)
	} else if n, err := hujson.Parse(data); err != nil {
		p.check(fmt.Errorf("%.40q is not JSON", data))
	} else {
		p.value(&n, v, 0)
	}
	return v, p.err
}

// parser keeps the first fault.
type parser struct {
	store *store.Store
	path  string
	err   error
}

func (p *parser) check(err error) { p.fail(0, p.path, err) }

func (p *parser) fail(_ int, path string, err error) {
	if p.err == nil && err != nil {
		p.err = &Error{path, err}
	}
}

// value reads n over v, and writes to nothing that v refers to.
func (p *parser) value(n *hujson.Value, v reflect.Value, depth int) {
	f := formOf(v.Type())
	text, isText := jsonc.String(n)
	switch {
	case jsonc.IsNull(n):
		p.null(v, f)
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface && !v.IsNil():
		p.indirect(n, v, depth)
	case f.kind == Opaque && v.Kind() != reflect.Interface:
		p.check(fmt.Errorf("a %v cannot be set", v.Type()))
	case f.kind == Enum && isText:
		p.enum(text, v, f)
	case f.kind == Enum: // a number, which the game may use as an index
		if p.decode(n, v); !slices.Contains(f.values, bitsOf(v)) {
			p.enum(fmt.Sprint(jsonNumber(v)), v, f)
		}
	case f.kind == Color:
		p.color(n, v)
	case v.Type() == handleType:
		var id entity.ID
		p.decode(n, reflect.ValueOf(&id).Elem())
		v.Set(reflect.ValueOf(entity.Entity(p.store.Lookup(uint64(id)))))
	case f.kind == Int && isText && hujson.Literal(text).Kind() == '0' && hujson.Literal(text).IsValid():
		p.decode(&hujson.Value{Value: hujson.Literal(text)}, v)
	default:
		p.decode(n, v)
	}
}

func (p *parser) decode(n *hujson.Value, v reflect.Value) {
	resolve := func(text string) (entity.ID, error) {
		e, err := Entity(p.store, text)
		return entity.ID(e.ID()), err
	}
	(&jsonvalue.Decoder{Resolve: resolve, Fail: p.fail, Warn: p.fail, Shared: true}).Decode(p.path, n, v)
}

func (p *parser) null(v reflect.Value, f *form) {
	if isIndirect(v) || v.Kind() == reflect.Slice || f.kind == Map || f.kind == Reference || f.kind == Color {
		v.SetZero()
	} else {
		p.check(fmt.Errorf("a %v cannot be null", v.Type()))
	}
}

// indirect gives v a copy of what it holds, with n read over that.
func (p *parser) indirect(n *hujson.Value, v reflect.Value, depth int) {
	if v.Kind() == reflect.Interface {
		held := clone.Shallow(v.Elem())
		p.value(n, held, depth+1)
		v.Set(held)
		return
	}
	t := v.Type().Elem()
	if depth > maxIndirections || isSealed(t) || formOf(t).shared {
		p.check(errOnlyCode(v.Type()))
		return
	}
	fresh := reflect.New(t)
	if !v.IsNil() {
		fresh.Elem().Set(v.Elem())
	}
	p.value(n, fresh.Elem(), depth+1)
	v.Set(fresh)
}

func errOnlyCode(t reflect.Type) error { return fmt.Errorf("only code can make a %v", t) }

func (p *parser) enum(name string, v reflect.Value, f *form) {
	at := slices.Index(f.options, name)
	if at < 0 {
		at = slices.IndexFunc(f.options, func(option string) bool { return strings.EqualFold(option, name) })
	}
	if at >= 0 {
		setBits(v, f.values[at])
		return
	}
	p.check(fmt.Errorf("unknown %s %s; use one of %s", v.Type().Name(), spelling.Quote(name), Short(strings.Join(f.options, ", "))))
}

// brightest is the largest part of a colour that a renderer takes.
const brightest = 16

func (p *parser) color(n *hujson.Value, v reflect.Value) {
	var c renderer.Color
	if v.Type() == colorType {
		p.decode(n, v)
		if c, _ = reflect.TypeAssert[renderer.Color](v); min(c.R, c.G, c.B) < 0 || max(c.R, c.G, c.B) > brightest {
			p.check(fmt.Errorf("the parts of a colour must be from 0 to %d", brightest))
		}
		return
	}
	bytewise, _ := reflect.TypeAssert[color.RGBA](v.Convert(rgbaType))
	text, _ := jsonc.String(n)
	if parts, err := hex.DecodeString(strings.TrimPrefix(text, "#")); err == nil && len(parts) == 4 {
		bytewise = color.RGBA{R: parts[0], G: parts[1], B: parts[2], A: parts[3]}
	} else {
		if p.decode(n, reflect.ValueOf(&c).Elem()); min(c.R, c.G, c.B) < 0 || max(c.R, c.G, c.B) > 1 {
			p.check(errors.New("the parts of this colour must be from 0 to 1"))
		}
		bytewise.R, bytewise.G, bytewise.B = uint8(c.R*255+0.5), uint8(c.G*255+0.5), uint8(c.B*255+0.5)
	}
	v.Set(reflect.ValueOf(bytewise).Convert(v.Type()))
}
