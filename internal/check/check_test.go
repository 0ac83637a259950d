package check_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/check"
	"github.com/holdfast-dev/holdfast/internal/selectorfile"
)

func TestLocateOnAnotherServer(t *testing.T) {
	base, err := check.ParseBase("http://localhost:3000/app/")
	require.NoError(t, err)
	for written, wanted := range map[string]string{
		"https://shop.example/cart?step=2#pay": "http://localhost:3000/app/cart?step=2#pay",
		"https://shop.example/app/cart":        "http://localhost:3000/app/cart",
		"/a%2Fb?at=10:30":                      "http://localhost:3000/app/a%2Fb?at=10:30",
		"localhost:3000/cart":                  "",
		"javascript:alert(1)":                  "",
		"missing.html":                         "",
	} {
		location, err := (&check.Pages{Base: base}).Locate(written)
		assert.Equal(t, wanted, location.URL)
		assert.Equal(t, wanted == "", err != nil, written)
	}
}

func TestLocateAmongSavedPages(t *testing.T) {
	dir := t.TempDir()
	pages := check.Pages{Saved: filepath.Join(dir, "site")}
	require.NoError(t, os.MkdirAll(filepath.Join(pages.Saved, "help"), 0o755))
	for _, name := range []string{"outside.html", "site.html", "site/index.html", "site/cart.html", "site/help/index.html"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	for written, wanted := range map[string]string{
		"https://shop.example": "index.html", "https://shop.example/cart#pay": "cart.html", "/help/": "help/index.html",
		"/cart?step=2": "", "/../outside": "",
	} {
		location, err := pages.Locate(written)
		if wanted == "" {
			require.ErrorContains(t, err, "there is no saved page")
		} else {
			assert.Equal(t, filepath.Join(pages.Saved, wanted), location.File)
		}
	}
}

func add(t *testing.T, path, name string) error {
	return check.Update(t.Context(), path, func(file *selectorfile.File) ([]byte, error) {
		return file.Add(selectorfile.Entry{Name: name, URL: "/", Selector: "p"})
	})
}

func TestUpdatesAtOnceLoseNothingAndShowOnlyWholeFiles(t *testing.T) {
	const writers = 12
	path := filepath.Join(t.TempDir(), "holdfast.json")
	require.NoError(t, add(t, path, "first"))
	var all sync.WaitGroup
	for i := range writers {
		all.Go(func() {
			addErr := add(t, path, fmt.Sprint(i))
			_, loadErr := check.Load(path)
			assert.NoError(t, errors.Join(addErr, loadErr))
		})
	}
	all.Wait()
	file, err := check.Load(path)
	require.NoError(t, err)
	assert.Len(t, file.Entries, 1+writers)
	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestUpdateNeverWritesIntoTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path, link, old := filepath.Join(dir, "holdfast.json"), filepath.Join(dir, "link.json"), filepath.Join(dir, "old")
	require.NoError(t, os.WriteFile(path, selectorfile.Empty(), 0o600))
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, os.Link(path, old))
	require.NoError(t, add(t, link, "pay"))

	before, err := os.ReadFile(old)
	require.NoError(t, err)
	assert.Equal(t, selectorfile.Empty(), before)
	file, err := check.Load(path)
	require.NoError(t, err)
	assert.True(t, file.Has("pay"))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())

	require.NoError(t, os.Chmod(path, 0o400))
	require.ErrorContains(t, add(t, path, "other"), "read-only")
}

// FuzzLocate checks that no URL in a selector file leads out of the folder of saved pages, or off the base server.
func FuzzLocate(f *testing.F) {
	for _, seed := range []string{"https://shop.example/cart?a=../b#c", "/../outside", "/%2e%2e/outside", "//other.example/"} {
		f.Add(seed)
	}
	dir := f.TempDir()
	site := filepath.Join(dir, "site")
	require.NoError(f, errors.Join(os.Mkdir(site, 0o755), os.WriteFile(filepath.Join(dir, "outside"), nil, 0o644), os.WriteFile(site+".html", nil, 0o644)))
	base, err := check.ParseBase("http://localhost:3000/app")
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, path string) {
		written := "https://shop.example/" + path
		_, err := (&check.Pages{Saved: site}).Locate(written)
		require.Error(t, err)
		if location, err := (&check.Pages{Base: base}).Locate(written); err == nil {
			require.Regexp(t, `^http://localhost:3000/app`, location.URL)
		}
	})
}

// FuzzCookies checks that a refusal quotes nothing from the file.
func FuzzCookies(f *testing.F) {
	f.Add("\uFEFF" + `[{"name": "a", "value": "s3cret", "domain": "x", "sameSite": "Lax"}]`)
	f.Add(`{"cookies": [{"name": "s3cret"}]}`)
	path := filepath.Join(f.TempDir(), "cookies.json")
	f.Fuzz(func(t *testing.T, text string) {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		if cookies, err := check.ReadCookies(path); err != nil {
			require.NotContains(t, err.Error(), "s3cret")
		} else {
			require.NotEmpty(t, cookies[0].URL+cookies[0].Domain)
		}
	})
}
