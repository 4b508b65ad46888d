package memento

// longFrom is the length from which a string is worth counting.
const longFrom = 1024

// LongStrings measures the long strings of many saved values. A string is never copied, so it
// counts once, for as long as any of them holds it. The zero value is empty.
type LongStrings struct {
	holders map[header]int
	bytes   int
}

// Hold counts those of saved, until Release.
func (l *LongStrings) Hold(p *Plan, saved address) { l.change(p, saved, 1) }

// Release undoes Hold. Call it before saved is captured into again.
func (l *LongStrings) Release(p *Plan, saved address) { l.change(p, saved, -1) }

// Bytes returns the length of all that are held.
func (l *LongStrings) Bytes() int { return l.bytes }

func (l *LongStrings) change(p *Plan, saved address, by int) {
	if p.Flat() {
		return
	}
	s := spareSurveys.Take()
	s.strings, s.by = l, by
	s.value(p, saved)
	s.measure()
}

func (l *LongStrings) count(s string, by int) {
	if l.holders == nil {
		l.holders = map[header]int{}
	}
	which := header{items: address(&bytesOf(s)[0]), len: len(s)}
	before := l.holders[which]
	if before == 0 || before+by == 0 {
		l.bytes += by * len(s)
	}
	if l.holders[which] += by; before+by == 0 {
		delete(l.holders, which)
	}
}
