//go:build js

// Command content is the module that a page's top frame loads while a person picks.
package main

import (
	"github.com/holdfast-dev/holdfast/internal/jshost"
	"github.com/holdfast-dev/holdfast/internal/pagehost"
)

func main() {
	host := jshost.Connect()
	host.Serve(pagehost.InPage(host).Answer)
}
