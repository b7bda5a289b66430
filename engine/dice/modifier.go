package dice

import (
	"fmt"
	"slices"
)

// modifiers reads the "!", "¡" and keep or drop that may follow a die.
func (p *parser) modifiers(g *group) error {
	selected := false
	for {
		end := p.pos
		p.skipSpace()
		start := p.pos
		var err error
		switch {
		case p.accept("!"):
			err = p.explode(g, start)
		case p.accept("¡iI"):
			err = p.implode(g, start)
		case p.accept("kKdD"):
			// "3d6 d2" is more likely a sum without its "+" than "3d6d2".
			if start > end && p.bareDrop(start) {
				p.pos = end
				return nil
			}
			err = p.keep(g, start)
			if err == nil && selected {
				err = p.errorFrom(start, "a group of dice can keep or drop only once")
			}
			selected = true
		default:
			p.pos = end
			return nil
		}
		if err != nil {
			return err
		}
		if g.exploding() > 0 && g.explodeMin <= g.implode {
			return p.errorFrom(start, "a %d cannot both explode and subtract a roll", g.explodeMin)
		}
	}
}

func (p *parser) explode(g *group, start int) error {
	if g.exploding() > 0 {
		return p.errorFrom(start, `a die takes only one "!", which already adds its extra rolls to it`)
	}
	orMore := p.dialect == Roll20 && p.accept(">")
	face, given := p.number()
	if !given && orMore {
		return p.expected(`a face after "!>"`)
	}
	if !given {
		face = int64(g.sides)
	}
	if err := p.checkFace(g, start, face); err != nil {
		return err
	}
	g.explodeMin, g.explodeMax = int(face), g.sides
	if p.dialect == Roll20 && !orMore {
		g.explodeMax = g.explodeMin
	}
	if g.exploding() == g.sides {
		return p.errorFrom(start, "every face of this d%d explodes, so it would roll for ever", g.sides)
	}
	if p.dialect == 0 && g.exploding() > 1 && g.count > 0 {
		p.warn(`"!%d" explodes on %[1]d or more here, but only on exactly %[1]d in Roll20; `+
			`choose the dice dialect "cantrip" or "roll20"`, face)
	}
	return nil
}

func (p *parser) implode(g *group, start int) error {
	face, given := p.number()
	if g.implode > 0 {
		return p.errorFrom(start, `a die takes only one "¡"`)
	}
	if !given {
		face = 1
	}
	if err := p.checkFace(g, start, face); err != nil {
		return err
	}
	g.implode = int(face)
	return nil
}

func (p *parser) checkFace(g *group, start int, face int64) error {
	if face < 1 || face > int64(g.sides) {
		return p.errorFrom(start, "a d%d has no such face: it shows 1 to %[1]d", g.sides)
	}
	return nil
}

// keep reads the rest of a k, kh, kl, d, dh or dl that begins at start.
func (p *parser) keep(g *group, start int) error {
	drop, bare := p.isDrop(start), p.bareDrop(start)
	low := !p.accept("hH") && (p.accept("lL") || bare)
	if bare && p.dialect != Roll20 {
		drop = false
	}
	n, given := p.number()
	if !given && bare {
		return p.expected(`a number, "h" or "l" after the second "d"`)
	}
	if !given {
		n = 1
	}
	switch {
	case drop && n >= int64(g.count):
		return p.errorFrom(start, "cannot drop %d of %s: none would be left", n, countDice(g.count))
	case drop:
		g.keep, g.worst = g.count-int(n), !low
	case n == 0:
		return p.errorFrom(start, "at least one die must be kept")
	case n > int64(g.count):
		return p.errorFrom(start, "cannot keep %d of %s", n, countDice(g.count))
	default:
		g.keep, g.worst = int(n), low
	}
	if bare && p.dialect == 0 {
		p.warn(`"d%d" keeps the worst %s here, but drops the worst %[2]s in Roll20; `+
			`write "kl%[1]d" or "dl%[1]d", or choose the dice dialect "cantrip" or "roll20"`, n, countDice(int(n)))
	}
	return nil
}

func (p *parser) isDrop(start int) bool { return p.text[start] == 'd' || p.text[start] == 'D' }

// bareDrop reports whether the letter at start, just read, is a "d" with no "h" or "l".
func (p *parser) bareDrop(start int) bool {
	ahead := *p
	return p.isDrop(start) && !ahead.accept("hHlL")
}

func (p *parser) warn(format string, args ...any) {
	if w := fmt.Sprintf(format, args...); !slices.Contains(p.expr.warnings, w) {
		p.expr.warnings = append(p.expr.warnings, w)
	}
}

func countDice(n int) string {
	if n == 1 {
		return "1 die"
	}
	return fmt.Sprintf("%d dice", n)
}
