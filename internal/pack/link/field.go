package link

// A field is a value, and the edits that were made to it as a list.
type field struct {
	value layer
	edits []layer
	// replaced are the values that patches took the place of.
	replaced []layer
	// overridden is the inherited field that lies under them all.
	overridden *field
}

// beneath returns the field as it would be without its value.
func (f field) beneath() field {
	switch last := len(f.replaced) - 1; {
	case last >= 0:
		return field{value: f.replaced[last], replaced: f.replaced[:last], overridden: f.overridden}
	case f.overridden != nil:
		return *f.overridden
	}
	return field{}
}

// A layer is a value as one definition or patch wrote it.
type layer struct {
	key, node *node
	// owner is the definition that it was written for.
	owner *entry
}

// fields are those of one definition. It has few, and a pack may have very many
// definitions, so a list is both smaller and quicker than a map.
type fields[K comparable] []keyed[K]

type keyed[K comparable] struct {
	key K
	field
}

// find returns a key's field, or nil.
func (fs fields[K]) find(key K) *field {
	for i := range fs {
		if fs[i].key == key {
			return &fs[i].field
		}
	}
	return nil
}

// of returns a key's field, which is empty if there is none.
func (fs fields[K]) of(key K) field {
	if f := fs.find(key); f != nil {
		return *f
	}
	return field{}
}

// at returns a key's field, which it adds if need be. It is valid until the next is added.
func (fs *fields[K]) at(key K) *field {
	if f := fs.find(key); f != nil {
		return f
	}
	*fs = append(*fs, keyed[K]{key: key})
	return &(*fs)[len(*fs)-1].field
}

func (fs fields[K]) values() (list []field) {
	for _, f := range fs {
		list = append(list, f.field)
	}
	return list
}
