package world

// Phase is a part of a frame. In each phase every system takes one turn.
type Phase uint8

// The phases, in the order of a frame.
const (
	// BeforeUpdate calls OnBeforeUpdate, once input and posted events are in.
	BeforeUpdate Phase = iota + 1
	// FixedUpdate calls OnFixedUpdate for each fixed step that is due, from none to 64.
	FixedUpdate
	// Update calls OnUpdate.
	Update
	// AfterUpdate calls OnAfterUpdate.
	AfterUpdate
	// Render calls OnRender, also during a pause, just before the renderer draws.
	Render
)

var hookNames = [...]string{"On", "OnBeforeUpdate", "OnFixedUpdate", "OnUpdate", "OnAfterUpdate", "OnRender"}

// String returns the name of the constant, or "" for no phase.
func (p Phase) String() string {
	if p > Render {
		return ""
	}
	return hookNames[p][len("On"):]
}
