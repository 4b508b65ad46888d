package frozen

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// How far a float may be from the first release's.
const (
	exactly = 0
	// parsed allows for the sines that turn a file's angles into a rotation.
	parsed = 1e-12
	// simulated allows for a processor that rounds otherwise, over some hundred steps.
	// It is a hundredth or less of what anything here moves in a frame.
	simulated = 1e-5
)

// moment is the facts at one point of a test. In a *.want.json file it has only those
// that differ from the moment before, and null for those that are gone.
type moment struct {
	At        string
	Facts     facts
	tolerance float64
}

type story []moment

func (s *story) add(at string, tolerance float64, f facts) { *s = append(*s, moment{at, f, tolerance}) }

// check fails at the first moment that is not as the named file has it.
func (s story) check(t *testing.T, name string) {
	t.Helper()
	wanted := parseStory(t, frozenFile(t, name, func() []byte { return s.encode(t) }))
	require.Len(t, s, len(wanted), "the moments of %s", name)
	for i, want := range wanted {
		require.Equal(t, want.At, s[i].At)
		want.require(t, s[i].Facts, s[i].tolerance)
	}
}

func (want moment) require(t *testing.T, got facts, tolerance float64) {
	t.Helper()
	var faults []string
	for name := range got {
		if _, ok := want.Facts[name]; !ok {
			faults = append(faults, name+": is there, and was not")
		}
	}
	faults = append(faults, differences("", map[string]any(want.Facts), map[string]any(got), tolerance)...)
	if slices.Sort(faults); len(faults) > 0 {
		t.Fatalf("%s: %d differences from the first release:\n%s", want.At, len(faults), strings.Join(faults[:min(len(faults), 30)], "\n"))
	}
}

// differences says where got departs from want. A field that only got has is none.
func differences(path string, want, got any, tolerance float64) (faults []string) {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for name := range want {
				faults = append(faults, differences(strings.TrimPrefix(path+"."+name, "."), want[name], got[name], tolerance)...)
			}
			return faults
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				faults = append(faults, differences(fmt.Sprintf("%s[%d]", path, i), want[i], got[i], tolerance)...)
			}
			return faults
		}
	case json.Number:
		number, err := want.Float64()
		if float, ok := got.(float64); got == want || ok && err == nil && math.Abs(float-number) <= tolerance {
			return nil
		}
	default:
		if want == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s: is %v, and was %v", path, got, want)}
}

// parseStory returns the moments of a file, each with all its facts.
func parseStory(t *testing.T, data []byte) (s story) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&s))
	all := facts{}
	for i := range s {
		maps.Copy(all, s[i].Facts)
		maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
		s[i].Facts = maps.Clone(all)
	}
	return s
}

// encode writes a fact to a line.
func (s story) encode(t *testing.T) []byte {
	var moments []string
	var before facts
	for _, m := range s {
		either := maps.Clone(m.Facts)
		maps.Copy(either, before)
		var lines []string
		for _, name := range slices.Sorted(maps.Keys(either)) {
			if !reflect.DeepEqual(m.Facts[name], before[name]) {
				value, err := json.Marshal(m.Facts[name])
				require.NoError(t, err)
				lines = append(lines, fmt.Sprintf("  %q: %s", name, value))
			}
		}
		moments = append(moments, fmt.Sprintf("{\"At\": %q, \"Facts\": {\n%s\n}}", m.At, strings.Join(lines, ",\n")))
		before = m.Facts
	}
	return []byte("[" + strings.Join(moments, ",\n") + "]\n")
}
