package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/cantrip-cards/cantrip/internal/cli/command"
	"github.com/cantrip-cards/cantrip/internal/web/studio"
)

func devCommand(p *command.Program) *command.PackCommand {
	var addr string
	c := p.NewPackCommand("dev", nil, "Serve the studio: a gallery, a card editor and a table that follow the files",
		"PACK\n  PACK --mod mymod --addr localhost:9000", func(c *command.PackCommand) error { return runDev(c, p, addr) })
	c.Flags().StringVar(&addr, "addr", "127.0.0.1:7770", "where to listen, as `HOST:PORT`; port 0 takes a free one")
	return c
}

func runDev(c *command.PackCommand, p *command.Program, addr string) error {
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return fmt.Errorf("--addr %s: write it as HOST:PORT, such as localhost:7770", addr)
	}
	host = cmp.Or(host, "127.0.0.1")
	s, err := studio.Open(studio.Options{
		Names: c.Names(), Host: host, Compiled: p.Registry, Builder: p.Builder,
		Note: func(text string) { command.Notef(c.Command, "%s", text) },
	})
	if err != nil {
		return err
	}
	defer s.Close()
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("%w; choose another with --addr", err)
	}
	bound := *listener.Addr().(*net.TCPAddr)
	if !bound.IP.IsLoopback() {
		command.Notef(c.Command, "Anyone who can reach this address can change the packs' files.")
	}
	if bound.IP.IsUnspecified() {
		bound.IP = net.IPv4(127, 0, 0, 1)
	}
	url := "http://" + bound.String() + "/"
	c.Result(map[string]string{"url": url}, "The studio is at %s (Ctrl-C ends it)", url)
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute}
	defer context.AfterFunc(c.Context(), func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
