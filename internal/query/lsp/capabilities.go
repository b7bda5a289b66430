package lsp

import "go.lsp.dev/protocol"

// capabilities lists what the server answers. Each has its method of [server].
func capabilities() protocol.ServerCapabilities {
	var c protocol.ServerCapabilities

	c.TextDocumentSync = &protocol.TextDocumentSyncOptions{
		OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: &protocol.SaveOptions{},
	}
	c.Workspace = &protocol.WorkspaceOptions{
		WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
	}
	c.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}}

	c.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{".", `"`, "`"}}
	c.SignatureHelpProvider = &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}, RetriggerCharacters: []string{")"}}

	return c
}
