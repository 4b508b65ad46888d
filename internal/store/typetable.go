package store

// typeTable finds a column by type. It is an open-addressed table, kept at
// most a quarter full so that a look-up is nearly always one probe. Look-ups
// never write, so parallel loops may share it.
type typeTable struct {
	cells []typeCell // a power of two long
	used  int
}

type typeCell struct {
	key    typeKey
	column *Column
}

func (t *typeTable) init() { *t = typeTable{cells: make([]typeCell, 64)} }

func (k typeKey) hash() uint { return uint(uint32(k) * 0x9E3779B1 >> 12) }

func (t *typeTable) find(key typeKey) *Column {
	for i := key.hash(); ; i++ {
		if cell := &t.cells[i&uint(len(t.cells)-1)]; cell.key == key || cell.key == 0 {
			return cell.column
		}
	}
}

func (t *typeTable) insert(key typeKey, c *Column) {
	if 4*t.used >= len(t.cells) {
		old := t.cells
		*t = typeTable{cells: make([]typeCell, 2*len(old))}
		for _, cell := range old {
			if cell.key != 0 {
				t.insert(cell.key, cell.column)
			}
		}
	}
	mask := uint(len(t.cells) - 1)
	i := key.hash()
	for t.cells[i&mask].key != 0 {
		i++
	}
	t.cells[i&mask] = typeCell{key, c}
	t.used++
}
