package fontfile

import (
	"reflect"

	"github.com/go-text/typesetting/bidi"
)

// appendLevels appends the bidirectional level of each rune.
//
// A bidi.Run joins neighbours of one direction though their levels differ, as do the number and
// the words after it in "see عدد 12 here". Ordering those needs the levels themselves, which only
// reflection reaches. If a later go-text has moved them, those of the runs serve.
func appendLevels(levels []uint8, runs bidi.Runs) []uint8 {
	exact := reflect.ValueOf(runs).FieldByName("levels")
	reached := exact.IsValid() && exact.Type() == reflect.TypeFor[[]bidi.Level]()
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for at := run.Start; at < run.End; at++ {
			if reached {
				run.Level = bidi.Level(exact.Index(at).Int())
			}
			levels = append(levels, uint8(run.Level))
		}
	}
	return levels
}
