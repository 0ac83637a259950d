package chrome_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/chrome"
	"github.com/holdfast-dev/holdfast/internal/fault"
)

func TestTheVariableChoosesTheBrowser(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	t.Setenv(chrome.Variable, self)
	found, err := chrome.Find()
	require.NoError(t, err)
	require.Equal(t, self, found)
}

func TestAWrongVariableIsNotPassedOver(t *testing.T) {
	t.Setenv(chrome.Variable, filepath.Join(t.TempDir(), "missing"))
	_, err := chrome.Find()
	require.True(t, fault.Is(err, chrome.NoBrowser))
	require.ErrorContains(t, err, "missing")
}
