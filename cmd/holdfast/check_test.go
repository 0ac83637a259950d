package main

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/check"
)

const cartBefore = `<h1>Cart</h1><table>
	<tr><td>Kettle<td><button>Remove</button><tr><td>Toaster<td><button>Remove</button></table>
	<p>Need help? <a id=help href=/help>Ask us</a></p><p>Total <b class=total>$30</b></p>
	<label>Coupon <input id=coupon></label><button id=pay class=primary>Pay now</button>`

var cartAfter = strings.NewReplacer(
	"Kettle", "Toaster", "Toaster", "Kettle", "id=pay", "id=order", "<a id=help href=/help>Ask us</a>", "", "<input id=coupon></label>",
	"<input id=coupon></label><b class=total>$0 shipping</b>",
).Replace(cartBefore)

// transcript runs the program, and returns its exit code and all that it printed.
func transcript(t *testing.T, args ...string) (int, string) {
	got := holdfast(t, args...)
	return got.code, got.stdout + got.stderr
}

func contentOf(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(data)
}

func save(t *testing.T, name, content string) {
	t.Helper()
	require.NoError(t, os.WriteFile(name, []byte(content), 0o644))
}

func TestAddCheckAndFix(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "cart.html", cartBefore)
	save(t, "home.html", `<ul><li>One<li>Two<li>Three</ul>`)
	for _, args := range [][]string{
		{"title", "cart.html", "body > :first-child"}, {"pay", "cart.html", "#pay", "--keep"}, {"help", "cart.html", "#help", "--keep"},
		{"remove", "cart.html", "tr:first-child button", "--keep"}, {"total", "cart.html", ".total", "--keep"}, {"items", "home.html", "li", "--list"},
	} {
		code, output := transcript(t, append([]string{"add"}, args...)...)
		require.Zero(t, code, output)
	}
	code, output := transcript(t, "check")
	assert.Zero(t, code)
	assert.Equal(t, "6 of 6 hold\n", output)

	require.NoError(t, os.Remove("home.html"))
	code, _ = transcript(t, "check")
	assert.Equal(t, exitNoBrowser, code)

	save(t, "cart.html", cartAfter)
	before := "\uFEFF" + strings.ReplaceAll(strings.Replace(contentOf(t, "holdfast.json"), `"pay": {`, `"pay": {"owner": "billing",`, 1), "\n", "\r\n")
	save(t, "holdfast.json", before)
	code, output = transcript(t, "check", "--json", "--junit", "out/report.xml")
	assert.Equal(t, exitRefused, code)
	var report check.Report
	require.NoError(t, json.Unmarshal([]byte(output), &report))
	var standings []string
	for _, result := range report.Results {
		standings = append(standings, string(result.Status))
	}
	assert.Equal(t, []string{"holds", "broken", "gone", "mismatch", "ambiguous", "unchecked"}, standings)
	assert.Equal(t, []string{`id "pay" became "order"`}, report.Results[1].Repair.Changes)
	assert.Equal(t, before, contentOf(t, "holdfast.json"))
	var junit struct {
		Tests    int        `xml:"tests,attr"`
		Failures []struct{} `xml:"testsuite>testcase>failure"`
		Errors   []struct{} `xml:"testsuite>testcase>error"`
	}
	require.NoError(t, xml.Unmarshal([]byte(contentOf(t, "out/report.xml")), &junit))
	assert.Equal(t, []int{6, 4, 1}, []int{junit.Tests, len(junit.Failures), len(junit.Errors)})

	code, output = transcript(t, "check", "--fix")
	assert.Equal(t, exitRefused, code)
	assert.Contains(t, output, "1 of 6 hold, 3 fixed, 1 gone, 1 unchecked\n")
	oldLines, newLines, differing := strings.Split(before, "\r\n"), strings.Split(contentOf(t, "holdfast.json"), "\r\n"), 0
	require.Len(t, newLines, len(oldLines))
	for i, line := range newLines {
		if line != oldLines[i] {
			differing++
			assert.Regexp(t, `^      "(selector|fingerprint)": `, line)
		}
	}
	assert.Equal(t, 2*3, differing)
	_, output = transcript(t, "check")
	assert.Contains(t, output, "4 of 6 hold, 1 gone, 1 unchecked\n")
}

func TestAnotherParagraphInTheSamePlaceIsAMismatch(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "page.html", `<h1>Contact</h1><p>Write to us.</p><p>Phone our desk on weekdays.</p>`)
	succeed(t, "add", "phone", "page.html", "p:nth-of-type(2)", "--keep", "--intent", "element")
	save(t, "page.html", `<h1>Contact</h1><p>Write to us.</p><p>Phone our desk on weekdays only.</p>`)
	assert.Equal(t, "1 of 1 hold", succeed(t, "check"))
	save(t, "page.html", `<h1>Contact</h1><p>Write to us.</p><p>Registered in the trade register.</p>`)
	assert.Contains(t, holdfast(t, "check").stdout, "1 mismatch")
}

func TestFixLeavesAnUnsureRepairToPeople(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "page.html", `<h1>Plans</h1><p>Pick one.</p><button id=start>Start</button><p>No card needed.</p>`)
	code, output := transcript(t, "add", "start", "page.html", "#start", "--keep")
	require.Zero(t, code, output)
	before := contentOf(t, "holdfast.json")
	save(t, "page.html", `<h1>Pricing</h1><div><button>Start now</button></div><p>No card needed.</p>`)

	code, output = transcript(t, "check", "--fix")
	assert.Equal(t, exitRefused, code)
	assert.Contains(t, output, "too unsure for --fix")
	assert.Equal(t, before, contentOf(t, "holdfast.json"))

	code, output = transcript(t, "add", "start", "page.html", "button", "--replace")
	require.Zero(t, code, output)
	code, _ = transcript(t, "check")
	assert.Zero(t, code)
}

func TestBadInputLeavesTheSelectorFileAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "page.html", `<p>One<p>Two`)
	const sound = `{"version": 1, "selectors": {"a": {"url": "page.html", "selector": "body"}}}`
	for _, c := range []struct{ file, command, message string }{
		{`{"version": 2}`, "check --fix", "holdfast.json: line 1, column 13: the file has version 2"},
		{`{"version": 1,}`, "add b page.html body", "holdfast.json: line 1, column 15"},
		{sound, "check other.json", "there is no other.json"},
		{sound, "check --junit holdfast.json", "--junit names the selector file"},
		{sound, "check --jobs 0", "--jobs is 0"},
		{sound, "check --base-url ftp://staging", "cannot be a base URL"},
		{sound, "check --cookies page.html", "holds no cookies"},
		{sound, "add a page.html body", "is taken"},
		{sound, "add b page.html p", "matches 2 elements"},
		{sound, "add b page.html h1", "matches nothing"},
		{sound, "add b http://ada:secret@127.0.0.1/ p", "holds a user name or password"},
	} {
		save(t, "holdfast.json", c.file)
		code, output := transcript(t, strings.Fields(c.command)...)
		assert.NotZero(t, code, c.command)
		assert.Contains(t, output, c.message)
		assert.Equal(t, c.file, contentOf(t, "holdfast.json"))
	}
}

func TestAKilledFixLeavesAWholeFileAndTheNextTidiesUp(t *testing.T) {
	locks := t.TempDir()
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", locks)
	save(t, "cart.html", cartBefore)
	succeed(t, "add", "pay", "cart.html", "#pay", "--keep")
	succeed(t, "add", "pay", "cart.html", "#pay", "--file", "other.json")
	// A large file takes long enough to write for the kill to fall into it.
	before := strings.Replace(contentOf(t, "holdfast.json"), "{", `{"notes": "`+strings.Repeat("x", 4<<20)+`",`, 1)
	save(t, "holdfast.json", before)
	save(t, "cart.html", cartAfter)
	files := func(pattern string) []string {
		names, _ := filepath.Glob(pattern)
		return names
	}

	fix := asProcess("check", "--fix")
	require.NoError(t, fix.Start())
	life, ended := context.WithCancel(t.Context())
	go func() {
		defer ended()
		_ = fix.Wait()
	}()
	for life.Err() == nil {
		if len(files(".*")) > 0 {
			_ = fix.Process.Kill()
		}
	}
	killed := contentOf(t, "holdfast.json")

	succeed(t, "check", "--fix")
	after := contentOf(t, "holdfast.json")
	assert.True(t, strings.Contains(after, "#order") && (killed == before || killed == after))
	assert.Equal(t, []string{"cart.html", "holdfast.json", "other.json"}, files("*"))
	assert.Len(t, files(filepath.Join(locks, "*")), 1)
}

func TestCheckReadsSavedPagesInTheEncodingGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "page.html", strings.Repeat(" ", 1024)+"<button>Café</button>")
	succeed(t, "add", "cafe", "page.html", "text=Café", "--keep", "--encoding", "utf-8")
	assert.Equal(t, "1 of 1 hold", succeed(t, "check", "--encoding", "utf-8"))
}
