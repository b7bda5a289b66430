package body

// recordedCalls is how many calls within calls a budget remembers the sites of.
const recordedCalls = 32

// A Frame is one function of a stack trace, and the place that it has reached.
type Frame struct {
	// Helper is the name of the function or method, or empty for the body itself.
	Helper string
	Place  Place
}

// Stack returns the calls in progress while u runs on b, the innermost first. Of very deep
// ones it has only the innermost and the outer ones, and omitted counts those between.
func (b *Budget) Stack(u *Unit) (frames []Frame, omitted int) {
	recorded := min(int(b.depth), recordedCalls)
	frames = append(frames, u.frame(b.site))
	for i := recorded - 1; i >= 0; i-- {
		frames = append(frames, u.frame(b.callers[i]))
	}
	return frames, int(b.depth) - recorded
}

// frame finds the position that a site of u stands for.
func (u *Unit) frame(s Site) Frame {
	offset := int(uint32(s))
	base := s - Site(offset)
	if base == 0 {
		return Frame{Place: Place{Offset: offset}}
	}
	for _, h := range u.keyInfo().helpers {
		if h.Site == base {
			return Frame{Helper: h.function, Place: Place{File: h.File, Offset: h.Offset + offset}}
		}
	}
	return Frame{}
}
