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

// Each export carries a checksum of the rest of its bytes, so an unedited one is recognized
// wherever it has been moved to. The checksum lies where readers of the format ignore it: in a
// sheet's last stamp, a workbook's zip comment, a database's last table, or the blanks after JSON.

const (
	checksumPrefix = cardfile.ChecksumKey + "="
	blankSum       = "000000000000"
	blankChecksum  = checksumPrefix + blankSum
)

// Unedited reports whether a file is an export as it was written.
func Unedited(data []byte) bool {
	if bytes.Contains(data, []byte(checksumPrefix)) && bytes.Equal(data, fillChecksum(slices.Clone(data))) {
		return true
	}
	list := bytes.TrimRight(data, " \t\r\n")
	return bytes.Equal(withUnixLines(data), withUnixLines(withJSONChecksum(slices.Clone(list))))
}

// withUnixLines undoes what Git does to a text on Windows, which is no edit.
func withUnixLines(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }

func digest(data []byte) []byte {
	sum := sha256.Sum256(withUnixLines(data))
	return sum[:len(blankSum)/2]
}

// fillChecksum fills in a file's last checksum, in place. It returns nil if the file ends inside that.
func fillChecksum(data []byte) []byte {
	at := bytes.LastIndex(data, []byte(checksumPrefix))
	if at < 0 {
		return data
	}
	sum := data[at+len(checksumPrefix):]
	if copy(sum, blankSum) < len(blankSum) {
		return nil
	}
	hex.Encode(sum, digest(data))
	return data
}

var bitsAsBlanks = strings.NewReplacer("0", " ", "1", "\t")

// withJSONChecksum ends a list's last line with the bits of its digest, as spaces and tabs.
func withJSONChecksum(list []byte) []byte {
	for _, b := range digest(list) {
		list = append(list, bitsAsBlanks.Replace(fmt.Sprintf("%08b", b))...)
	}
	return append(list, '\n')
}

// withZipComment adds a comment to a zip that has none. The last two bytes of such a zip are the
// comment's length.
func withZipComment(zip []byte, comment string) []byte {
	if len(zip) < 2 {
		return zip
	}
	return append(binary.LittleEndian.AppendUint16(zip[:len(zip)-2], uint16(len(comment))), comment...)
}

// addBlankChecksum puts a placeholder for the checksum in the last row's stamp. A client's sheet has no
// stamps, and gets that column for the checksum alone.
func (s *sheet) addBlankChecksum() {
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
	*last = text(strings.TrimSpace(last.Text + " " + blankChecksum))
}
