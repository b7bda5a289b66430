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
	c.DocumentFormattingProvider = protocol.Boolean(true)

	yes := protocol.Boolean(true)
	c.HoverProvider, c.SemanticTokensProvider = yes, semanticTokensOptions()
	c.DefinitionProvider, c.ReferencesProvider, c.DocumentHighlightProvider = yes, yes, yes
	c.DocumentSymbolProvider, c.WorkspaceSymbolProvider = yes, yes
	c.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}

	return c
}
