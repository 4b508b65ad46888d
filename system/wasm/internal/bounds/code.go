package bounds

// The instructions that matter here, and the ends of runs that have like operands.
const (
	opUnreachable, opNop                 = 0x00, 0x01
	opBlock, opLoop, opIf, opElse, opEnd = 0x02, 0x03, 0x04, 0x05, 0x0b
	opBr, opBrIf, opBrTable, opReturn    = 0x0c, 0x0d, 0x0e, 0x0f
	opCall, opCallIndirect               = 0x10, 0x11
	opDrop, opSelect, opTypedSelect      = 0x1a, 0x1b, 0x1c
	opLocalGet, opTableSet               = 0x20, 0x26
	opFirstLoad, opLastStore             = 0x28, 0x3e
	opMemorySize, opMemoryGrow           = 0x3f, 0x40
	opI32, opI64, opF32, opF64           = 0x41, 0x42, 0x43, 0x44
	opFirstArithmetic, opLastArithmetic  = 0x45, 0xc4
	opRefNull, opRefIsNull, opRefFunc    = 0xd0, 0xd1, 0xd2
	opMisc, opVector                     = 0xfc, 0xfd
)

// constant reads an expression outside a function.
func (m *module) constant() {
	for op := m.byte(); op != opEnd && m.err == nil; op = m.byte() {
		m.operands(op)
	}
}

func (m *module) body() {
	if m.bodies >= len(m.functions) {
		m.fail("there are more bodies than functions")
		return
	}
	m.labels = append(m.labels[:0], m.functions[m.bodies].results)
	m.bodies++
	m.each("groups of locals", func() { m.spend(m.number()); m.valueType() })
	for len(m.labels) > 0 && m.err == nil {
		m.instruction(m.byte())
	}
}

func (m *module) instruction(op byte) {
	switch op {
	case opBlock, opIf:
		m.labels = append(m.labels, m.blockType().results)
	case opLoop:
		m.labels = append(m.labels, m.blockType().params)
	case opEnd:
		m.labels = m.labels[:len(m.labels)-1]
	case opElse:
		m.spend(uint64(m.labels[len(m.labels)-1]))
	case opBr, opBrIf:
		m.branch()
	case opBrTable:
		m.each("branches", m.branch)
		m.branch()
	case opReturn:
		m.spend(uint64(m.labels[0]))
	case opCall:
		m.use(m.functions, m.number(), "function")
	case opCallIndirect:
		m.use(m.types, m.number(), "type")
		m.number()
	default:
		m.operands(op)
	}
}

// blockType reads a signed number: the index of a type, or below 0 a value's type or none.
func (m *module) blockType() arity {
	const none, sign = 0x40, 0x40
	switch first := m.peek(); {
	case first == none:
		m.byte()
		return arity{}
	case first&0xc0 == sign:
		m.valueType()
		return arity{results: 1}
	}
	return m.use(m.types, m.number(), "type")
}

func (m *module) branch() {
	depth := m.number()
	if depth >= uint64(len(m.labels)) {
		m.fail("a branch leaves %d blocks, and only %d are open", depth+1, len(m.labels))
		return
	}
	m.spend(uint64(m.labels[len(m.labels)-1-int(depth)]))
}

// operands passes over those of an instruction that neither calls nor branches.
func (m *module) operands(op byte) {
	switch {
	case op == opTableSet:
		m.hidden = changesTable
		m.number()
	case op >= opLocalGet && op < opTableSet, op == opMemorySize, op == opMemoryGrow, op == opI32, op == opRefNull, op == opRefFunc:
		m.number()
	case op >= opFirstArithmetic && op <= opLastArithmetic, op == opUnreachable, op == opNop, op == opDrop, op == opSelect, op == opRefIsNull:
	case op >= opFirstLoad && op <= opLastStore:
		m.address()
	case op == opI64:
		m.leb(10)
	case op == opF32:
		m.take(4)
	case op == opF64:
		m.take(8)
	case op == opTypedSelect:
		m.each("types", m.valueType)
	case op == opMisc:
		m.miscOperands()
	case op == opVector:
		m.vectorOperands()
	default:
		m.fail("WebAssembly 2.0 has no instruction %#x here", op)
	}
}

func (m *module) address() {
	m.number()
	m.number()
}

func (m *module) miscOperands() {
	// Eight conversions; memory.init, data.drop, memory.copy and .fill; table.init,
	// elem.drop, table.copy, .grow, .size and .fill.
	indices := [...]int{8: 2, 1, 2, 1, 2, 1, 2, 1, 1, 1}
	op := m.number()
	if op >= uint64(len(indices)) {
		m.fail("WebAssembly 2.0 has no instruction %#x %d", opMisc, op)
		return
	}
	const dropData, initTable, sizeOfTable = 9, 12, 16
	if op == dropData {
		m.hidden = "it drops a segment of data"
	} else if op >= initTable && op != sizeOfTable {
		m.hidden = changesTable
	}
	for range indices[op] {
		m.number()
	}
}

// vectorOperands reads one byte of the opcode, as wazero does. Where there is a second,
// it is 1, and passes for a nop.
func (m *module) vectorOperands() {
	const (
		store, constant, shuffle     = 0x0b, 0x0c, 0x0d
		firstLane, lastLane          = 0x15, 0x22
		firstLoadLane, lastStoreLane = 0x54, 0x5b
		load32Zero, load64Zero       = 0x5c, 0x5d
	)
	switch op := m.byte(); {
	case op <= store, op == load32Zero, op == load64Zero:
		m.address()
	case op == constant, op == shuffle:
		m.take(16)
	case op >= firstLane && op <= lastLane:
		m.byte()
	case op >= firstLoadLane && op <= lastStoreLane:
		m.address()
		m.byte()
	}
}
