package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cantrip-cards/cantrip/internal/dev/short"
)

// TestNeovim edits a new game in headless Neovim, set up with the lines that the manual gives.
func TestNeovim(t *testing.T) {
	short.Skip(t)
	if _, err := exec.LookPath("nvim"); err != nil && os.Getenv("CI") != "" {
		t.Fatal("there is no nvim on the PATH, and CI is set")
	} else if err != nil {
		t.Skip("there is no nvim on the PATH")
	}
	r := &pageTest{t: t, dir: t.TempDir(), cache: t.TempDir()}
	var config strings.Builder
	for _, block := range fenced.FindAllStringSubmatch(r.read("../../docs/guide/editors.md"), -1) {
		if lua := block[3]; block[1] == "lua" && strings.HasPrefix(lua, "vim.lsp.config") {
			config.WriteString("if vim.lsp.config then\n" + lua + "end\n")
		} else if block[1] == "lua" {
			config.WriteString(lua)
		}
	}
	r.write("init.lua", config.String())
	r.write("session.lua", r.read("testdata/neovim.lua"))
	r.run(`cantrip init "my game, é"`)

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", "luafile session.lua", "-c", "cquit")
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "CANTRIP_CACHE="+r.cache)
	for _, name := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		cmd.Env = append(cmd.Env, "XDG_"+name+"_HOME="+filepath.Join(r.dir, ".home"))
	}
	if output, err := cmd.CombinedOutput(); err != nil || len(output) > 0 {
		t.Fatalf("nvim: %v\n%s", err, output)
	}
	// The session has renamed a helper and saved all files.
	r.run(`cantrip test "my game, é" --backend interp`)
	r.run(`cantrip fmt "my game, é" --check`)
}
