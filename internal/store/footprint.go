package store

// Footprint returns how many entities have the component, and the bytes that its pages take, with
// the room for others. What the values point at is not counted. It reads the owners of each page.
func (c *Column) Footprint() (count, bytes int) {
	for _, slab := range c.all {
		bytes += slab.Len() * int(c.size)
	}
	for i := range c.pages {
		pg := &c.pages[i]
		if pg.data == nil {
			continue
		}
		if !pg.shared {
			bytes += 4 * pageSize
		}
		for _, gen := range pg.owners {
			count += int(min(gen, 1))
		}
	}
	return count, bytes
}
