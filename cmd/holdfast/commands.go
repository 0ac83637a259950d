package main

// command is one of the program's, as kong takes it.
type command struct {
	name, summary string
	// grammar is a struct for kong to fill. Its Run methods may take a context.Context and the *env.
	grammar any
}

// operations are both commands and MCP tools, in the order of the help.
var operations = []interface {
	command() command
	addTool(*toolServer) error
}{
	openOperation, snapshotOperation, clickOperation, typeOperation, textOperation, waitOperation, closeOperation,
	selectOperation, testOperation, pickOperation, extractOperation, addOperation, checkOperation,
}

// commands returns them all, with nothing filled in.
func commands() (all []command) {
	for _, op := range operations {
		all = append(all, op.command())
	}
	return append(all,
		command{"mcp", "Serve the operations to an agent, as MCP tools over stdio.", &mcpCommand{}},
		command{"serve", "Run a team's own backend for the extension, with or without a language model.", &serveCommand{}},
		command{"keys", "Create, list and revoke the keys of holdfast serve, also while it runs.", &keysCommand{}},
	)
}
