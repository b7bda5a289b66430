package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/release"
	"github.com/cantrip-cards/cantrip/internal/release/moddable"
)

var programs = map[string]func() *cobra.Command{
	"cantrip": func() *cobra.Command { return rootCommand(newProgram()) },
	"plain":   func() *cobra.Command { return new(release.Release).Root("./plain") },
	"moddable": func() *cobra.Command {
		r := new(release.Release)
		moddable.Enable(r)
		return r.Root("./moddable")
	},
}

func outputOf(t *testing.T, root *cobra.Command, args ...string) string {
	t.Helper()
	var out, notes bytes.Buffer
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&notes)
	if status := command.Execute(root); status != 0 {
		t.Errorf("%s %v has the status %d: %s", root.Name(), args, status, &notes)
	}
	return out.String()
}

var shellWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, newRoot := range programs {
		// Each example gets a new program, since flags keep their values.
		find := func(path []string) *cobra.Command {
			root := newRoot()
			outputOf(t, root, "--help")
			cmd, _, _ := root.Find(path)
			return cmd
		}
		for todo := find(nil).Commands(); len(todo) > 0; todo = append(todo[1:], todo[0].Commands()...) {
			path := strings.Fields(todo[0].CommandPath())
			if help := outputOf(t, newRoot(), append(path[1:], "--help")...); !strings.Contains(help, "Examples:\n"+todo[0].Example) {
				t.Errorf("the help of %v has no example", path)
			}
			for line := range strings.SplitSeq(todo[0].Example, "\n") {
				rest, ok := strings.CutPrefix(line+" ", "  "+todo[0].CommandPath()+" ")
				if !ok {
					t.Errorf("an example of %v is %q", path, line)
				}
				var args []string
				for _, word := range shellWord.FindAllString(rest, -1) {
					if word == "<" || word == ">" {
						break
					}
					args = append(args, strings.Trim(word, `'"`))
				}
				cmd := find(path[1:])
				cmd.DisableFlagParsing = false
				err := cmd.ParseFlags(args)
				if err == nil {
					err = cmd.ValidateFlagGroups()
				}
				if err == nil && !cmd.HasSubCommands() {
					err = cmd.ValidateArgs(cmd.Flags().Args())
				}
				if err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
	}
}

func TestCompletions(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, file := range []string{"dusk/pack.json", "dump/inner/pack.json", "dud.zip", "dull.txt"} {
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for line, want := range map[string]string{
		"cantrip check du":                         "dud.zip|duel|dump/|dusk",
		"cantrip check dump/":                      "dump/inner",
		"cantrip check duel ":                      "",
		"cantrip pack dus":                         "dusk",
		"cantrip sim duel --mod st":                "stormfront",
		"cantrip search ei":                        "eights",
		"cantrip search duel --mod st":             "stormfront",
		"cantrip init x --for ei":                  "eights",
		"cantrip import x --for ei":                "eights",
		"cantrip test duel --backend ":             "both|compiled|interp",
		"cantrip sim duel --backend ":              "compiled|interp",
		"cantrip build duel --target win":          "windows/amd64|windows/arm64",
		"cantrip sim duel --bots random,gr":        "random,greedy",
		"cantrip play duel --bots hu":              "human",
		"cantrip verify eights --decks St":         "Standard",
		"cantrip explain duel Kiln\x00I":           "Kiln Imp",
		"cantrip api duel Oppone":                  "Opponent|Opponents",
		"cantrip export duel --format x":           "xlsx",
		"cantrip roll d6 --dialect r":              "roll20",
		"plain test dus":                           "dusk",
		"plain sim --update dud":                   "dud.zip",
		"moddable check dusk st":                   "stormfront",
		"moddable search drone --mod dus":          "dusk",
		"moddable replay a.replay --seat spectato": "spectator",
	} {
		args := strings.Split(line, " ")
		program := args[0]
		args[0], args[len(args)-1] = cobra.ShellCompNoDescRequestCmd, strings.ReplaceAll(args[len(args)-1], "\x00", " ")
		offered := strings.Split(strings.TrimSpace(outputOf(t, programs[program](), args...)), "\n")
		if got := filepath.ToSlash(strings.Join(offered[:len(offered)-1], "|")); got != want {
			t.Errorf("%q offers %q, want %q", line, got, want)
		}
	}
	for name, newRoot := range programs {
		for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
			if script := outputOf(t, newRoot(), "completion", shell); !strings.Contains(script, name) || !strings.Contains(script, "__complete") {
				t.Errorf("%s has no script for %s", name, shell)
			}
		}
	}
	if status, _ := execute(newProgram(), "completion", "csh"); status != 2 {
		t.Errorf("an unknown shell has the status %d, want 2", status)
	}
}
