package save

// The types of this file are the format, and are frozen: a save holds their fields
// by name, and a build refuses a field that it does not know. None may
// hold a live type, whose next field would change the format unnoticed.

// header is the first section, which can be read without the rest.
type header struct {
	Time     int64 // Unix nanoseconds; 0 outside a slot
	Metadata map[string]string
}

// document is the second section.
type document struct {
	World  worldV1
	Store  storeV1
	Tables []table
	Values []byte // the components of each table in turn, and then the pairs of each relation
	Kept   []keptState
}

// additionsV2 is the third section, which version 1 lacks. A save that has no need of it
// is written as version 1, so that every release opens it.
type additionsV2 struct {
	systemsV2
	Relations []relationV2
}

// systemsV2 is all of the third section in a save without pairs.
type systemsV2 struct {
	Reconfigured []reconfiguredV2
}

// relationV2 says whose pairs of one type come next in Values, in the order of relating.
type relationV2 struct {
	Name             string
	Version          int
	Sources, Targets []uint32 // indices into Store.Entities
}

type reconfiguredV2 struct {
	Name, AddedAs           string
	Priority                int64
	After, Before           []string
	AfterTypes, BeforeTypes []string
	Unpausable              bool
}

// table says whose components of one type come next in Values.
type table struct {
	Name    string
	Version int
	Owners  []uint32 // indices into Store.Entities
}

type keptState struct {
	Name    string
	Version int
	Value   []byte
}

// worldV1 is a world without its entities.
type worldV1 struct {
	Clock    clockV1
	Random   []byte
	Scenes   []string // bottom first
	Systems  []string // in the order added
	Disabled []string
}

type clockV1 struct {
	Step, Scale            float64
	Paused, SingleStep     bool
	Frame                  uint64
	Elapsed                float64
	Dropped                uint64
	Pending, PendingPaused float64
}

// storeV1 is the entities without their components, and the slot allocator.
type storeV1 struct {
	Generations []uint32
	Pools       []poolV1
	NextWord    uint32
	Entities    []entityV1
}

type poolV1 struct {
	Components []string
	Words      []uint32
}

type entityV1 struct {
	Slot     uint32
	Name     string
	Tags     []string
	Inactive bool
	Scene    uint16
	Children []uint32
}
