package specialise

import (
	"go/types"
	"slices"
)

// join makes the current point one at which some paths meet, and keeps what they agree on.
func (e *evaluator) join(paths []*state) {
	for _, path := range paths {
		path.dropUnreachable(e.live)
	}
	if len(paths) < 2 {
		e.at = nil
		if len(paths) == 1 {
			e.at = paths[0]
		}
		return
	}
	j := joiner{evaluator: e, paths: paths}
	for _, path := range paths {
		j.dominator = commonDominator(j.dominator, path.block)
	}
	joined := &state{env: make([]value, len(paths[0].env))}
	for slot := range joined.env {
		joined.env[slot] = j.values(j.each(func(path *state) value { return path.env[slot] }))
	}
	joined.objects = j.objects()
	joined.cells = j.cells()
	joined.block = e.function.newBlock(j.dominator)
	for _, path := range paths {
		path.block.targets = []*block{joined.block}
	}
	for _, v := range j.phis {
		v.home = joined.block
	}
	e.at = joined
}

type joiner struct {
	*evaluator
	paths     []*state
	dominator *block
	// phis are the variables that each path assigns.
	phis []*variable
}

// each calls f on each path, as the current one.
func (j *joiner) each(f func(*state) value) (list []value) {
	for _, path := range j.paths {
		j.at = path
		list = append(list, f(path))
	}
	return list
}

// values joins a value from each path.
func (j *joiner) values(list []value) value {
	first := list[0]
	switch {
	case slices.Contains(list, nil):
		return nil
	case !slices.ContainsFunc(list, func(v value) bool { return !same(v, first) }):
		return first
	}
	t := first.typeOf()
	inner := func(f func(value) value) value {
		rest := list
		return j.values(j.each(func(*state) (v value) {
			v, rest = f(rest[0]), rest[1:]
			return v
		}))
	}
	isOpaque := func(v value) bool { _, ok := v.(*variable); return ok }
	if n := countParts(t); n >= 0 && (isSmall(t) || !slices.ContainsFunc(list, isOpaque)) {
		r := &record{typed{t}, make([]value, n)}
		for i := range r.parts {
			r.parts[i] = inner(func(v value) value { return j.part(v, i) })
		}
		return r
	}
	if b, ok := first.(*boxed); ok && !slices.ContainsFunc(list, func(v value) bool { return !holds(v, b.content.typeOf()) }) {
		return &boxed{b.typed, inner(func(v value) value { return v.(*boxed).content })}
	}
	phi := j.newVariable(t)
	phi.nonZero, phi.trusted, phi.bounds = true, true, boundsOf(first)
	for i, path := range j.paths {
		j.at = path
		v := j.atom(list[i])
		j.assign(phi, v)
		phi.nonZero = phi.nonZero && j.isNonZero(v)
		phi.trusted = phi.trusted && j.isTrusted(v)
		phi.bounds = phi.bounds.union(boundsOf(v))
	}
	j.phis = append(j.phis, phi)
	return phi
}

func holds(v value, dynamic types.Type) bool {
	b, ok := v.(*boxed)
	return ok && types.Identical(b.content.typeOf(), dynamic)
}

// objects joins the objects that all paths have. One that has escaped on any path does so on all.
func (j *joiner) objects() []object {
	common := slices.DeleteFunc(slices.Clone(j.paths[0].objects), func(o object) bool {
		return slices.ContainsFunc(j.paths, func(path *state) bool { return path.object(o.address) == nil })
	})
	// Joining one object's content can make another escape.
	for settled := false; !settled; {
		settled = true
		for i, o := range common {
			contents := j.each(func(path *state) value { return path.object(o.address).content })
			common[i].content = j.values(contents)
			if slices.ContainsFunc(contents, func(v value) bool { return !same(v, common[i].content) }) {
				settled = false
			}
			j.each(func(path *state) value {
				if common[i].content == nil {
					j.escape(o.address)
				} else if own := path.object(o.address); own.content != nil {
					own.content = common[i].content
				}
				return nil
			})
		}
	}
	return common
}

// cells keeps the cells that all paths agree on. A store that is still due on one stays due.
func (j *joiner) cells() (joined []cell) {
	var due []*pointer
	for _, path := range j.paths {
		for _, c := range path.cells {
			base := c.at.base
			isValid := base.home == nil || (base.nonZero || base.trusted) && base.home.dominates(j.dominator)
			if c.isDue() && isValid && !includes(due, c.at) {
				due = append(due, c.at)
			}
		}
	}
	for _, at := range due {
		j.each(func(*state) value { return j.load(at) })
	}
	for _, c := range j.paths[0].cells {
		if slices.ContainsFunc(j.paths, func(path *state) bool { return path.cell(c.at) == nil }) {
			continue
		}
		isDue := slices.ContainsFunc(j.paths, func(path *state) bool { return path.cell(c.at).isDue() })
		values := j.each(func(path *state) value { return path.cell(c.at).value })
		if slices.ContainsFunc(j.paths, func(path *state) bool { return !same(path.cell(c.at).stored, c.stored) }) {
			c.stored = nil
		}
		if isDue || c.stored != nil {
			c.value = j.values(values)
			joined = append(joined, c)
		}
	}
	j.each(func(*state) value {
		j.flushWhere(func(c *cell) bool {
			return !slices.ContainsFunc(joined, func(kept cell) bool { return same(kept.at, c.at) })
		})
		return nil
	})
	return joined
}
