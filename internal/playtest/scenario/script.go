package scenario

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/diag"
	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// A script answers prompts with what the steps say, and with nothing else.
type script struct {
	executor *executor
	// at is the step being played.
	at diag.Span
	// action is the option to take at the next prompt for an action. Without
	// one, the player passes.
	action  *int
	x       *Name
	targets []Name
	answers []Name
	// targetsAnswerPrompts is set if the step's targets answer prompts, which those of "run" do not.
	targetsAnswerPrompts bool
	// refused is set when a scripted X or target was not on offer.
	refused bool
	// last is the scenario's expectation while its last step is played. beforeAction is set until
	// that step's own action is taken.
	last         *Expectation
	beforeAction bool
}

// An expectedStop ends play at a prompt that the scenario expects. It carries any mismatches that were found
// there.
type expectedStop struct{ mismatches error }

func (expectedStop) Error() string { return "play stopped at a prompt" }

// load queues a step's answers before those that earlier steps, whose actions
// are further down the stack, have yet to use.
func (s *script) load(step *Step) {
	s.at, s.x = step.At, step.X
	s.answers = slices.Concat(step.Choose, s.answers)
	s.targetsAnswerPrompts = step.Verb != Run
	if s.targetsAnswerPrompts {
		s.targets = slices.Concat(step.Targets, s.targets)
	}
}

// finished reports any answer that was not asked for.
func (s *script) finished() error {
	left := slices.Concat(s.targets, s.answers)
	if s.x != nil {
		left = append(left, *s.x)
	}
	if len(left) > 0 {
		return failf(left[0].At, "the answer %q was not used: nothing asked for it", left[0].Text)
	}
	return nil
}

func (s *script) Decide(p *kernel.Prompt) int {
	if p.Kind == kernel.ChooseAction {
		return s.act(p)
	}
	var name Name
	part := true
	switch {
	case p.Kind == kernel.ChooseNumber && s.x != nil:
		name, s.x = *s.x, nil
	case p.Kind == kernel.ChooseTarget && len(s.targets) > 0:
		name, s.targets = s.targets[0], s.targets[1:]
	case len(s.answers) > 0:
		name, s.answers, part = s.answers[0], s.answers[1:], false
	default:
		kernel.Interrupt(s.unanswered(p))
	}
	answer := s.match(&name, p)
	if answer < 0 {
		s.refused = part
		err := failf(name.At, "%q is not on offer: %s", name.Text, s.describe(p))
		if p.Kind == kernel.ChooseTarget && s.executor.reasons != nil {
			err = s.executor.explained(err, s.executor.whyNoTarget(&name, p))
		}
		kernel.Interrupt(err)
	}
	return answer
}

// unanswered handles a prompt for which no answer is scripted. If the scenario expects it, the
// position is checked here, since interrupting the prompt leaves the game in mid-step.
func (s *script) unanswered(p *kernel.Prompt) error {
	key, mayStop := "choose", s.last != nil && !s.beforeAction
	if p.Kind == kernel.ChooseTarget && s.targetsAnswerPrompts {
		key = "targets"
	}
	switch {
	case !mayStop:
		return failf(s.at, "no answer is scripted: %s; add it to %q", s.describe(p), key)
	case s.last.Asked == nil:
		return failf(s.at, `no answer is scripted: %s; add it to %q, or stop here by expecting "asked": "%s"`, s.describe(p), key, p.Seat)
	case *s.last.Asked != p.Seat:
		return failf(s.last.At, "%s; expected %s to be asked", s.describe(p), *s.last.Asked)
	}
	return expectedStop{errors.Join(s.finished(), s.executor.check(s.last))}
}

func (s *script) act(p *kernel.Prompt) int {
	if action := s.action; action != nil {
		s.action = nil
		return *action
	}
	last := len(p.Options) - 1
	if !p.Options[last].Declines() {
		kernel.Interrupt(failf(s.at, "the step needs %s to pass, which is not allowed: %s", p.Seat, s.describe(p)))
	}
	return last
}

// match returns the first option that a name fits, or -1.
func (s *script) match(n *Name, p *kernel.Prompt) int {
	g := s.executor.game
	if p.Kind == kernel.ChooseNumber {
		if v, err := strconv.Atoi(n.Text); err == nil && p.Min <= v && v <= p.Max {
			return v - p.Min
		}
		return -1
	}
	for i, o := range p.Options {
		if o.Declines() && n.Text == "" || o.Object != 0 && s.executor.matchesName(n, o.Object) ||
			p.Kind == kernel.ChooseDef && g.OptionDef(p, i) == n.Def ||
			p.Kind == kernel.ChoosePosition && strconv.Itoa(p.Number(i)) == n.Text {
			return i
		}
	}
	// Labels are matched only after ids, since cards with different ids may share a name.
	for i := range p.Options {
		if fold.Name(g.Label(p, i)) == fold.Name(n.Text) {
			return i
		}
	}
	return -1
}

func (s *script) describe(p *kernel.Prompt) string {
	text := p.Seat.String() + " is asked for " + map[bool]string{true: "an ", false: "a "}[p.Kind == kernel.ChooseAction] + p.Kind.String()
	if p.Text != "" {
		text += " (" + p.Text + ")"
	}
	if p.Kind == kernel.ChooseNumber {
		return text + " from " + strconv.Itoa(p.Min) + " to " + strconv.Itoa(p.Max)
	}
	return text + " among: " + s.executor.options(p)
}

func (p *executor) options(prompt *kernel.Prompt) string {
	const most = 20
	var labels []string
	for i := range min(prompt.Len(), most) {
		labels = append(labels, p.game.Label(prompt, i))
	}
	if prompt.Len() > most {
		labels = append(labels, "...")
	}
	if labels == nil {
		return "nothing"
	}
	return strings.Join(labels, ", ")
}
