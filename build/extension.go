package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// The tests set HOLDFAST_DIST, so that each package of them has a build to itself.
var (
	dist       = cmp.Or(os.Getenv("HOLDFAST_DIST"), "dist")
	chromeDir  = filepath.Join(dist, "chrome")
	firefoxDir = filepath.Join(dist, "firefox")
)

type manifest = map[string]any

func extensions() error {
	if err := errors.Join(os.RemoveAll(chromeDir), os.RemoveAll(firefoxDir)); err != nil {
		return err
	}
	if err := assemble(chromeDir); err != nil {
		return err
	}
	if err := os.CopyFS(firefoxDir, os.DirFS(chromeDir)); err != nil {
		return err
	}
	return errors.Join(editManifest(chromeDir, forChrome), editManifest(firefoxDir, forFirefox))
}

func assemble(dir string) error {
	if err := os.CopyFS(dir, os.DirFS("extension")); err != nil {
		return err
	}
	return errors.Join(modules(dir), scripts(dir))
}

func forChrome(m manifest) { delete(m, "browser_specific_settings") }

func forFirefox(m manifest) {
	delete(m, "key")
	delete(m, "minimum_chrome_version")
	m["background"] = manifest{"scripts": []any{m["background"].(manifest)["service_worker"]}}
	for _, resource := range m["web_accessible_resources"].([]any) {
		delete(resource.(manifest), "use_dynamic_url") // Firefox's URLs differ for each install anyway
	}
}

// forStore drops the key that pins an unpacked extension's id: a store assigns its own.
func forStore(m manifest) { delete(m, "key") }

func editManifest(dir string, edit func(manifest)) error {
	path := filepath.Join(dir, "manifest.json")
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var m manifest
	if err := json.Unmarshal(source, &m); err != nil {
		return err
	}
	edit(m)
	var edited bytes.Buffer
	encoder := json.NewEncoder(&edited)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(m); err != nil {
		return err
	}
	return os.WriteFile(path, edited.Bytes(), 0o644)
}

func zips() error {
	return errors.Join(pack(chromeDir, "dist/holdfast-chrome.zip"), pack(firefoxDir, "dist/holdfast-firefox.zip"))
}

func pack(dir, path string) error {
	staging, err := os.MkdirTemp("", "holdfast-zip")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := os.CopyFS(staging, os.DirFS(dir)); err != nil {
		return err
	}
	if err := editManifest(staging, forStore); err != nil {
		return err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestCompression) })
	if err := errors.Join(archive.AddFS(os.DirFS(staging)), archive.Close()); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o644)
}
