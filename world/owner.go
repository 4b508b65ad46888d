package world

// Cleanup has fn run when the plugin, scene or system whose set-up function is running
// ends; outside those, when the world closes. Use it to let go of what the world does
// not know of, such as a file. An owner's clean-ups run newest first, after its
// OnShutdown, Leave or Unmount. After cancel, fn does not run.
func (w *World) Cleanup(fn func()) (cancel func()) {
	w.store.CheckSerial("Cleanup")
	checkFunc("Cleanup", fn == nil)
	owner := w.rt.Owner()
	return owner.Defer(func() { w.rt.Guard(owner, "a clean-up", fn) }).Cancel
}

// OwnerScene returns the name of the scene that is setting something up: the one whose
// Enter is running, or the OnInitialize of one of its systems. Anywhere else, in that
// system's OnUpdate too, it returns "".
func (w *World) OwnerScene() string {
	if scene := w.sceneOf(w.rt.Owner()); scene != nil {
		return scene.Name
	}
	return ""
}

func checkFunc(op string, isNil bool) {
	if isNil {
		panic("world: " + op + " got a nil function; pass one")
	}
}
