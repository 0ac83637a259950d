// Package act embeds the script with which the command line measures and prepares elements.
package act

import _ "embed"

// Script defines globalThis.__holdfastAct in a world that has the page port. Running it twice is harmless.
//
//go:embed act.js
var Script string
