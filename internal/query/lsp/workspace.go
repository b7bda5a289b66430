package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
)

// openWorkspace takes the folders that an editor names when it starts the server.
func (s *server) openWorkspace(params *protocol.InitializeParams) {
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // Some editors send only this.
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	s.changeWorkspace(protocol.WorkspaceFoldersChangeEvent{Added: folders})
}

func (s *server) changeWorkspace(change protocol.WorkspaceFoldersChangeEvent) {
	for _, folder := range change.Removed {
		s.workspace = slices.DeleteFunc(s.workspace, func(path string) bool { return path == pathOf(folder.URI) })
	}
	for _, folder := range change.Added {
		if path := pathOf(folder.URI); path != "" {
			s.workspace = append(s.workspace, path)
		}
	}
	s.service.SetWorkspace(s.workspace)
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	s.changeWorkspace(params.Event)
	return nil
}

// DidChangeWatchedFiles is not asked for, since the service watches its packs, but it comes sooner.
func (s *server) DidChangeWatchedFiles(context.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.service.Rescan()
	return nil
}
