//go:build js

// Command worker is the module of the extension's service worker.
package main

import (
	"time"

	"github.com/holdfast-dev/holdfast/internal/jshost"
	"github.com/holdfast-dev/holdfast/internal/worker"
)

func main() {
	host := jshost.Connect()
	host.Serve(worker.New(host, time.Now).Answer)
}
