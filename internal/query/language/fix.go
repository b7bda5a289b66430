package language

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/base/fold"
	"github.com/cantrip-cards/cantrip/internal/base/jsonedit"
	"github.com/cantrip-cards/cantrip/internal/diag"
)

// A QuickFix is a way to mend a problem.
type QuickFix struct {
	Title string
	Edit  Edit
}

// QuickFixes returns the ways to mend one of the document's problems, the likeliest first.
func (d *Document) QuickFixes(problem diag.Diagnostic) (fixes []QuickFix) {
	if fix, ok := correction(problem); ok {
		fixes = append(fixes, fix)
	}
	if fix, ok := d.statDeclaration(problem); ok {
		fixes = append(fixes, fix)
	}
	return fixes
}

// correction replaces a mistyped word, which may be only a part of the problem's span.
func correction(problem diag.Diagnostic) (QuickFix, bool) {
	fix, span := problem.Fix, problem.Span
	if fix.Meant == "" {
		return QuickFix{}, false
	}
	typed, meant := fix.Typed, fix.Meant
	written := span.File.Text[span.Offset:][:span.Length]
	if !isGo(span.File.Path) {
		typed, meant = escaped(typed), escaped(meant)
		// The word may be written with more escapes than it needs.
		if n, err := jsonedit.Parse(`"` + strings.TrimSuffix(strings.TrimPrefix(written, `"`), `"`) + `"`); err == nil && n.Text == fix.Typed {
			typed = n.Source()[1 : n.Length-1]
		}
	}
	word := regexp.MustCompile(`(?:^|[^\pL\pN_])(` + regexp.QuoteMeta(typed) + `)(?:$|[^\pL\pN_])`).FindStringSubmatchIndex(written)
	if word == nil {
		return QuickFix{}, false
	}
	span.Offset, span.Length = span.Offset+word[2], word[3]-word[2]
	return QuickFix{"Change to " + fix.Meant, Edit{span, meant}}, true
}

// escaped returns text as it is written inside a JSON string.
func escaped(text string) string {
	quoted := jsonedit.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// statDeclarations has the shortest way to declare a stat of each type.
var statDeclarations = map[string]string{
	"int": "0", "bool": "false", "text": `""`, "decimal": `{"type": "decimal"}`, "card": `{"type": "card"}`,
}

// statDeclaration adds a missing stat to the manifest of the document's pack.
func (d *Document) statDeclaration(problem diag.Diagnostic) (QuickFix, bool) {
	manifest, id, value := d.Pack.Manifest(), statID(problem), statDeclarations[problem.Fix.DeclareAs]
	if value == "" || fold.Ident(id) == "" || d.standIns[manifest.File.Path] != nil || manifest.Get("stats").Get(id) != nil {
		return QuickFix{}, false
	}
	path := jsonedit.Path{"stats", id}
	if manifest.Get("stats") == nil {
		path, value = path[:1], fmt.Sprintf("{%s: %s}", jsonedit.Quote(id), value)
	}
	old := manifest.File.Text
	text, err := jsonedit.Set(old, path, value)
	if err != nil {
		return QuickFix{}, false
	}
	head, tail := commonEnds(old, text)
	edit := Edit{diag.Span{File: manifest.File, Offset: head, Length: len(old) - head - tail}, text[head : len(text)-tail]}
	return QuickFix{fmt.Sprintf("Declare the stat %q in %s", id, manifestName), edit}, true
}

var innerCapital = regexp.MustCompile(`\B\p{Lu}`)

// statID returns the id of a missing stat: a Go name such as HitPoints gives "hit points".
func statID(problem diag.Diagnostic) string {
	name := problem.Fix.Typed
	id := strings.ToLower(innerCapital.ReplaceAllString(name, " $0"))
	if !strings.HasPrefix(problem.Message, "undefined: ") || fold.Ident(id) != name || strings.ToUpper(name) == name {
		return name
	}
	return id
}
