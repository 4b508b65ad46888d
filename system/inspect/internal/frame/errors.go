package frame

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

const (
	mostErrors = 100
	// mostAlike is how many rows one source gets, so that a message with a number in it pushes out no others.
	mostAlike      = 10
	longestMessage = 2 << 10
	longestStack   = 16 << 10
)

// errorLog keeps the last errors, with like ones as one.
type errorLog struct {
	rows                   []errorRow // the latest last
	total, dropped, lastID int
}

type errorRow struct {
	ID int `json:"id"`
	source
	Frame     uint64 `json:"frame"`
	LastFrame uint64 `json:"lastFrame"`
	Count     int    `json:"count"`
	Message   string `json:"message"`
	Stack     string `json:"stack"`
}

type source struct {
	Level string `json:"level"`
	Code  string `json:"code"`
	Owner string `json:"owner"`
	Phase string `json:"phase"`
}

func (l *errorLog) add(err error) {
	e, _ := errors.AsType[*world.Error](err) // a world reports no other
	row := errorRow{
		source: source{e.Level.String(), e.Code, e.Owner, e.Phase.String()}, Frame: e.Frame,
		Message: field.Cut(fmt.Sprint(e.Err), longestMessage), Stack: field.Cut(e.Stack, longestStack),
	}
	if i := slices.IndexFunc(l.rows, func(r errorRow) bool { return r.source == row.source && r.Message == row.Message }); i >= 0 {
		row = l.rows[i]
		l.rows = slices.Delete(l.rows, i, i+1)
	} else {
		l.makeRoom(row.source)
		l.lastID++
		row.ID = l.lastID
	}
	row.Count, row.LastFrame = row.Count+1, e.Frame
	l.rows, l.total = append(l.rows, row), l.total+1
}

// makeRoom drops the stalest row of a source that has its fill, or else of a log that has.
func (l *errorLog) makeRoom(from source) {
	stalest, alike := 0, 0
	for i := len(l.rows) - 1; i >= 0; i-- {
		if l.rows[i].source == from {
			stalest, alike = i, alike+1
		}
	}
	if alike < mostAlike {
		if stalest = 0; len(l.rows) < mostErrors {
			return
		}
	}
	l.dropped += l.rows[stalest].Count
	l.rows = slices.Delete(l.rows, stalest, stalest+1)
}

func (l *errorLog) get(*serve.Request) (any, error) {
	rows := append([]errorRow{}, l.rows...)
	slices.Reverse(rows)
	return struct {
		Total   int        `json:"total"`
		Dropped int        `json:"dropped"`
		Errors  []errorRow `json:"errors"`
	}{l.total, l.dropped, rows}, nil
}

func (l *errorLog) clear(r *serve.Request) (any, error) {
	*l = errorLog{lastID: l.lastID}
	return l.get(r)
}
