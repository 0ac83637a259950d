package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/holdfast-dev/holdfast/internal/outline"
)

// silentServer accepts requests and never answers them.
func silentServer(t *testing.T) string {
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-r.Context().Done():
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(site.Close)
	return site.URL + "/"
}

func TestOpenLeavesAPageThatNeverComes(t *testing.T) {
	silent := silentServer(t)
	openPage(t, `<h1>Here</h1><a href="`+silent+`">Away</a>`)
	refuse(t, "Timeout", "open", silent, "--timeout", "3s")
	require.Equal(t, "Here", succeed(t, "text", "h1"))

	require.Equal(t, silent, succeedAs[acted](t, "click", "a", "--timeout", "6s").Loading)
	require.Contains(t, refuse(t, "Timeout", "snapshot", "--timeout", "2s"), "run open")
	openPage(t, "<h1>Next</h1>")
	require.Equal(t, "Next", succeed(t, "text", "h1"))
}

func TestOpenLeavesADialogThatOpenedBetweenCommands(t *testing.T) {
	release, opening := make(chan struct{}), make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			_, _ = w.Write([]byte(`<script>fetch('/release').then(() => {
				const call = new XMLHttpRequest(); call.open('GET', '/opening', false); call.send(); alert('hi') })</script>`))
		case "/release":
			<-release
		case "/opening":
			close(opening)
		}
	}))
	defer site.Close()
	succeed(t, "open", site.URL)
	close(release)
	<-opening
	openPage(t, "<h1>Next</h1>")
	require.Equal(t, "Next", succeed(t, "text", "h1"))
}

func TestAClickSaysThatItsPageDidNotLoad(t *testing.T) {
	dead := closedAddress(t) + "/"
	openPage(t, `<a href="`+dead+`">Away</a>`)
	require.Contains(t, succeed(t, "click", "a"), dead+" did not load")
}

func TestASnapshotOfAFileEndsThePagesRefs(t *testing.T) {
	openPage(t, "<button>Delete all</button>")
	succeed(t, "snapshot")
	succeed(t, "snapshot", "--html", tempFile(t, "other.html", "<button>Harmless</button>"))
	refuse(t, "UnknownRef", "click", "e1")
}

func TestARestlessPageIsOutlinedAndSelectedIn(t *testing.T) {
	openPage(t, `<ul id=feed>`+strings.Repeat("<li><button>Same</button>", 200)+`</ul><div id=redrawn></div>
		<ol>`+strings.Repeat("<li><button>Still</button>", 500)+`</ol><script>
		setInterval(() => feed.prepend(feed.lastChild), 4);
		setInterval(() => { redrawn.innerHTML = '<a id=again href=/>Again</a>' }, 100);
		</script>`)
	for range 3 {
		buttons := map[string]int{}
		for _, node := range succeedAs[outline.Outline](t, "snapshot").Nodes {
			buttons[node.Name]++
		}
		require.Equal(t, []int{200, 500}, []int{buttons["Same"], buttons["Still"]})
		require.Contains(t, succeed(t, "select", "#again"), "#again")
	}
}
