package release

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/Masterminds/semver/v3"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/pack/source"
)

// An update is where to find a newer copy of one of a release's packs.
type update struct{ source, digest string }

const (
	maxDownload     = 1 << 30
	downloadTimeout = 10 * time.Minute
)

var (
	webAddress = regexp.MustCompile(`(?i)^https?://`)
	hexDigest  = regexp.MustCompile(`^[0-9a-f]{64}$`)
)

// apply puts the update in the place of the pack that it is a copy of.
func (u update) apply(ctx context.Context, packs []*source.Pack) error {
	if u.source == "" {
		if u.digest != "" {
			return errors.New("--sha256 is the digest of an --update, and there is none")
		}
		return nil
	}
	newer, err := u.open(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(packs, func(p *source.Pack) bool { return p.Name() == newer.Name() })
	if i < 0 {
		// The pack may be valid: it was given to the wrong flag or the wrong game.
		return fmt.Errorf("%s is the pack %s, but this game is %s; a mod is added with --mod", u.source, newer.Name(), packs[0].Name())
	}
	if semver.MustParse(newer.Version()).LessThan(semver.MustParse(packs[i].Version())) {
		return contentError("%s has version %s, which is older than this release's %s", u.source, newer.Version(), packs[i].Version())
	}
	packs[i] = newer
	return nil
}

func contentError(format string, args ...any) error {
	return command.ContentError{Err: fmt.Errorf(format, args...)}
}

func (u update) open(ctx context.Context) (*source.Pack, error) {
	remote := webAddress.MatchString(u.source)
	if address, digest, ok := strings.Cut(u.source, "#sha256="); ok && u.digest == "" {
		u = update{address, digest}
	}
	u.digest = strings.ToLower(strings.TrimPrefix(u.digest, "sha256:"))
	switch {
	case u.digest == "" && !remote:
		return source.Open(u.source)
	case !hexDigest.MatchString(u.digest):
		return nil, errors.New("the update needs --sha256 with the 64 hexadecimal digits that the command `pack` printed")
	}
	data, err := u.read(ctx, remote)
	if err != nil {
		return nil, err
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(data)); got != u.digest {
		return nil, contentError("%s has the SHA-256 digest %s, not %s, so it was not opened", u.source, got, u.digest)
	}
	return source.ReadZip(data, "update")
}

func (u update) read(ctx context.Context, remote bool) ([]byte, error) {
	if !remote {
		f, err := os.Open(u.source)
		if err != nil {
			return nil, err
		}
		return u.readAll(f)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.source, nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: downloadTimeout}).Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(fmt.Errorf("%s: %s", u.source, response.Status), response.Body.Close())
	}
	return u.readAll(response.Body)
}

func (u update) readAll(r io.ReadCloser) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxDownload+1))
	if len(data) > maxDownload {
		err = contentError("%s is too large: the limit is 1 GiB", u.source)
	}
	return data, errors.Join(err, r.Close())
}
