package render

import "slices"

// watchList keeps a state S for each *T that is held, in an order that repeats from run to run.
type watchList[T, S any] struct {
	all   []watched[T, S]
	index map[*T]int
}

type watched[T, S any] struct {
	of    *T
	users int
	state S
}

// hold does nothing for nil.
func (l *watchList[T, S]) hold(of *T) (state *S, fresh bool) {
	if of == nil {
		return nil, false
	}
	i, known := l.index[of]
	if !known {
		if l.index == nil {
			l.index = map[*T]int{}
		}
		i, l.index[of] = len(l.all), len(l.all)
		l.all = append(l.all, watched[T, S]{of: of})
	}
	l.all[i].users++
	return &l.all[i].state, !known
}

func (l *watchList[T, S]) release(of *T) {
	i, known := l.index[of]
	if !known {
		return
	}
	if l.all[i].users--; l.all[i].users == 0 {
		last := len(l.all) - 1
		l.all[i], l.index[l.all[last].of] = l.all[last], i
		l.all = slices.Delete(l.all, last, last+1)
		delete(l.index, of)
	}
}

func (l *watchList[T, S]) find(of *T) *S {
	if i, known := l.index[of]; known {
		return &l.all[i].state
	}
	return nil
}
