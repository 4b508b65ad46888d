package model

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
)

// Animation describes one of a model's animations.
type Animation struct {
	// Name is unique in the model. An animation that the file leaves unnamed is
	// called by its number, "0" for the first, and a repeated name gains it: "walk.3".
	Name string
	// Duration is the time of the last key, in seconds.
	Duration float64
}

// Advance returns the time that is step seconds after time; step may be negative.
// With loop it wraps around. Without, it stops at the end that it runs toward,
// and ended says whether this step arrived there, from either side. An animation of no
// length starts at its end, and so has not moved.
func (a Animation) Advance(time, step float64, loop bool) (next float64, ended bool) {
	if loop && a.Duration > 0 {
		if next = math.Mod(time+step, a.Duration); next < 0 {
			next += a.Duration
		}
		return next, false
	}
	next = min(max(min(max(time, 0), a.Duration)+step, 0), a.Duration)
	atEnd := step > 0 && next == a.Duration || step < 0 && next == 0
	return next, atEnd && next != time
}

type clip struct {
	Animation
	tracks  []track
	trackOf map[int]int // by node
	morphs  []morphTrack
}

// track is how a clip moves one node. A curve with no keys leaves its property alone.
type track struct {
	node   int
	curves [len(trs{})]curve
}

func (t *track) sample(rest trs, time float64) mgl64.Mat4 {
	for i := range t.curves {
		if c := &t.curves[i]; len(c.times) > 0 {
			rest[i] = c.sample(time)
		}
	}
	return rest.matrix()
}

func (l *loader) readAnimations() error {
	taken := map[string]bool{}
	for i := range l.doc.Animations {
		source, err := item(l.doc.Animations, i, "animation")
		if err != nil {
			return err
		}
		c, err := l.clip(source)
		if err != nil {
			return within("animation", i, err)
		}
		if c.Name == "" {
			c.Name = strconv.Itoa(i)
		}
		for taken[c.Name] {
			c.Name += "." + strconv.Itoa(i)
		}
		taken[c.Name] = true
		l.model.clips = append(l.model.clips, c)
	}
	return nil
}

func (l *loader) clip(source *gltf.Animation) (clip, error) {
	trackOf := map[int]int{}
	c := clip{Animation: Animation{Name: source.Name}, trackOf: trackOf}
	for i := range source.Channels {
		channel, err := item(source.Channels, i, "channel")
		if err != nil {
			return c, err
		}
		target := channel.Target
		if target.Node == nil {
			l.warn(always, "only the translation, rotation, scale and weights of nodes are animated")
		}
		if target.Node == nil || target.Path == gltf.TRSWeights { // Those are read with their targets.
			continue
		}
		keys, err := l.curve(source, channel, 1)
		if err != nil {
			return c, within("channel", i, err)
		}
		if _, known := trackOf[*target.Node]; !known {
			trackOf[*target.Node], c.tracks = len(c.tracks), append(c.tracks, track{node: *target.Node})
		}
		c.tracks[trackOf[*target.Node]].curves[target.Path] = keys
		c.Duration = max(c.Duration, float64(keys.times[len(keys.times)-1]))
	}
	return c, nil
}

// typeOf returns the type of the accessor that holds a property of nodes.
func typeOf(property gltf.TRSProperty) gltf.AccessorType {
	return [...]gltf.AccessorType{
		gltf.TRSTranslation: gltf.AccessorVec3, gltf.TRSRotation: gltf.AccessorVec4,
		gltf.TRSScale: gltf.AccessorVec3, gltf.TRSWeights: gltf.AccessorScalar,
	}[property]
}

// curve reads a channel that has a number of elements in each value.
func (l *loader) curve(source *gltf.Animation, channel *gltf.AnimationChannel, elements int) (curve, error) {
	_, nodeErr := item(l.doc.Nodes, *channel.Target.Node, "node")
	sampler, err := item(source.Samplers, channel.Sampler, "sampler")
	if err = errors.Join(nodeErr, err); err != nil {
		return curve{}, err
	}
	times, err := l.table(sampler.Input, gltf.AccessorScalar)
	if err != nil {
		return curve{}, err
	}
	// Shared keys take no memory, but counting them bounds the work of checking them.
	if err := l.take(int64(times.count), 1); err != nil {
		return curve{}, err
	}
	for i := 1; i < times.count; i++ {
		if times.values[i] < times.values[i-1] {
			return curve{}, fmt.Errorf("its times go backward at key %d", i)
		}
	}
	want := int64(times.count) * int64(elements)
	if sampler.Interpolation == gltf.InterpolationCubicSpline {
		want *= 3
	}
	values, err := l.table(sampler.Output, typeOf(channel.Target.Path))
	if err == nil && int64(values.count) != want {
		err = fmt.Errorf("it has %d values for %d times; %v needs %d", values.count, times.count, sampler.Interpolation, want)
	}
	values.count, values.width = values.count/elements, values.width*elements
	return curve{times.values, values, sampler.Interpolation}, err
}
