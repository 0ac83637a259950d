// Package port embeds the page port's script for hosts that inject it themselves.
package port

import _ "embed"

// Script defines globalThis.__holdfastPort in the world that evaluates it. Running it twice is harmless.
//
//go:embed port.js
var Script string
