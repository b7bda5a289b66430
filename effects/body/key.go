package body

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
)

// Semantics numbers the meaning of the effect language. It rises whenever the
// same source could give another result, and not when it comes to spend less.
const Semantics = 1

// A Key names the code of a unit: units with equal keys can share it.
type Key [16]byte

// String returns the key in hexadecimal.
func (k Key) String() string { return hex.EncodeToString(k[:]) }

// Key hashes all that the unit's code depends on: its text and signature, the
// helpers that it reaches, what its identifiers resolve to, and [Semantics].
// Labels, paths, the order of helpers and the values of names are left out.
func (u *Unit) Key() Key { return u.keyInfo().key }

// Scopes returns the unit's scope and then those of the helpers that it
// reaches. The order is the same for all units with one key, so code that they
// share refers to a scope by its index here.
func (u *Unit) Scopes() []*Scope { return u.keyInfo().scopes }

// Helpers returns the helpers that the unit reaches. A helper counts if its name
// is mentioned, and a method if its type does.
func (u *Unit) Helpers() []*Helper { return u.keyInfo().helpers }

// A keyInfo is a unit's key, with the scopes and helpers found while computing it.
type keyInfo struct {
	of      *Unit
	key     Key
	scopes  []*Scope
	helpers []*Helper
}

func (u *Unit) keyInfo() *keyInfo {
	if s, ok := u.cachedKey.Load().(*keyInfo); ok && s.of == u {
		return s
	}
	h := hasher{keyInfo: &keyInfo{of: u, scopes: []*Scope{u.Scope}}, data: make([]byte, 0, 256+len(u.Text))}
	h.number(Semantics)
	h.text(u.Signature.Params, u.Signature.Result, strconv.FormatBool(u.Signature.Query), u.Text)
	h.refs(u.Scope, nil, identRefs(u.Text))
	for i := 0; i < len(h.helpers); i++ {
		h.helper(h.helpers[i])
	}
	sum := sha256.Sum256(h.data)
	copy(h.key[:], sum[:])
	u.cachedKey.Store(h.keyInfo)
	return h.keyInfo
}

// A hasher gathers the bytes of a key while it finds the helpers.
type hasher struct {
	*keyInfo
	data    []byte
	reached map[*Helper]int
}

func (h *hasher) number(n int) { h.data = binary.AppendUvarint(h.data, uint64(n)) }

func (h *hasher) text(parts ...string) {
	for _, part := range parts {
		h.number(len(part))
		h.data = append(h.data, part...)
	}
}

func (h *hasher) refs(s *Scope, imports map[string]string, refs []identRef) {
	for _, m := range refs {
		if imported, ok := imports[m.ident]; ok {
			h.text("import", imported)
		}
		meaning := s.Lookup(m.ident)
		if meaning.Group {
			h.text("group")
			meaning.Names = s.Qualified(m.ident, m.selector)
		}
		h.text("means")
		h.number(len(meaning.Names))
		if len(meaning.Names) == 1 {
			h.text(meaning.Names[0].Group, meaning.Names[0].Type)
		}
		h.number(len(meaning.Helpers))
		if len(meaning.Helpers) == 1 {
			h.reach(meaning.Helpers[0])
		}
	}
}

func (h *hasher) reach(helper *Helper) {
	n, ok := h.reached[helper]
	if !ok {
		if h.reached == nil {
			h.reached = map[*Helper]int{}
		}
		n = len(h.helpers)
		h.reached[helper] = n
		h.helpers = append(h.helpers, helper)
	}
	h.number(n)
}

func (h *hasher) helper(helper *Helper) {
	if !slices.Contains(h.scopes, helper.Scope) {
		h.scopes = append(h.scopes, helper.Scope)
	}
	h.text("helper")
	h.number(slices.Index(h.scopes, helper.Scope))
	h.data = append(h.data, helper.digest[:]...)
	h.refs(helper.Scope, helper.imports, helper.refs)
	// Which methods of a type are called takes types to tell, so all count.
	for _, name := range helper.Names {
		methods := helper.Scope.symbols().methods[name]
		h.number(len(methods))
		for _, method := range methods {
			h.reach(method)
		}
	}
}
