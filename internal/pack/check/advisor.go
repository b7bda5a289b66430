package check

import (
	"go/types"

	"github.com/cantrip-cards/cantrip/internal/compiler/front"
	"github.com/cantrip-cards/cantrip/internal/pack/effectsapi"
	"github.com/cantrip-cards/cantrip/internal/pack/link"
)

// An advisor tells the front end what the effect API means in one link.
type advisor struct{ linked *link.Linked }

// advise readies a checker for the bodies of a link.
func advise(checker *front.Checker, linked *link.Linked) *front.Checker {
	checker.API, checker.Advisor = effectsapi.API(), advisor{linked}
	return checker
}

const apiPath = "github.com/cantrip-cards/cantrip/effects"

// apiName returns the name of one of the API's types, and "" for any other.
func apiName(t types.Type) string {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == apiPath {
		return named.Obj().Name()
	}
	return ""
}
