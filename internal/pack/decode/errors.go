package decode

import (
	"github.com/cantrip-cards/cantrip/internal/base/suggest"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// Fail reports err at a place, with its suggestion if it has one.
func (r Reader) Fail(at diag.Span, err error) {
	if r.Ignore != nil && r.Ignore(at, err) {
		return
	}
	d := r.ErrorAt(at, "%v", err)
	if _, costly := err.(UnknownError); costly && !r.suggests() {
		return
	}
	if s, ok := err.(suggester); ok {
		d.Suggest(s.Hint())
	}
}

type suggester interface{ Hint() suggest.Hint }

type suggestedError struct {
	message string
	hint    suggest.Hint
}

func (s suggestedError) Error() string      { return s.message }
func (s suggestedError) Hint() suggest.Hint { return s.hint }

// NewError returns an error with a suggestion of what may have been meant.
func NewError(message, suggestion string) error {
	return WithHint(message, suggest.Hint{Text: suggestion})
}

// WithHint is [NewError] for a suggestion that may have a fix.
func WithHint(message string, hint suggest.Hint) error { return suggestedError{message, hint} }

// UnknownError is the error for an id that nothing has. Its suggestion takes a search
// of all ids, so Suggest is called only if the suggestion will be shown.
type UnknownError struct {
	Message string
	Suggest func() suggest.Hint
}

func (u UnknownError) Error() string { return u.Message }

// Hint calls Suggest.
func (u UnknownError) Hint() suggest.Hint { return u.Suggest() }

// WithSuggestion puts an error's suggestion into its text, for a caller that only prints it.
func WithSuggestion(err error) error {
	if s, ok := err.(suggester); ok {
		if suggestion := s.Hint().Text; suggestion != "" {
			return suggestedError{message: err.Error() + "; " + suggestion}
		}
	}
	return err
}
