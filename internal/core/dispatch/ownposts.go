package dispatch

import (
	"reflect"
	"slices"

	"github.com/orrery-ecs/orrery/internal/format/clone"
)

// Posts is a copy of the events that a world's own code has posted and no Flush has delivered.
type Posts struct{ list []post }

// described is an event of any type.
type described interface {
	job
	parts() (name string, payload any)
}

// Take makes p those of h.
func (p *Posts) Take(h *Hub) {
	h.ClaimPosts(true)
	clear(p.list)
	p.list = p.list[:0]
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, waiting := range h.posted {
		if waiting.isOwn() {
			p.list = append(p.list, waiting.detached())
		}
	}
}

// Put makes them those of h. They go before the posts of other goroutines, which stay.
func (p *Posts) Put(h *Hub) {
	h.ClaimPosts(true)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.posted = slices.Insert(slices.DeleteFunc(h.posted, post.isOwn), 0, p.list...)
	for i, saved := range p.list {
		h.posted[i] = saved.detached()
	}
}

// Len returns how many there are.
func (p *Posts) Len() int { return len(p.list) }

// At returns the name and the payload of one, which is addressable and not to be changed.
func (p *Posts) At(i int) (name string, payload reflect.Value) {
	name, pointer := p.list[i].job.(described).parts()
	return name, reflect.ValueOf(pointer).Elem()
}

// detached returns p with its own copy of the payload's slices and maps, which a listener may edit.
func (p post) detached() post {
	if _, payload := p.job.(described).parts(); !holdsList(reflect.TypeOf(payload).Elem()) {
		return p
	}
	twin := clone.Shallow(reflect.ValueOf(p.job).Elem()).Addr().Interface().(described)
	_, payload := twin.parts()
	clone.Detach(reflect.ValueOf(payload).Elem())
	return post{twin, p.by}
}

func holdsList(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if holdsList(t.Field(i).Type) {
				return true
			}
		}
		return false
	case reflect.Array:
		return holdsList(t.Elem())
	default:
		return t.Kind() == reflect.Slice || t.Kind() == reflect.Map || t.Kind() == reflect.Interface
	}
}
