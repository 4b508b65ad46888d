package store

// typeTable finds a V by type. It is an open-addressed table, kept at
// most a quarter full so that a look-up is nearly always one probe. Look-ups
// never write, so parallel loops may share it.
type typeTable[V any] struct {
	cells []typeCell[V] // a power of two long
	used  int
}

type typeCell[V any] struct {
	key   typeKey
	value *V
}

func (t *typeTable[V]) init() { *t = typeTable[V]{cells: make([]typeCell[V], 64)} }

func (k typeKey) hash() uint { return uint(uint32(k) * 0x9E3779B1 >> 12) }

func (t *typeTable[V]) find(key typeKey) *V {
	for i := key.hash(); ; i++ {
		if cell := &t.cells[i&uint(len(t.cells)-1)]; cell.key == key || cell.key == 0 {
			return cell.value
		}
	}
}

func (t *typeTable[V]) insert(key typeKey, v *V) {
	if 4*t.used >= len(t.cells) {
		old := t.cells
		*t = typeTable[V]{cells: make([]typeCell[V], 2*len(old))}
		for _, cell := range old {
			if cell.key != 0 {
				t.insert(cell.key, cell.value)
			}
		}
	}
	mask := uint(len(t.cells) - 1)
	i := key.hash()
	for t.cells[i&mask].key != 0 {
		i++
	}
	t.cells[i&mask] = typeCell[V]{key, v}
	t.used++
}
