package fault

// Once remembers faults by a key, for those that a [Log] cannot hold: several at a time for one
// entity, or one for many entities. Its zero value is ready.
type Once[K comparable] struct{ told map[K]bool }

// mostOnce is above what one pass can find, since forgetting in mid-pass would report all again in each.
const mostOnce = 1 << 16

// IsNews reports whether key is given for the first time.
func (o *Once[K]) IsNews(key K) bool {
	if o.told[key] {
		return false
	}
	if o.told == nil || len(o.told) == mostOnce {
		o.told = map[K]bool{}
	}
	o.told[key] = true
	return true
}
