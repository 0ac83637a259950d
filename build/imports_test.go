package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const internal = "github.com/holdfast-dev/holdfast/internal/"

// imports returns what each package that goes into a module imports, directly or not.
func imports(t *testing.T, field string) map[string][]string {
	t.Helper()
	listed, err := goTool([]string{"GOOS=js", "GOARCH=wasm"}, "list", "-deps", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "../wasm/...")
	require.NoError(t, err)
	all := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(listed, internal, "@")) {
		names := strings.Fields(line)
		all[names[0]] = names[1:]
	}
	return all
}

func TestNoStageImportsALaterOne(t *testing.T) {
	stages := [][]string{
		{"@snapshot", "@port", "@dom", "@aria", "@match"},
		{"@propose"},
		{"@rank"},
		{"@verify"},
		{"@snippet"},
		{"@engine"},
		{"@picker", "@pagehost", "@worker"},
	}
	deps := imports(t, "Deps")
	for i, stage := range stages {
		for _, name := range stage {
			require.Contains(t, deps, name)
			for _, later := range slices.Concat(stages[i+1:]...) {
				assert.NotContains(t, deps[name], later, name)
			}
		}
	}
	assert.NotContains(t, deps["@rank"], "@dialect", "nothing is printed before it is ranked")
}

func TestOnlyOnePackageOfOursTouchesJavaScript(t *testing.T) {
	var touching []string
	for name, direct := range imports(t, "Imports") {
		if strings.HasPrefix(name, "@") && slices.Contains(direct, "syscall/js") {
			touching = append(touching, name)
		}
	}
	assert.Equal(t, []string{"@jshost"}, touching)
}

func TestTheModulesLeaveOutHeavyLibraries(t *testing.T) {
	all := imports(t, "Imports")
	require.Contains(t, all, "encoding/json")
	for _, heavy := range []string{"net/http", "crypto/sha256", "regexp", "text/template", "golang.org/x/net/html", "github.com/andybalholm/cascadia"} {
		assert.NotContains(t, all, heavy)
	}
}
