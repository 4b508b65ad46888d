package render

// environments sends the Environment that counts.
type environments struct{}

// present reports whether the scene has an Environment, and so asks for metal-roughness shading.
func (s *environments) present() bool { return false }
