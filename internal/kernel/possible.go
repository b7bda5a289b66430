package kernel

// Possible bounds what the games of some rules can ever hold. Specialised code leaves out all that
// deals with the rest. Each field is named for the one of [Game] that it bounds: see
// internal/release/specialise/assumptions.go.
type Possible struct {
	// These have the bits that can be set in Game.inForce.
	Stats, Tags, Triggers, Replacements uint64
	// These say whether the lists of those names can have anything in them.
	Stack, Lasting, Scheduled, Pending, PassiveSources bool
	// Caches says whether any query is cached, and so whether reads and writes must be tracked.
	Caches bool
}

// EverythingPossible returns the [Possible] that rules nothing out.
func EverythingPossible() Possible {
	const all = ^uint64(0)
	return Possible{all, all, all, all, true, true, true, true, true, true}
}

// Possible works out the bounds, given whether any body can make a lasting change.
func (r *Rules) Possible(lasting bool) Possible {
	all := r.Traits.traitSummary
	for _, d := range r.Defs {
		all.include(&d.all)
	}
	for _, k := range r.keywords {
		all.include(&k.Traits.traitSummary)
	}
	p := Possible{Stats: all.stats | r.derived, Tags: all.tags, Triggers: all.triggers, Replacements: all.replacements, Stack: r.Stack}
	if lasting {
		p.Stats, p.Tags = ^uint64(0), ^uint64(0)
	}
	for _, a := range r.Named {
		switch {
		case a.When.Kind == nil:
		case a.Kind == Triggered:
			p.Triggers |= a.When.Kind.bit()
		default:
			p.Replacements |= a.When.Kind.bit()
		}
	}
	p.Lasting, p.Scheduled, p.Pending, p.PassiveSources = p.Tags != 0, len(r.Named) > 0, p.Triggers != 0, all.passiveIn != 0
	p.Caches = p.Stats|p.Tags != 0 || r.cachesQueries
	return p
}

// covers reports whether a game is within the bounds, and so are those that wait for it to end. One that
// was saved with other packs may not be.
func (p *Possible) covers(s *state) bool {
	in := &s.inForce
	return in.stats&^p.Stats|in.tags&^p.Tags|in.triggers&^p.Triggers|in.replacements&^p.Replacements == 0 &&
		(p.Stack || len(s.stack) == 0) && (p.Lasting || len(s.lasting) == 0 && (p.Stats != 0 || !s.hasStolenOrCopied)) && (p.Scheduled || len(s.scheduled) == 0) &&
		(p.Pending || len(s.pending) == 0) && (p.PassiveSources || len(s.passiveSources) == 0) && (s.outer == nil || p.covers(s.outer))
}
