package physics3d

const (
	// wastefulLooks is so many needless looks at a collider in a step that they take over a millisecond.
	wastefulLooks = 50_000
	// wastefulSteps lets a game make many queries as it builds a level.
	wastefulSteps = 60
	// fewQueries in a step are not worth a Batch.
	fewQueries = 8
)

// thrift notices a forgotten Static or Batch. It counts and does not time, so all machines give the same advice.
type thrift struct {
	queries  int // since the last step; a Batch is one
	wasteful int // steps
}

// adviseThrift ends a step.
func (s *Space) adviseThrift() {
	queries, awake := s.thrift.queries, len(s.awake)
	s.thrift.queries = 0
	still := awake - s.index.Movers()
	unmarked, unbatched := int64(still)*int64(1+queries), int64(awake)*int64(queries-fewQueries)
	if s.thrift.wasteful == wastefulSteps || max(unmarked, unbatched) < wastefulLooks {
		return
	}
	switch s.thrift.wasteful++; {
	case s.thrift.wasteful < wastefulSteps:
	case unmarked >= wastefulLooks:
		s.world.Advise("physics3d.slow", "each step and each query looks over %d colliders that do not move; "+
			"mark them or their parent with transform.Static, and put many queries into Space.Batch", still)
	default:
		s.world.Advise("physics3d.slow", "each of %d queries in a step looks over %d colliders; put the queries into Space.Batch", queries, awake)
	}
}
