package effects

import (
	"strconv"

	"github.com/cantrip-cards/cantrip/internal/kernel"
)

// maxUnprinted is the longest line that logUnprinted takes, since it charges only at the end.
const maxUnprinted = 1024

// operandsPerStep is how many operands fmt.Sprint prints for the price of one step.
const operandsPerStep = 8

// logUnprinted logs a line that nobody will read by hashing its pieces, for the price of printing
// it. It takes short lines of strings, integers and names. For any other it logs nothing and
// returns false.
func (run *runner) logUnprinted(operands []any) bool {
	hash, length, afterString := kernel.EmptyTextHash, 0, true
	for _, operand := range operands {
		piece, isString := operand.(string)
		if !isString {
			var ok bool
			piece, ok = plainText(operand)
			if !ok {
				return false
			}
			if !afterString {
				hash, length = hash.Append(" "), length+1
			}
		}
		length += len(piece)
		if length > maxUnprinted {
			return false
		}
		hash, afterString = hash.Append(piece), isString
	}
	run.current.budget.Spend(len(operands) / operandsPerStep)
	run.current.budget.Alloc(length, 1)
	run.current.names.Given()
	run.game.LogHash(hash, length)
	return true
}

// plainText returns how an integer, a card, a player or a target prints, without noting that a name
// was read.
func plainText(operand any) (text string, ok bool) {
	var x handle
	switch operand := operand.(type) {
	case int:
		return strconv.Itoa(operand), true
	case Card:
		x = operand.handle
	case Player:
		x = operand.handle
	case Target:
		x = operand.handle
	}
	if x.o == nil {
		return "", false
	}
	return x.o.game.Name(x.o.id), true
}
