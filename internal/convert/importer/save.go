package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/cantrip-cards/cantrip/internal/base/atomicfile"
)

// An import changes several files, and may be stopped between any two. So it first writes them
// all into a hidden folder, then a plan that lists them, and only then moves each to its place.
// The next import discards a folder with no plan, and carries out the rest of any other.

const (
	stagingName = ".import-staging"
	planName    = "plan"
)

// A fileChange is a file of the pack to write.
type fileChange struct {
	Name string `json:"name"`
	// Was is the hash of the file that the import read, or noValue.
	Was  string `json:"was"`
	data []byte
}

func fileHash(data []byte) string {
	if data == nil {
		return noValue
	}
	return hash(string(data))
}

func (c fileChange) path(dir string) string { return filepath.Join(dir, filepath.FromSlash(c.Name)) }

func stagedPath(dir string, i int) string { return filepath.Join(dir, stagingName, strconv.Itoa(i)) }
func planPath(dir string) string          { return filepath.Join(dir, stagingName, planName) }

// saveSteps returns the writes of an import, in order.
func saveSteps(dir string, changes []fileChange) (steps []func() error) {
	if len(changes) == 0 {
		return nil
	}
	steps = append(steps, func() error { return os.Mkdir(filepath.Join(dir, stagingName), 0o777) })
	for i, c := range changes {
		steps = append(steps, func() error { return stage(stagedPath(dir, i), c.path(dir), c.data) })
	}
	steps = append(steps, func() error {
		if name := firstEdited(dir, changes); name != "" {
			return fmt.Errorf("%s changed during the import, so nothing was written: import again", name)
		}
		plan, _ := json.Marshal(changes)
		return atomicfile.Write(planPath(dir), plan, 0o666)
	})
	for i, c := range changes {
		steps = append(steps, func() error { return robustio.Rename(stagedPath(dir, i), c.path(dir)) })
	}
	return append(steps, func() error { return discardStaging(dir) })
}

// stage writes a file with the mode of the one that it is to replace.
func stage(path, target string, data []byte) error {
	if err := atomicfile.Write(path, data, 0o666); err != nil {
		return err
	}
	if old, err := os.Stat(target); err == nil {
		return os.Chmod(path, old.Mode().Perm())
	}
	return nil
}

// firstEdited returns the path of a file that is still to be replaced, and is not as the import read it.
func firstEdited(dir string, changes []fileChange) string {
	for i, c := range changes {
		data, _ := os.ReadFile(c.path(dir))
		if !isMissing(stagedPath(dir, i)) && fileHash(data) != c.Was {
			return c.path(dir)
		}
	}
	return ""
}

// discardStaging removes the plan first. With the plan still there, a missing staged file would
// count as already moved.
func discardStaging(dir string) error {
	if err := robustio.RemoveAll(planPath(dir)); err != nil {
		return err
	}
	return robustio.RemoveAll(filepath.Join(dir, stagingName))
}

// discardUnplanned cleans up after a step that failed. What has a plan is left for the next import.
func discardUnplanned(dir string) error {
	if isMissing(planPath(dir)) {
		return discardStaging(dir)
	}
	return errors.New("the import is written in part, and the next one completes it")
}

// finishInterrupted completes an interrupted import, unless that would overwrite a later edit. In that
// case the old record stays, so the values that were already written count as edits by hand.
func (im *importer) finishInterrupted() error {
	data, err := os.ReadFile(planPath(im.Dir))
	if errors.Is(err, fs.ErrNotExist) {
		return discardStaging(im.Dir)
	} else if err != nil {
		return err
	}
	var changes []fileChange
	if err := json.Unmarshal(data, &changes); err != nil {
		return fmt.Errorf("%s: %w; remove its folder and import again", planPath(im.Dir), err)
	}
	if name := firstEdited(im.Dir, changes); name != "" {
		im.notef("An earlier import was stopped, and was not completed since %s has been edited.", name)
		return discardStaging(im.Dir)
	}
	// The pack may be somebody else's, so its plan must not lead out of it.
	root, err := os.OpenRoot(im.Dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for i, c := range changes {
		if isMissing(stagedPath(im.Dir, i)) {
			continue
		}
		if err := root.Rename(stagedPath("", i), c.path("")); err != nil {
			return err
		}
	}
	im.notef("An earlier import was stopped, and has been completed.")
	return discardStaging(im.Dir)
}
