package store

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// workers is the state of a parallel loop. Its goroutines end with the loop, so
// a world owns none between frames.
type workers struct {
	chunks []Chunk
	batch  int // how many chunks a worker takes at a time
	fn     visitor
	rt     *scope.Runtime
	owner  *scope.Scope
	next   atomic.Int64
	failed atomic.Pointer[scope.Panic]
	group  sync.WaitGroup
	start  func() // help, bound once so that a go statement allocates nothing
}

var errGoexit = errors.New("a worker ended its goroutine, as runtime.Goexit and t.FailNow do, and so passed over entities; have the function return instead")

// sharesPerWorker is how finely the work is cut, to even out the workers' loads.
const sharesPerWorker = 32

// Parallel calls fn for every chunk of the set, on all cores, and waits. A
// worker's panic goes on in the caller once all have stopped.
func Parallel[C chunkType](set *Set, fn func(C)) { set.parallel(chunkFunc[C](fn)) }

// chunkType admits entity.Chunk. With visitor, it lets the user's function be
// stored as it is, where a wrapping closure would be allocated.
type chunkType interface {
	~struct {
		set      *Set
		first, n uint32
	}
}

type visitor interface{ visit(Chunk) }

type chunkFunc[C chunkType] func(C)

func (fn chunkFunc[C]) visit(c Chunk) { fn(C(c)) }

func (set *Set) parallel(fn visitor) {
	s := set.store
	if s.lock&inParallel != 0 {
		for c := set.SeekRun(0, set.version); c.n > 0; c = set.SeekRun(c.End(), set.version) {
			fn.visit(c)
		}
		return
	}
	cores := runtime.GOMAXPROCS(0)
	p := &s.workers
	p.cut(set, cores*sharesPerWorker)
	p.fn, p.owner = fn, s.rt.Current
	p.next.Store(0)

	s.lock |= inParallel
	s.rt.Parallel = true
	defer func() {
		p.group.Wait()
		s.lock &^= inParallel
		s.rt.Parallel = false
		p.fn = nil
		if failure := p.failed.Swap(nil); failure != nil {
			panic(failure)
		}
	}()
	for range min(cores, len(p.chunks)) - 1 {
		p.group.Add(1)
		go p.start()
	}
	p.work()
}

// cut lists the chunks of set so that they can be taken in about so many shares.
func (p *workers) cut(set *Set, shares int) {
	most := uint32(max(64, set.n/shares) &^ 63)
	p.chunks = p.chunks[:0]
	for c := set.SeekRun(0, set.version); c.n > 0; c = set.SeekRun(c.End(), set.version) {
		c.n = min(c.n, most)
		p.chunks = append(p.chunks, c)
	}
	p.batch = max(1, len(p.chunks)/shares)
}

func (p *workers) help() {
	returned := false
	defer p.group.Done()
	defer func() {
		if !returned {
			p.failed.CompareAndSwap(nil, scope.Recovered(errGoexit, p.owner, "Parallel"))
		}
		if p.rt.WorkerEnds != nil {
			p.rt.WorkerEnds()
		}
	}()
	p.work()
	returned = true
}

func (p *workers) work() {
	defer func() {
		if v := recover(); v != nil {
			p.failed.CompareAndSwap(nil, scope.Recovered(v, p.owner, "Parallel"))
		}
	}()
	for p.failed.Load() == nil {
		from := int(p.next.Add(int64(p.batch))) - p.batch
		if from >= len(p.chunks) {
			return
		}
		for _, c := range p.chunks[from:min(from+p.batch, len(p.chunks))] {
			p.fn.visit(c)
		}
	}
}
