package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/cantrip-cards/cantrip/internal/convert/cardfile"
	"github.com/cantrip-cards/cantrip/internal/query/fields"
)

// Each export carries a seal: a digest of the rest of its bytes. So an unedited one is known
// wherever it has been moved to. The seal lies where readers of the format pass over it: in a
// sheet's last stamp, a workbook's zip comment, a database's last table, or the blanks after JSON.

const (
	sealPrefix = cardfile.SealKey + "="
	blankSum   = "000000000000"
	blankSeal  = sealPrefix + blankSum
)

// Unedited reports whether a file is an export as it was written.
func Unedited(data []byte) bool {
	if bytes.Contains(data, []byte(sealPrefix)) && bytes.Equal(data, seal(slices.Clone(data))) {
		return true
	}
	list := bytes.TrimRight(data, " \t\r\n")
	return bytes.Equal(withUnixLines(data), withUnixLines(sealJSON(slices.Clone(list))))
}

// withUnixLines undoes what Git does to a text on Windows, which is no edit.
func withUnixLines(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }

func digest(data []byte) []byte {
	sum := sha256.Sum256(withUnixLines(data))
	return sum[:len(blankSum)/2]
}

// seal fills in a file's last seal, in place. It returns nil if that is cut short.
func seal(data []byte) []byte {
	at := bytes.LastIndex(data, []byte(sealPrefix))
	if at < 0 {
		return data
	}
	sum := data[at+len(sealPrefix):]
	if copy(sum, blankSum) < len(blankSum) {
		return nil
	}
	hex.Encode(sum, digest(data))
	return data
}

var bitsAsBlanks = strings.NewReplacer("0", " ", "1", "\t")

// sealJSON ends a list's last line with the bits of its digest, as spaces and tabs.
func sealJSON(list []byte) []byte {
	for _, b := range digest(list) {
		list = append(list, bitsAsBlanks.Replace(fmt.Sprintf("%08b", b))...)
	}
	return append(list, '\n')
}

// withZipComment gives a comment to a zip that has none, and so ends in that comment's length.
func withZipComment(zip []byte, comment string) []byte {
	if len(zip) < 2 {
		return zip
	}
	return append(binary.LittleEndian.AppendUint16(zip[:len(zip)-2], uint16(len(comment))), comment...)
}

// addBlankSeal puts a seal in the last row's stamp. A client's sheet gets that column for the seal alone.
func (s *sheet) addBlankSeal() {
	if len(s.rows) < 2 {
		return
	}
	if header := s.rows[0]; header[len(header)-1].Text != cardfile.StampHeader {
		for y := range s.rows {
			s.rows[y] = append(s.rows[y], fields.Value{})
		}
		s.rows[0][len(header)], s.inferred = text(cardfile.StampHeader), append(s.inferred, false)
	}
	last := &s.rows[len(s.rows)-1][len(s.inferred)-1]
	*last = text(strings.TrimSpace(last.Text + " " + blankSeal))
}
