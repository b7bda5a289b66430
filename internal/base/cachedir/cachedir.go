// Package cachedir finds the folders in which Cantrip keeps what it can make again.
package cachedir

import (
	"fmt"
	"os"
	"path/filepath"
)

// Make returns a folder of the user's cache, which it makes if need be.
func Make(name string) (string, error) {
	dir, err := Path(name)
	if err != nil {
		return "", err
	}
	return dir, os.MkdirAll(dir, 0o777)
}

// Path is Make for a caller who only looks: the folder may not be there.
func Path(name string) (string, error) {
	dir := os.Getenv("CANTRIP_CACHE")
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no folder for a cache: set CANTRIP_CACHE (%w)", err)
		}
		dir = filepath.Join(user, "cantrip")
	}
	return filepath.Abs(filepath.Join(dir, name))
}
