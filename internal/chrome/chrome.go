// Package chrome finds a browser that speaks the DevTools protocol, and knows how to start it quietly.
package chrome

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/holdfast-dev/holdfast/internal/fault"
)

// Variable is the environment variable that names the browser to use.
const Variable = "CHROME"

// NoBrowser names the failure to find one.
const NoBrowser fault.Name = "NoBrowser"

// Find returns the path of the browser that Variable names, or else of Chromium, Chrome or Edge.
func Find() (string, error) {
	if chosen := os.Getenv(Variable); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return "", fault.New(NoBrowser, "%s is %q, which cannot be run; set it to the path of Chrome, Chromium or Edge", Variable, chosen)
		}
		return path, nil
	}
	for _, place := range usualPlaces() {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", fault.New(NoBrowser,
		"found no Chrome, Chromium or Edge; install one (Debian: sudo apt-get install chromium), or set %s to its path", Variable)
}

func usualPlaces() []string {
	places := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge", "microsoft-edge-stable"}
	switch runtime.GOOS {
	case "darwin":
		for _, root := range []string{"/", os.Getenv("HOME")} {
			for _, name := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
				places = append(places, filepath.Join(root, "Applications", name+".app", "Contents", "MacOS", name))
			}
		}
	case "windows":
		for _, program := range []string{`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, root := range []string{"LocalAppData", "ProgramFiles", "ProgramFiles(x86)"} {
				places = append(places, filepath.Join(os.Getenv(root), program))
			}
		}
	}
	return places
}

// Flags returns the arguments for a browser that makes no request of its own. The caller adds the
// profile directory and the way to connect.
func Flags(headless bool) []string {
	flags := []string{
		"--no-first-run", "--no-default-browser-check", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-quic", "--password-store=basic", "--use-mock-keychain",
	}
	if headless {
		flags = append(flags, "--headless", "--disable-gpu")
	}
	// The sandbox refuses to start as root. Everyone else keeps its protection.
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	return flags
}
