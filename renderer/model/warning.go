package model

import (
	"fmt"
	"slices"
)

// showing is a set of the ways in which an instance may be shown.
type showing uint8

const (
	withoutPBR showing = 1 << iota
	withPBR
	withoutLights
	withoutLines

	always showing = 0
)

// warning is something that is left out of an instance that is shown in a certain way.
type warning struct {
	text string
	when showing
}

type warnings []warning

// maxWarnings bounds the work and the memory that a file full of faults can cause.
const maxWarnings = 100

func (w *warnings) add(when showing, text string) {
	if next := (warning{text, when}); len(*w) < maxWarnings && !slices.Contains(*w, next) {
		*w = append(*w, next)
	}
}

// spare turns the fault of a part that a model can do without into a warning. It reports
// whether there was none.
func (w *warnings) spare(when showing, what string, err error) bool {
	if err != nil {
		w.add(when, fmt.Sprintf("%s: %v", what, err))
	}
	return err == nil
}

func (w warnings) of(how showing) (texts []string) {
	for _, warning := range w {
		if warning.when&how == warning.when && !slices.Contains(texts, warning.text) {
			texts = append(texts, warning.text)
		}
	}
	return texts
}

// Warnings says what the file holds that the zero [State] does not show, such as lights,
// normal maps and unsupported extensions. [Instance.Warnings] says so for any other.
func (m *Model) Warnings() []string { return m.warnings.of(withoutPBR | withoutLights) }

// Warnings says what the file holds that the instance leaves out, with its present state
// and on its adapter.
func (in *Instance) Warnings() []string {
	all, how := in.model.warnings, withoutPBR
	if in.look == physical {
		all, how = slices.Concat(all, in.model.finishes.warnings), withPBR
	}
	if !in.state.Lights {
		how |= withoutLights
	}
	if !in.drawsLines() {
		how |= withoutLines
	}
	return all.of(how)
}
