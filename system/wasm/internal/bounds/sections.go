package bounds

const customSection, tableSection, exportSection, startSection = 0, 4, 7, 8

// sections are indexed by their IDs.
var sections = [...]struct {
	name string
	read func(*module)
}{
	{"custom", (*module).custom},
	{"type", func(m *module) { m.each("types", m.typeGroup) }},
	{"import", func(m *module) { m.each("imports", m.imported); m.bodies = len(m.functions) }},
	{"function", func(m *module) { m.each("functions", m.function) }},
	{"table", func(m *module) { m.each("tables", func() { m.tables = append(m.tables, m.table()) }) }},
	{"memory", func(m *module) { m.each("memories", func() { m.limits() }) }},
	{"global", func(m *module) { m.each("globals", m.global) }},
	{"export", func(m *module) { m.each("exports", func() { m.name(); m.byte(); m.number() }) }},
	{"start", func(m *module) { m.start = append(m.start, m.number()) }},
	{"element", func(m *module) { m.each("segments", m.elements) }},
	{"code", func(m *module) { m.each("functions", func() { m.sized("a function", m.body) }) }},
	{"data", func(m *module) { m.each("segments", m.data) }},
	{"data count", (*module).dataCount},
}

// custom reads the section of names, which is the only custom one that wazero looks into.
func (m *module) custom() {
	if string(m.name()) != "name" {
		m.skipRest()
	}
	const ofModule, ofFunctions, ofLocals = 0, 1, 2
	names := func() { m.each("names", func() { m.number(); m.name() }) }
	for m.left() > 0 {
		id := m.byte()
		m.sized("a list of names", func() {
			switch id {
			case ofModule:
				m.name()
			case ofFunctions:
				names()
			case ofLocals:
				m.each("functions", func() { m.number(); names() })
			default:
				m.skipRest()
			}
		})
	}
}

func (m *module) typeGroup() {
	const recursive = 0x4e
	if m.peek() != recursive {
		m.functionType()
		return
	}
	m.byte()
	m.each("types", m.functionType)
}

func (m *module) functionType() {
	if form := m.byte(); form != 0x60 {
		m.fail("%#x is not a type of function", form)
	}
	m.types = append(m.types, arity{m.valueTypes("parameters"), m.valueTypes("results")})
}

func (m *module) valueTypes(things string) (n int) {
	if m.each(things, func() { m.valueType(); n++ }); n > maxArity {
		m.fail("a function has %d %s, and may have %d", n, things, maxArity)
	}
	return n
}

// use follows an index into a list of types or functions, and spends the values of what it finds.
func (m *module) use(list []arity, index uint64, kind string) arity {
	if index >= uint64(len(list)) {
		m.fail("there is no %s %d", kind, index)
		return arity{}
	}
	m.spend(uint64(list[index].params + list[index].results))
	return list[index]
}

func (m *module) function() { m.functions = append(m.functions, m.use(m.types, m.number(), "type")) }

func (m *module) imported() {
	const function, table, memory, global = 0, 1, 2, 3
	m.name()
	m.name()
	switch kind := m.byte(); kind {
	case function:
		m.function()
	case table: // The host has none to give, so this one needs no cap.
		m.table()
	case memory:
		m.limits()
	case global:
		m.globalType()
		m.globals++
	default:
		m.fail("WebAssembly 2.0 has no import of kind %d", kind)
	}
}

func (m *module) table() (t table) {
	from, filled := m.at, m.peek() == 0x40
	if filled {
		m.take(2)
	}
	m.valueType()
	t.before = m.code[from:m.at]
	t.least, t.most = m.limits()
	if from = m.at; filled {
		m.constant()
	}
	t.after = m.code[from:m.at]
	return t
}

func (m *module) globalType() (mutable bool) {
	m.valueType()
	return m.byte() != 0
}

func (m *module) global() {
	const f64, i32 = 0x7c, 0x7f // with the other two numbers between them
	if t := m.peek(); m.globalType() {
		m.variables = append(m.variables, m.globals)
		if t < f64 || t > i32 {
			m.hidden = "it has a mutable global that is a vector or a reference"
		}
	}
	m.globals++
	m.constant()
}

func (m *module) elements() {
	const inactive, namesTable, ofConstants = 1, 2, 4
	flags := m.number()
	if flags > inactive|namesTable|ofConstants {
		m.fail("there is no segment of kind %d", flags)
	}
	if flags&inactive == 0 {
		if flags&namesTable != 0 {
			m.number()
		}
		m.constant()
	}
	if flags&(inactive|namesTable) != 0 {
		m.valueType()
	}
	if flags&ofConstants != 0 {
		m.each("elements", m.constant)
	} else {
		m.each("elements", m.skipNumber)
	}
}

func (m *module) data() {
	const active, passive, namesMemory = 0, 1, 2
	switch kind := m.number(); kind {
	case active:
		m.constant()
	case namesMemory:
		m.number()
		m.constant()
	case passive:
	default:
		m.fail("there is no segment of kind %d", kind)
	}
	m.take(m.count("bytes of data"))
}

func (m *module) dataCount() {
	if n := m.number(); n > uint64(len(m.code)) {
		m.fail("it declares %d segments in a module of %d bytes", n, len(m.code))
	}
}
